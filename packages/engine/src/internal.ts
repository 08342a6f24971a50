// What Revtrace's own packages and apps need. It may change in any release.
export { describeReading, findAgentName } from "./agent/review-relay.ts";
export type { RunRelay } from "./agent/run-relay.ts";
export { openTask, runTask, type Task } from "./agent/task.ts";
export { readFromRepository } from "./change/local.ts";
export { LONGEST_TIMEOUT_SECONDS } from "./config/limits.ts";
export { CONFIG_NAMES, loadConfig } from "./config/load.ts";
export { parseConfig } from "./config/parse.ts";
export { findNearest } from "./config/problems.ts";
export { Config } from "./config/schema.ts";
export { toFailedRun } from "./review/failure.ts";
export { isFix, refuseFix } from "./review/stored-run.ts";
export { describeModel, describeSettings } from "./settings/describe.ts";
export { ResolvedSettings, resolveSettings } from "./settings/settings.ts";
export { createSetup, locateRepository, type Setup } from "./setup.ts";
export { formatCommand, shellQuote } from "./shell-quote.ts";
export { findOrigin, NO_REPOSITORY } from "./stores/scope.ts";
export { DATABASE_VARIABLE, SECRET_VARIABLE } from "./stores/team.ts";
export { tidyEnvironment } from "./tidy-environment.ts";
