export { exemptionInDiff, hasGeneratedMarker, isKnownBinary, vendorFolderOf } from "./exemption.ts";
export { DiffTooLargeError, MAX_DIFF_BYTES } from "./limit.ts";
export { DiffLine, FileDiff, Hunk, ParsedDiff } from "./model.ts";
export { filesIn, parseDiff } from "./parse.ts";
