import { z } from "zod";

/** A full commit id. Ids reach git's command line, so nothing else may pass for one. */
export const Sha = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);

const Name = z.string().regex(/^(?!\.\.?$)[\w.-]+$/);

export const RepositoryName = z.object({ owner: Name, repo: Name });
export type RepositoryName = z.infer<typeof RepositoryName>;

export const PullRequestName = RepositoryName.extend({ number: z.int().positive() });
export type PullRequestName = z.infer<typeof PullRequestName>;

/** A pull request at the moment that its diff was read. `owner` and `repo` are the base's. */
export const PullRequest = PullRequestName.extend({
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
