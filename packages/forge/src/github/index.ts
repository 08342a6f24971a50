import type { ChangeRef, MergeGroup, PullRequest, Push, RepositoryName } from "../change.ts";
import { GITHUB_DIALECT } from "../dialect.ts";
import type { Forge, ForgeKind } from "../forge.ts";
import { checkToken } from "../rest/check-token.ts";
import { openFiles } from "../rest/contents.ts";
import { findGroupPush, findMergedPulls, findQueuedPulls } from "./brought-in.ts";
import { createForgeClient } from "./client.ts";
import { mayWrite, readPosted } from "./comments.ts";
import { GITHUB, readHost } from "./host.ts";
import { findPullRequests, findReadyAt, readPullRequest, readWording } from "./pull-request.ts";
import { readPush } from "./push.ts";
import { findRun, rerun, type WorkflowRun } from "./runs.ts";
import { applyPlan } from "./write.ts";

/** With what only the Action asks of a host. */
export interface GitHubForge extends Forge {
  /** The numbers of the open pull requests from a branch of `from`, which is OWNER/NAME. */
  findChanges(repository: RepositoryName, from: string, branch: string): Promise<number[]>;
  /** The numbers of the open pull requests, drafts apart, whose head is this commit. */
  findReadyAt(repository: RepositoryName, sha: string): Promise<number[]>;
  readWording(ref: ChangeRef): Promise<Pick<PullRequest, "title" | "description">>;
  findGroupPush(group: MergeGroup): Promise<Push>;
  findQueued(group: MergeGroup, base: string): Promise<number[]>;
  mayWrite(repository: RepositoryName, login: string): Promise<boolean>;
  findRun(
    pull: ChangeRef & { headSha: string },
    workflow: string,
  ): Promise<WorkflowRun | undefined>;
  rerun(repository: RepositoryName, runId: number): Promise<boolean>;
}

export const github: ForgeKind<GitHubForge> = {
  id: "github",
  ...GITHUB,
  dialect: GITHUB_DIALECT,
  readHost,
  headRef: (number) => `pull/${number}/head`,
  connect(options) {
    const client = createForgeClient(options);
    return {
      kind: github,
      host: client.host,
      hasToken: client.hasToken,
      checkToken: (repository) => checkToken(client, GITHUB, repository),
      gitRemote: client.remoteOf,
      files: (repository) => openFiles(client, repository),
      readChange: (ref) => readPullRequest(client, ref),
      findChanges: (...args) => findPullRequests(client, ...args),
      findReadyAt: (...args) => findReadyAt(client, ...args),
      readWording: (ref) => readWording(client, ref),
      findGroupPush: (group) => findGroupPush(client, group),
      findQueued: (...args) => findQueuedPulls(client, ...args),
      findMerged: (...args) => findMergedPulls(client, ...args),
      mayWrite: (...args) => mayWrite(client, ...args),
      findRun: (...args) => findRun(client, ...args),
      rerun: (...args) => rerun(client, ...args),
      readPush: (push) => readPush(client, push),
      readPosted: (ref, signing) => readPosted(client, ref, signing),
      apply: (plan, signing) => applyPlan(client, plan, signing),
    };
  },
};
