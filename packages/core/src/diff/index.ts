export {
  type DeclaredExemptions,
  exemptionInDiff,
  findExemptions,
  isKnownBinary,
} from "./exemption.ts";
export { type FileDescription, type FilteredState, isLfsPointer } from "./file-description.ts";
export { hasGeneratedMarker } from "./generated-marker.ts";
export { readDiffLine } from "./hunk.ts";
export { DiffTooLargeError, MAX_DIFF_BYTES } from "./limit.ts";
export { DiffLine, FileDiff, Hunk, ParsedDiff } from "./model.ts";
export { filesIn, parseDiff } from "./parse.ts";
export { vendorFolderOf } from "./vendored.ts";
