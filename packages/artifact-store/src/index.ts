export type { RunHistory } from "./history/history.ts";
export { RunList, RunSummary } from "./history/listing.ts";
export { PruneResult, PruneRule } from "./history/prune.ts";
export { RunStats, type StatsOptions } from "./history/stats.ts";
export type { Run } from "./run.ts";
export { RunManifest } from "./run-files.ts";
export { openRunStore, type RunStore, type RunStoreOptions } from "./store.ts";
