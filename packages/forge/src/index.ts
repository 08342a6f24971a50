export { createForgeClient, type ForgeClient, type ForgeClientOptions } from "./client.ts";
export { ForgeError } from "./errors.ts";
export { PullRequest, PullRequestName, RepositoryName } from "./pull-request.ts";
