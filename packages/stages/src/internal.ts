export { matchPaths } from "@revtrace/core/internal";
export { MODEL_STAGES } from "./lenses/lenses.ts";
export { type Trial, tryModel } from "./review/trial.ts";
export { describeReply } from "./runtime/relayed-reply.ts";
export { readOrRepair } from "./runtime/repair.ts";
export { readUsage, toReply } from "./runtime/response.ts";
export { chooseConcurrency } from "./shared/options.ts";
