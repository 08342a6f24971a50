export { ChangeRef, EMPTY_TREE, type MergeGroup, RepositoryName } from "./change.ts";
export type { Forge, ForgeKind } from "./forge.ts";
export { FORGES, findForgeKind, parseChangeUrl } from "./forges.ts";
export { type GitHubForge, github } from "./github/index.ts";
export { CommentOptions } from "./plan/plan.ts";
