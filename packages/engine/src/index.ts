export type { EngineEvent, EngineOptions } from "./context.ts";
export { createEngine, type Engine } from "./engine.ts";
export type { FixOptions, FixOutcome } from "./fix/options.ts";
export type { CacheExplanation } from "./review/explain.ts";
export type { ChangeSource, ReviewOptions, ReviewOutcome, RunOptions } from "./review/options.ts";
export type { SettingOptions } from "./settings/settings.ts";
export type { CacheStats } from "./stores/manage-cache.ts";
