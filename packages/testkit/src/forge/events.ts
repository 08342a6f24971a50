import { ask, commitsBetween, followBranches, readDefaultTip } from "./history.ts";
import { type Json, pullJson, repositoryJson, userJson } from "./shapes.ts";
import { DEFAULT_BRANCH, type Forge, headRepositoryName, type Pull } from "./state.ts";

export interface ForgeEvent {
  /** What the runner writes to the file at `GITHUB_EVENT_PATH`. */
  payload: Json;
  /** The runner's `GITHUB_*` variables that describe the event and the repository. */
  env: Record<string, string>;
}

export type PullEventName = "pull_request" | "pull_request_target" | "workflow_run";

export interface PullEventOptions {
  /** By default `opened`, or `synchronize` once the head has moved. */
  action?: string;
  /** The label that a `labeled` event is about. */
  label?: string;
  sender?: string;
}

export interface PushOptions {
  branch?: string;
  /** The branch's earlier tip; null for a new branch. */
  before: string | null;
  sender?: string;
}

const NO_COMMIT = "0".repeat(40);

export function buildEvent(
  forge: Forge,
  run: { name: string; ref: string; sha: string; sender: string },
  payload: Json,
  env: Record<string, string> = {},
): ForgeEvent {
  return {
    payload: { ...payload, repository: repositoryJson(forge), sender: userJson(run.sender) },
    env: {
      GITHUB_ACTIONS: "true",
      GITHUB_EVENT_NAME: run.name,
      GITHUB_REPOSITORY: forge.fullName,
      GITHUB_SERVER_URL: forge.serverUrl,
      GITHUB_API_URL: forge.apiUrl,
      GITHUB_GRAPHQL_URL: forge.graphqlUrl,
      GITHUB_REF: run.ref,
      GITHUB_REF_NAME: run.ref.replace(/^refs\/\w+\//, ""),
      GITHUB_SHA: run.sha,
      GITHUB_ACTOR: run.sender,
      GITHUB_RUN_ID: String(++forge.lastId),
      GITHUB_RUN_ATTEMPT: "1",
      GITHUB_HEAD_REF: "",
      GITHUB_BASE_REF: "",
      ...env,
    },
  };
}

function workflowRunJson(forge: Forge, pull: Pull): Json {
  return {
    event: "pull_request",
    status: "completed",
    conclusion: "success",
    head_branch: pull.head,
    head_sha: pull.headSha,
    head_repository: repositoryJson(forge, headRepositoryName(forge, pull)),
    // GitHub leaves this empty for a fork.
    pull_requests: pull.fork ? [] : [{ number: pull.number }],
  };
}

export function pullEvent(
  forge: Forge,
  pull: Pull,
  name: PullEventName,
  options: PullEventOptions = {},
): ForgeEvent {
  followBranches(forge);
  const { label, sender = pull.author } = options;
  const { action = label ? "labeled" : pull.previousHeadSha ? "synchronize" : "opened" } = options;
  const trusted = { name, sender, ref: `refs/heads/${DEFAULT_BRANCH}`, sha: readDefaultTip(forge) };
  if (name === "workflow_run") {
    const payload = { action: "completed", workflow_run: workflowRunJson(forge, pull) };
    return buildEvent(forge, trusted, payload);
  }
  const merge = { ref: `refs/pull/${pull.number}/merge`, sha: pull.mergeSha ?? pull.headSha };
  const payload = {
    action,
    number: pull.number,
    pull_request: pullJson(forge, pull),
    ...(action === "synchronize" && { before: pull.previousHeadSha, after: pull.headSha }),
    ...(label && { label: { name: label } }),
  };
  const run = name === "pull_request" ? { ...trusted, ...merge } : trusted;
  return buildEvent(forge, run, payload, {
    GITHUB_HEAD_REF: pull.head,
    GITHUB_BASE_REF: pull.base,
  });
}

/** A push that left the branch where it is now; one that deleted it, if it is gone. */
export function pushEvent(forge: Forge, options: PushOptions): ForgeEvent {
  const { branch = DEFAULT_BRANCH, before, sender = forge.owner } = options;
  const ref = `refs/heads/${branch}`;
  const after = ask(forge, "rev-parse", "--verify", ref);
  const payload = {
    ref,
    before: before ?? NO_COMMIT,
    after: after ?? NO_COMMIT,
    created: before === null,
    deleted: after === null,
    forced: Boolean(before && after && commitsBetween(forge, after, before).length > 0),
  };
  const sha = after ?? readDefaultTip(forge);
  return buildEvent(forge, { name: "push", ref, sha, sender }, payload);
}
