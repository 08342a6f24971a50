import { lstat, rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import type { ChangeSource } from "@revtrace/engine";
import {
  DATABASE_VARIABLE,
  openCarriedStore,
  readSecret,
  SECRET_VARIABLE,
} from "@revtrace/engine/internal";
import type { Cli } from "../io.ts";
import { say, warn } from "../stderr.ts";

/** In the project's folder, since GitLab caches nothing outside it. */
export const STATE_FOLDER = ".revtrace-state";

/** The pipeline of a GitLab merge request that this runs in. */
export interface Pipeline {
  url: string;
  /** The request's own commit that the job's result is shown on. */
  headSha: string;
  fork: boolean;
}

export function findPipeline(env: Cli["env"]): Pipeline | undefined {
  const iid = env.CI_MERGE_REQUEST_IID;
  if (!iid) return undefined;
  const server = env.CI_API_V4_URL?.replace(/\/api\/v4\/?$/, "") || demand(env, "CI_SERVER_URL");
  // A fork's pipeline runs in the fork, and its request belongs to the parent.
  const project = demand(env, "CI_MERGE_REQUEST_PROJECT_PATH");
  // Merged results and merge trains run on a merge commit that GitLab made.
  const isDetached = (env.CI_MERGE_REQUEST_EVENT_TYPE || "detached") === "detached";
  return {
    url: `${server}/${project}/-/merge_requests/${iid}`,
    headSha: demand(env, isDetached ? "CI_COMMIT_SHA" : "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"),
    fork: env.CI_MERGE_REQUEST_SOURCE_PROJECT_ID !== env.CI_MERGE_REQUEST_PROJECT_ID,
  };
}

function demand(env: Cli["env"], name: string): string {
  const value = env[name]?.trim();
  if (value) return value;
  throw new InputError(
    `This is a merge request's pipeline, but ${name} is not set. Pass it on, or name the change with --pr URL or --base.`,
  );
}

/** The job's own token can neither read a diff nor post, so with it alone the checkout is reviewed. */
export function chooseInPipeline(
  cli: Cli,
  { url, headSha, fork }: Pipeline,
  post: boolean | undefined,
): ChangeSource {
  if (cli.env.GITLAB_TOKEN?.trim()) return { kind: "pullRequest", pullRequest: url, headSha, post };
  if (post) {
    const cure = fork
      ? `A fork's pipeline gets none of the parent's variables. Review it from elsewhere: revtrace --pr ${url} --post`
      : "Set it as a masked CI/CD variable that is not protected, with the scope api, or leave out --post.";
    throw new InputError(`--post needs GITLAB_TOKEN, since CI_JOB_TOKEN can't post. ${cure}`);
  }
  say(cli, "GITLAB_TOKEN is not set, so the checkout is reviewed, without the request's comments.");
  const base = demand(cli.env, "CI_MERGE_REQUEST_DIFF_BASE_SHA");
  return { kind: "repository", base, head: headSha };
}

/** The cache that the request's last job left. Its other jobs can write that too, so it is signed. */
export async function openJobState(
  cli: Cli,
  { url, fork }: Pipeline,
  { runChecks, local }: { runChecks?: boolean | undefined; local?: boolean | undefined },
): Promise<Awaited<ReturnType<typeof openCarriedStore>> | undefined> {
  const { env } = cli;
  const secret = readSecret(env);
  if (secret && runChecks) {
    throw new InputError(
      `--run-checks is refused beside ${SECRET_VARIABLE}, which the change's code could read and forge reviews with. Leave one of them out.`,
    );
  }
  if (!secret || !env.CI_PROJECT_DIR || (env[DATABASE_VARIABLE]?.trim() && !local))
    return undefined;
  const folder = join(env.CI_PROJECT_DIR, STATE_FOLDER);
  // A cache or a commit can put a link there, to a folder that saving would write into.
  if ((await lstat(folder).catch(() => undefined))?.isSymbolicLink()) await rm(folder);
  const place = { folder, secret, repository: url.toLowerCase() };
  const carried = await openCarriedStore(place, (_, text) => warn(cli, text));
  // A fork's text could steer a review, which must not then be vouched for.
  return fork ? { ...carried, save: async () => false } : carried;
}
