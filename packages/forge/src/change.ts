import { z } from "zod";

/** A full commit id. Ids reach git's command line, so nothing else may pass for one. */
export const Sha = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);

const Name = z.string().regex(/^(?!\.\.?$)[\w.-]+$/);

/** Some hosts nest their groups, so an owner may be a path. */
const Owner = z
  .string()
  .refine((path) => path.split("/").every((name) => Name.safeParse(name).success));

export const RepositoryName = z.object({ owner: Owner, repo: Name });
export type RepositoryName = z.infer<typeof RepositoryName>;

/** Names a pull request. Which host it is on is known to the `Forge` that it is given to. */
export const ChangeRef = RepositoryName.extend({ number: z.int().positive() });
export type ChangeRef = z.infer<typeof ChangeRef>;

/** A pull request at the moment that its diff was read. `owner` and `repo` are the base's. */
export const PullRequest = ChangeRef.extend({
  url: z.string(),
  title: z.string(),
  description: z.string(),
  /** A login, or null for a deleted account. */
  author: z.string().nullable(),
  state: z.enum(["open", "closed"]),
  draft: z.boolean(),
  /** Its branch is in another repository, or in one since deleted. */
  fork: z.boolean(),
  labels: z.array(z.string()),
  baseRef: z.string(),
  baseSha: Sha,
  headRef: z.string(),
  headSha: Sha,
  /** The diff runs from here to `headSha`. Null when this host compares no commits. */
  mergeBaseSha: Sha.nullable(),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** The fields of a push event. `before` is all zeros for a new branch. */
export const Push = RepositoryName.extend({
  before: Sha,
  after: Sha,
  /** Such as `refs/heads/main`. */
  ref: z.string(),
});
export type Push = z.infer<typeof Push>;

/** The fields of a merge queue's event. */
export interface MergeGroup extends RepositoryName {
  headSha: string;
  /** The queue's own branch, whose name has the pull request's number. */
  headRef?: string | undefined;
  /** The branch's tip, or the entry ahead in the queue. */
  baseSha?: string | undefined;
  baseRef?: string | undefined;
}

/** The base of a change that has none. Only git knows it, and no host's API does. */
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

/** Every file, symlink and submodule of a revision, by path. */
export type Tree = ReadonlyMap<string, { mode: string; sha: string }>;
