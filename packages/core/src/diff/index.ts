export { DiffLine, FileDiff, Hunk, ParsedDiff } from "./model.ts";
