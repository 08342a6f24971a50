export type { AnswerOptions, AnswerOutcome } from "./agent/answer.ts";
export { AnswersNeeded, OpenRequest } from "./agent/answers-needed.ts";
export type { ReportedFinding } from "./dismiss/find.ts";
export type { Diagnosis, DoctorOptions, SetupCheck } from "./doctor/diagnosis.ts";
export { createEngine, type Engine } from "./engine.ts";
export type { EngineFixOptions, FixOutcome } from "./fix/options.ts";
export type { CacheExplanation } from "./review/explain.ts";
export type {
  ChangeSource,
  EngineReviewOptions,
  ReviewOutcome,
  RunOptions,
} from "./review/options.ts";
export type { SettingOptions } from "./settings/settings.ts";
export type { EngineEvent, EngineOptions } from "./setup.ts";
export type { CacheStats } from "./stores/manage-cache.ts";
