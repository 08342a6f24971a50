export type { CheckOptions } from "./checks/runner.ts";
export { type FetchedCommits, fetchCommits } from "./fetch-commits.ts";
export { type FixSite, type GitScratch, openFixSite } from "./fix/scratch.ts";
export { readDiff, readSavedDiff, type SavedDiff } from "./read-diff.ts";
export {
  findRepository,
  type ReadOptions,
  type Repository,
  type RepositoryChange,
} from "./repository.ts";
export { ChangeSelection, Revisions } from "./revisions.ts";
