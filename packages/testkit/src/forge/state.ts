import type { TempRepository } from "../repository/index.ts";

export type ForgePermissions = Partial<Record<"contents" | "pull-requests", "read" | "write">>;
export type ForgeRole = "admin" | "maintain" | "write" | "triage" | "read";
export type ReactionContent = "THUMBS_UP" | "THUMBS_DOWN" | "CONFUSED" | "EYES" | "HEART";
export type Side = "LEFT" | "RIGHT";

export interface Token {
  login: string;
  permissions: ForgePermissions;
}

export const DEFAULT_LIMITS = {
  /** Past this or `diffLines`, a diff is a 406 `too_large`. */
  diffFiles: 300,
  diffLines: 20_000,
  /** Past this or `comparedFiles`, a list of files just ends. */
  listedFiles: 3_000,
  comparedFiles: 300,
  /** Past this, a file has no `patch` and takes no line comment. */
  patchLines: 3_000,
  /** Past this, its counts are 0 too, like a binary file's. */
  countedLines: 20_000,
  /** Past this, a tree is `truncated`. */
  treeEntries: 100_000,
  /** For the lists of REST and GraphQL. */
  pageSize: 100,
  /** Past this, a comment or review is a 422. */
  bodyLength: 65_536,
};
export type ForgeLimits = typeof DEFAULT_LIMITS;

export interface ForgeComment {
  id: number;
  author: string;
  body: string;
  reactions: { login: string; content: ReactionContent }[];
}

export interface ForgeReview extends ForgeComment {
  commitId: string;
  state: "COMMENTED" | "APPROVED" | "CHANGES_REQUESTED";
}

export interface Thread {
  id: string;
  path: string;
  /** The head that it was started on, which `mergeBase` and the original lines are of. */
  commitId: string;
  mergeBase: string;
  side: Side;
  startSide: Side | null;
  originalLine: number;
  originalStartLine: number | null;
  comments: ForgeComment[];
  resolvedBy: string | null;
  resolutionReason: string | null;
}

export interface Pull {
  number: number;
  title: string;
  body: string | null;
  author: string;
  state: "open" | "closed";
  draft: boolean;
  fork: boolean;
  labels: string[];
  head: string;
  base: string;
  headSha: string;
  previousHeadSha: string | null;
  /** As on GitHub: the base branch's tip at the last push, which may not be the merge base. */
  baseSha: string;
  mergeSha: string | null;
  /** Once it is merged, the commits that this added to its base. */
  landed?: string[];
  comments: ForgeComment[];
  reviews: ForgeReview[];
  /** The logins that have a review in draft. */
  drafting: string[];
  threads: Thread[];
}

export interface Forge {
  repository: TempRepository;
  fullName: string;
  owner: string;
  name: string;
  isPublic: boolean;
  serverUrl: string;
  apiUrl: string;
  graphqlUrl: string;
  limits: ForgeLimits;
  collaborators: Record<string, ForgeRole>;
  tokens: Map<string, Token>;
  pulls: Pull[];
  lastId: number;
  /** What git said of commits, which never change, by its arguments. */
  gitAnswers: Map<string, string>;
}

export const ACTIONS_BOT = "github-actions[bot]";
export const DEFAULT_BRANCH = "main";

export const isBot = (login: string): boolean => login.endsWith("[bot]");

export function newComment(forge: Forge, author: string, body: string): ForgeComment {
  return { id: ++forge.lastId, author, body, reactions: [] };
}

export function headRepositoryName(forge: Forge, pull: Pull): string {
  return pull.fork ? `${pull.author}/${forge.name}` : forge.fullName;
}

export function listReviewComments(pull: Pull): ForgeComment[] {
  return pull.threads.flatMap((thread) => thread.comments);
}
