export type { CheckOptions } from "./checks/runner.ts";
export { type FetchedCommits, fetchCommits } from "./fetch-commits.ts";
export { findUnfinishedApplies } from "./fix/apply.ts";
export { type FixSite, type GitScratch, openFixSite } from "./fix/scratch.ts";
export { readDiff } from "./read-diff.ts";
export { findRepository, type Repository, type RepositoryChange } from "./repository.ts";
export { ChangeSelection, Revisions } from "./revisions.ts";
export { decode as decodeText, textOf } from "./text.ts";
