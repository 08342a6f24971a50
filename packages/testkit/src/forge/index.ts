export type { ForgeThread } from "./anchors.ts";
export type { ForgeEvent } from "./events.ts";
export type { ForgeFault, ForgeRequest } from "./faults.ts";
export type { ForgePullRequest, PullRequestOptions } from "./pull-request.ts";
export { type ForgeOptions, type ForgeServer, startForgeServer } from "./server.ts";
