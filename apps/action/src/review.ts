import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, type RunDetail } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { type ChangeSource, createEngine, type EngineOptions } from "@revtrace/engine";
import { openCarriedStore, tidyEnvironment } from "@revtrace/engine/internal";
import type { Applied, PullRequest, RepositoryName } from "@revtrace/forge";
import { type GitHubForge, github } from "@revtrace/forge/internal";
import type { Tell } from "./annotations.ts";
import {
  isPrivileged,
  parseRepositoryName,
  parseTrigger,
  type Skip,
  skip,
  type Trigger,
} from "./event.ts";
import { findPull } from "./find-pull.ts";
import { INPUT_NAMES, type Inputs } from "./inputs.ts";
import { findReasonToSkip, NO_LONGER_READY, refuseUnsafeChecks, whyNoModel } from "./policy.ts";
import { isWritersReply, NOT_A_WRITERS_REPLY, rerunForReply } from "./replies.ts";
import { whyCheckIsShared } from "./shared-commit.ts";

/** What the Action takes from its process. */
export type Host = Pick<EngineOptions, "env" | "cwd" | "grammarFolder" | "hurried">;

export interface Step {
  inputs: Inputs;
  host: Host;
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

/** `refusal` says why the job fails although nothing was found. */
export type Outcome = (Skip | Reviewed) & { refusal?: string | undefined };

interface Job {
  env: NodeJS.ProcessEnv;
  eventName: string;
  forge: GitHubForge;
  repository: RepositoryName;
}

export function isClean(outcome: Outcome): boolean {
  return !outcome.refusal && (outcome.kind === "skip" || outcome.detail.report.passed);
}

/** Reviews what the job's event is about. */
export async function reviewEvent(step: Step): Promise<Outcome> {
  const { inputs, host, onProgress } = step;
  // A secret that GitHub withholds arrives empty.
  const databaseUrl = inputs.databaseUrl ?? (host.env.REVTRACE_DATABASE_URL?.trim() || undefined);
  const env: NodeJS.ProcessEnv = {
    ...host.env,
    GITHUB_TOKEN: inputs.token,
    GH_TOKEN: undefined,
    GITHUB_CONFIG_TOKEN: inputs.configToken ?? host.env.GITHUB_CONFIG_TOKEN,
    REVTRACE_DATABASE_URL: databaseUrl,
    REVTRACE_STATE_SECRET: inputs.stateSecret,
  };
  const eventName = env.GITHUB_EVENT_NAME ?? "";
  refuseUnsafeChecks({ ...inputs, databaseUrl }, eventName);
  const repository = parseRepositoryName(env.GITHUB_REPOSITORY);
  const trigger = parseTrigger(eventName, await readPayload(env.GITHUB_EVENT_PATH));
  if (trigger.kind === "skip") return trigger;

  const forge = github.connect({ env, hurried: host.hurried, onWait: onProgress });
  if ("replyId" in trigger) {
    const { rerunWorkflow: workflow, stateSecret: secret } = inputs;
    if (workflow)
      return rerunForReply(forge, repository, trigger, { inputs, workflow, hurried: host.hurried });
    if (!(await isWritersReply(forge, repository, trigger, { secret })))
      return { ...skip("The comment starts no review."), refusal: NOT_A_WRITERS_REPLY };
  }
  const outcome = await reviewTrigger(step, { env, eventName, forge, repository }, trigger);
  // It is asked last, since another pull request may have been opened during the review.
  if (!("number" in trigger && isClean(outcome))) return outcome;
  return { ...outcome, refusal: await whyCheckIsShared(forge, repository, trigger) };
}

async function reviewTrigger(
  step: Step,
  { env, eventName, forge, repository }: Job,
  trigger: Exclude<Trigger, Skip>,
): Promise<Outcome> {
  const { inputs, host, tell, onProgress } = step;
  const signing = { secret: inputs.stateSecret };
  let pull: PullRequest | undefined;
  let source: ChangeSource;
  if (trigger.kind === "push") {
    source = { kind: "push", push: { ...repository, ...trigger }, signing };
  } else if (trigger.kind === "group") {
    source = { kind: "mergeGroup", group: { ...repository, ...trigger }, signing };
  } else {
    const alreadyRead = await findPull(forge, repository, trigger);
    if (!alreadyRead) return skip("The workflow's branch has no open pull request.");
    pull = alreadyRead.pullRequest;
    const skipped = findReasonToSkip(pull, inputs);
    if (skipped) return { ...skipped, refusal: trigger.wasReady ? NO_LONGER_READY : undefined };
    const posting = { ...inputs.comments, ...signing };
    source = {
      kind: "pullRequest",
      pullRequest: pull,
      headSha: trigger.headSha,
      alreadyRead,
      post: inputs.post,
      posting,
    };
  }

  const noModel = whyNoModel(inputs, { eventName, env, pull });
  const analyzersSuffice = noModel !== undefined && inputs.allowNoModel;
  if (analyzersSuffice) tell("warning", `No model read this change. ${noModel}`);
  const place = {
    folder: inputs.stateFolder && resolve(host.cwd, inputs.stateFolder),
    secret: inputs.stateSecret,
    repository: forge.gitRemote(repository).url.toLowerCase(),
  };
  const carried = env.REVTRACE_DATABASE_URL ? undefined : await openCarriedStore(place, tell);
  tidyEnvironment(host.env);
  const engine = createEngine({
    ...host,
    env,
    stateDir: join(step.folder, "state"),
    isCI: true,
    settingNames: INPUT_NAMES,
    onEvent(event) {
      if (event.type === "progress") onProgress(event.message);
      if (event.type === "warning") tell("warning", event.message);
    },
  });
  const { detail, post } = await engine.review(source, {
    ...inputs.flags,
    ...(analyzersSuffice ? { provider: "none" } : { withoutModel: noModel }),
    cache: carried && { store: carried.store },
    // A review that could not start is posted too, or the last push's pass would still show.
    errorsAsReport: true,
  });
  const posting = (await post?.()) ?? null;
  // A privileged run's cache is the default branch's, which no unmerged change may add to.
  const stateChanged = !isPrivileged(eventName) && (await carried?.save()) === true;
  return { kind: "reviewed", detail, posting, stateChanged };
}

async function readPayload(path = ""): Promise<unknown> {
  try {
    return JSON.parse(await readFile(path, "utf8"));
  } catch (error) {
    throw new InputError(
      `Can't read the event at GITHUB_EVENT_PATH (${errorMessage(error)}). Run this as a step of a workflow.`,
    );
  }
}
