export { replaceFile } from "@revtrace/files";
export { findUnfinishedApplies } from "./fix/apply.ts";
export { decodeFile, decodeSettings as decodeText, describeBytes } from "./text.ts";
