export { ChangeRef, PullRequest, Push, RepositoryName } from "./change.ts";
export * from "./diff/complete-diff.ts";
export type { ForgeDiff } from "./diff/forge-diff.ts";
export { ForgeError } from "./errors.ts";
export type { ForgeClientOptions } from "./forge.ts";
export { createForgeClient, type ForgeClient } from "./github/client.ts";
export { readPosted } from "./github/comments.ts";
export { readPullRequest } from "./github/pull-request.ts";
export { readPush } from "./github/push.ts";
export { parsePullRequestUrl } from "./github/url.ts";
export { applyPlan } from "./github/write.ts";
export type { Applied } from "./plan/apply.ts";
export type { SigningOptions } from "./plan/marker.ts";
export {
  CommentOptions,
  type CommentPlan,
  type PlanInput,
  planComments,
} from "./plan/plan.ts";
export type { Posted, PostedThread } from "./plan/posted.ts";
export { readBlob, readContents, readFolder, readTree } from "./rest/contents.ts";
