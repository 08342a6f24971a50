export { extractQuickActions } from "./quick-actions.ts";
export {
  type GitLabMergeRequest,
  type GitLabOptions,
  type GitLabServer,
  startGitLabServer,
} from "./server.ts";
export type { GitLabDiscussion, GitLabNote } from "./state.ts";
