import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Applied, createForgeClient } from "@revtrace/forge";
import {
  type ForgeTarget,
  InputError,
  messageOf,
  type RunDetail,
  reviewOnForge,
  tidyEnvironment,
} from "revtrace/src/for-action.ts";
import type { Tell } from "./annotations.ts";
import { openCarriedStore } from "./carried-store.ts";
import { isPrivileged, parseRepositoryName, type Skip, skip, parseTrigger } from "./event.ts";
import { findPull, type Pull } from "./find-pull.ts";
import type { Inputs } from "./inputs.ts";
import { refuseOtherHead, refuseUnsafeChecks, findReasonToSkip, whyNoModel } from "./policy.ts";
import { inTermsOfInputs } from "./wording.ts";

export interface Job {
  inputs: Inputs;
  env: NodeJS.ProcessEnv;
  /** A new folder of this step's own. */
  folder: string;
  tell: Tell;
  onProgress(message: string): void;
}

export interface Reviewed {
  kind: "reviewed";
  detail: RunDetail;
  posting: Applied | null;
  stateChanged: boolean;
}

/** Reviews what the job's event is about. */
export async function reviewEvent(job: Job): Promise<Skip | Reviewed> {
  const { inputs, tell, onProgress } = job;
  // A secret that GitHub withholds arrives empty.
  const databaseUrl = inputs.databaseUrl ?? (job.env.REVTRACE_DATABASE_URL?.trim() || undefined);
  const env: NodeJS.ProcessEnv = {
    ...job.env,
    GITHUB_TOKEN: inputs.token,
    GH_TOKEN: undefined,
    REVTRACE_DATABASE_URL: databaseUrl,
    REVTRACE_STATE_SECRET: inputs.stateSecret,
  };
  const eventName = env.GITHUB_EVENT_NAME ?? "";
  refuseUnsafeChecks({ ...inputs, databaseUrl }, eventName);
  const repository = parseRepositoryName(env.GITHUB_REPOSITORY);
  const trigger = parseTrigger(eventName, await readPayload(env.GITHUB_EVENT_PATH));
  if (trigger.kind === "skip") return trigger;

  const client = createForgeClient({ env, onWait: onProgress });
  let pull: Pull | undefined;
  let target: ForgeTarget;
  if (trigger.kind === "push") {
    target = { push: { ...repository, ...trigger } };
  } else {
    pull = await findPull(client, repository, trigger);
    if (!pull) return skip("The workflow's branch has no open pull request.");
    const skipped = findReasonToSkip(pull, inputs);
    if (skipped) return skipped;
    refuseOtherHead(trigger.headSha, pull.headSha);
    target = { pullRequest: { ...repository, number: pull.number } };
  }

  const noModel = whyNoModel(inputs, { eventName, env, pull });
  const analyzersSuffice = noModel !== undefined && inputs.allowNoModel;
  if (analyzersSuffice) tell("warning", `No model read this change. ${noModel}`);
  const flags = {
    ...inputs.flags,
    ...(analyzersSuffice && { provider: "none" }),
    stateDir: join(job.folder, "state"),
  };
  const place = {
    folder: inputs.stateFolder && resolve(inputs.stateFolder),
    secret: inputs.stateSecret,
    repository: client.remoteOf(repository).url.toLowerCase(),
  };
  const carried = databaseUrl ? undefined : await openCarriedStore(place, tell);
  tidyEnvironment(process.env);
  const { detail, posting, pullRequest } = await reviewOnForge(target, flags, env, {
    store: carried?.store,
    post: inputs.post,
    posting: { ...inputs.comments, secret: inputs.stateSecret },
    withoutModel: analyzersSuffice ? undefined : noModel,
    onProgress,
    onWarning: (message) => tell("warning", inTermsOfInputs(message)),
    reword: inTermsOfInputs,
  });
  if (pull && pullRequest) refuseOtherHead(pull.headSha, pullRequest.headSha);
  // A privileged run's cache is the default branch's, which no unmerged change may add to.
  const stateChanged = !isPrivileged(eventName) && (await carried?.save()) === true;
  return { kind: "reviewed", detail, posting, stateChanged };
}

async function readPayload(path = ""): Promise<unknown> {
  try {
    return JSON.parse(await readFile(path, "utf8"));
  } catch (error) {
    throw new InputError(
      `Can't read the event at GITHUB_EVENT_PATH (${messageOf(error)}). Run this as a step of a workflow.`,
    );
  }
}
