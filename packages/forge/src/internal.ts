export { ChangeRef, EMPTY_TREE, RepositoryName } from "./change.ts";
export type { Forge } from "./forge.ts";
export { findForgeKind, parseChangeUrl } from "./forges.ts";
export { CommentOptions } from "./plan/plan.ts";
