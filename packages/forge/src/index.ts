export { createForgeClient, type ForgeClient, type ForgeClientOptions } from "./client.ts";
export { ForgeError } from "./errors.ts";
export { type Applied, applyPlan } from "./post/apply.ts";
export type { SigningOptions } from "./post/marker.ts";
export { CommentOptions, type CommentPlan, type PlanInput, planComments } from "./post/plan.ts";
export { type Posted, type PostedThread, readPosted } from "./post/posted.ts";
export { PullRequest, PullRequestName, RepositoryName } from "./pull-request.ts";
export {
  type CompletedDiff,
  completeFromGit,
  completeFromTrees,
  type Trees,
} from "./read/complete-diff.ts";
export { EMPTY_TREE, readBlob, readContents, readFolder, readTree } from "./read/contents.ts";
export type { ForgeDiff } from "./read/forge-diff.ts";
export { readPullRequest } from "./read/pull-request.ts";
export { Push, readPush } from "./read/push.ts";
export { parsePullRequestUrl } from "./read/url.ts";
