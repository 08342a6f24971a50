import type { ChangeRef, PullRequest, Push, RepositoryName, Tree } from "./change.ts";
import type { Dialect } from "./dialect.ts";
import type { ForgeDiff } from "./diff/forge-diff.ts";
import type { Env, ForgeHost, GitRemote } from "./host.ts";
import type { Applied } from "./plan/apply.ts";
import type { SigningOptions } from "./plan/marker.ts";
import type { CommentPlan } from "./plan/plan.ts";
import type { Posted } from "./plan/posted.ts";
import type { Addressed } from "./url.ts";

/** A row of the table in `forges.ts`: what is known of a kind of host before connecting to one. */
export interface ForgeKind<Connected extends Forge = Forge> extends Addressed {
  /** Stored in runs, so it never changes. */
  id: string;
  dialect: Dialect;
  /** Undefined when the kind has no default host, and `env` names none. */
  readHost(env: Env): ForgeHost | undefined;
  /** The ref by which git fetches a pull request's head. */
  headRef(number: number): string;
  connect(options: ForgeClientOptions): Connected;
}

/**
 * A connection to one host. What the user can cure rejects with an `InputError`, and any other
 * failed request with a `ForgeError`.
 */
export interface Forge {
  kind: ForgeKind;
  host: ForgeHost;
  hasToken: boolean;
  /**
   * Shows that the host takes the token, and lets it read this repository's pull requests. It writes
   * nothing. Resolves to the token's account, where the host names one.
   */
  checkToken(repository?: RepositoryName): Promise<string | undefined>;
  gitRemote(repository: RepositoryName): GitRemote;
  /** For when git can't fetch the commits. */
  files(repository: RepositoryName): RepositoryFiles;
  /** A pull request and its diff, both at one head. */
  readChange(ref: ChangeRef): Promise<{ pullRequest: PullRequest; diff: ForgeDiff }>;
  /** Not every kind of host has it. */
  readPush?(push: Push): Promise<PushedChange>;
  /** The numbers of the pull requests that a push merged since `base`. */
  findMerged?(push: Push, base: string): Promise<number[]>;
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

export interface PushedChange {
  /** Where the change starts: a commit, or the empty tree. */
  base: string;
  diff: ForgeDiff;
  warnings: string[];
}
