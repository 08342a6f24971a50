export { MODEL_STAGES } from "./lenses/lenses.ts";
export { readOrRepair } from "./runtime/repair.ts";
export { readUsage, toReply } from "./runtime/response.ts";

export { matchPaths } from "./shared/rules.ts";
