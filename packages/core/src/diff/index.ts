export { exemptionInDiff, isKnownBinary } from "./exemption.ts";
export type { FileDescription, FilteredState } from "./file-description.ts";
export { hasGeneratedMarker } from "./generated-marker.ts";
export { DiffTooLargeError, MAX_DIFF_BYTES } from "./limit.ts";
export { DiffLine, FileDiff, Hunk, ParsedDiff } from "./model.ts";
export { parseDiff } from "./parse.ts";
export { vendorFolderOf } from "./vendored.ts";
