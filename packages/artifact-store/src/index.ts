export type { Run } from "./run.ts";
export { RunManifest } from "./run-files.ts";
export { openRunStore, type RunStore, type RunStoreOptions } from "./store.ts";
