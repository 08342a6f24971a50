import type { ChangeRef, PullRequest, Push, RepositoryName, Tree } from "./change.ts";
import type { ForgeDiff } from "./diff/forge-diff.ts";
import type { Applied } from "./plan/apply.ts";
import type { SigningOptions } from "./plan/marker.ts";
import type { CommentPlan } from "./plan/plan.ts";
import type { Posted } from "./plan/posted.ts";

/** A row of the table in `forges.ts`: what is known of a kind of host before connecting to one. */
export interface ForgeKind {
  /** Stored in runs, so it never changes. */
  id: string;
  /** For messages. */
  name: string;
  hostVariable: string;
  tokenVariables: readonly string[];
  /** Throws an `InputError` unless the text names a pull request on the host that `env` configures. */
  parseUrl(text: string, env: Env): ChangeRef;
  /** The ref by which git fetches a pull request's head. */
  headRef(number: number): string;
  connect(options: ForgeClientOptions): Forge;
}

/**
 * A connection to one host. What the user can cure rejects with an `InputError`, and any other
 * failed request with a `ForgeError`.
 */
export interface Forge {
  kind: ForgeKind;
  host: ForgeHost;
  hasToken: boolean;
  gitRemote(repository: RepositoryName): GitRemote;
  /** For when git can't fetch the commits. */
  files(repository: RepositoryName): RepositoryFiles;
  /** A pull request and its diff, both at one head. */
  readChange(ref: ChangeRef): Promise<{ pullRequest: PullRequest; diff: ForgeDiff }>;
  /** The numbers of the open pull requests from a branch of `from`, which is OWNER/NAME. */
  findChanges(repository: RepositoryName, from: string, branch: string): Promise<number[]>;
  readPush(push: Push): Promise<PushedChange>;
  readPosted(ref: ChangeRef, options: SigningOptions): Promise<Posted>;
  /** What the host refuses is returned, not thrown. */
  apply(plan: CommentPlan, options: SigningOptions): Promise<Applied>;
}

/** A repository through the host's API. Each gives null for what the host doesn't have or won't list. */
export interface RepositoryFiles {
  readTree(revision: string): Promise<Tree | null>;
  /** The top folder is "". The list may be cut short. */
  readFolder(revision: string, path: string): Promise<Tree | null>;
  /** It may follow a symlink. */
  readFile(revision: string, path: string): Promise<Buffer | null>;
  readBlob(sha: string): Promise<Buffer | null>;
}

export type Env = Readonly<Record<string, string | undefined>>;

export interface ForgeClientOptions {
  /** For the host's address and its token. */
  env: Env;
  signal?: AbortSignal;
  /** For one request, body included. Default: 60 seconds. */
  timeoutMs?: number;
  /** How long this client may wait for rate limits in all. Default: 300. */
  maxWaitSeconds?: number;
  /** Hears of each wait for a rate limit. */
  onWait?: (message: string) => void;
  /** For tests: a second of waiting takes a millisecond, and writes are not spaced out. */
  hurried?: boolean;
}

/** The one host that may be contacted. Neither address ends in a slash. */
export interface ForgeHost {
  apiUrl: string;
  /** Where its pages and its git repositories are. */
  webUrl: string;
}

/** Where git finds a repository, and the header that lets it in. */
export interface GitRemote {
  url: string;
  authorization: string | undefined;
}

export interface PushedChange {
  /** Where the change starts: a commit, or the empty tree. */
  base: string;
  diff: ForgeDiff;
  warnings: string[];
}
