export { MODEL_STAGES } from "./lenses/lenses.ts";
export { matchPaths } from "./shared/rules.ts";
