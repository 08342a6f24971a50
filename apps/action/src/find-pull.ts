import { InputError } from "@revtrace/core";
import { type ForgeClient, ForgeError, type RepositoryName } from "@revtrace/forge";
import { z } from "zod";
import type { PullTrigger } from "./event.ts";

const End = z.object({ sha: z.string(), repo: z.object({ full_name: z.string() }).nullable() });

const Pull = z
  .object({
    number: z.int(),
    state: z.string(),
    draft: z.boolean().default(false),
    labels: z.array(z.object({ name: z.string() })),
    head: End,
    base: End,
  })
  .transform(({ number, state, draft, labels, head, base }) => ({
    number,
    draft,
    open: state === "open",
    labels: labels.map(({ name }) => name),
    headSha: head.sha,
    headRepository: head.repo?.full_name,
    fork: !head.repo || head.repo.full_name !== base.repo?.full_name,
  }));
export type Pull = z.infer<typeof Pull>;

/** The pull request as it is now: a job that is run again gets its first attempt's payload. */
export async function findPull(
  client: ForgeClient,
  repository: RepositoryName,
  trigger: PullTrigger,
): Promise<Pull | undefined> {
  try {
    return await requestPull(client, repository, trigger);
  } catch (error) {
    const isRefusal = error instanceof ForgeError && error.kind === "refused";
    if (!isRefusal || ![401, 403, 404].includes(error.status ?? 0)) throw error;
    throw new InputError(
      `Can't read the pull request (${error.message}). Give the job, or the \`github-token\` that you pass, \`contents: read\` and \`pull-requests: write\`.`,
    );
  }
}

async function requestPull(
  client: ForgeClient,
  repository: RepositoryName,
  trigger: PullTrigger,
): Promise<Pull | undefined> {
  if ("number" in trigger) {
    const { data } = await client.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
      ...repository,
      pull_number: trigger.number,
    });
    return checked(Pull, data);
  }
  const listed = await client.paginate("GET /repos/{owner}/{repo}/pulls", {
    ...repository,
    state: "open",
    head: `${trigger.headRepository.split("/")[0]}:${trigger.headBranch}`,
    per_page: 100,
  });
  // Anyone can push the same commit to a branch of the same name, in a repository of their own.
  const pulls = checked(z.array(Pull), listed).filter(
    ({ headRepository }) => headRepository === trigger.headRepository,
  );
  if (pulls.length <= 1) return pulls[0];
  const numbers = pulls.map(({ number }) => `#${number}`).join(", ");
  throw new InputError(
    `The branch is the head of ${numbers}, and a workflow_run event doesn't say which it is for. Close all but one.`,
  );
}

function checked<T>(schema: z.ZodType<T>, reply: unknown): T {
  const { data, error } = schema.safeParse(reply);
  if (!error) return data;
  throw new InputError("The answer for the pull request is not GitHub's. Check GITHUB_API_URL.");
}
