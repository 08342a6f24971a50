import type { Analysis, Analyzer, FileDiff } from "@revtrace/core";
import { capRepeats } from "../limit.ts";
import { type LockfileSide, readSide } from "./entries.ts";
import { diagnose } from "./findings.ts";
import { findFormat } from "./formats.ts";
import { describeChanges } from "./notes.ts";

const REGULAR_FILE = "100644";

export const lockfileAnalyzer: Analyzer = {
  name: "lockfiles",

  covers(file) {
    const { path, previousPath, oldMode, newMode } = file;
    // A rename brings in lines that no hunk shows, and a link or a program is no lockfile.
    if (previousPath !== null && findFormat(previousPath) !== findFormat(path)) return false;
    if ([oldMode, newMode].some((mode) => mode !== null && mode !== REGULAR_FILE)) return false;
    return read(file)?.every(({ unknown }) => unknown.length === 0) ?? false;
  },

  async analyze(files) {
    const analysis: Analysis = { diagnostics: [], notes: [] };
    for (const file of files) {
      const [before, after] = read(file) ?? [];
      if (!before || !after) continue;
      const { path } = file;
      analysis.diagnostics.push(...capRepeats(diagnose(path, before.entries, after.entries)));
      analysis.notes.push({ path, text: noteOn(file, before, after) });
    }
    return analysis;
  },
};

function read({ path, hunks, binary }: FileDiff): [LockfileSide, LockfileSide] | undefined {
  const format = findFormat(path);
  if (!format || binary || hunks.length === 0) return undefined;
  return [readSide(hunks, "old", format), readSide(hunks, "new", format)];
}

function noteOn({ change }: FileDiff, before: LockfileSide, after: LockfileSide): string {
  if (change === "deleted") return "The lockfile is deleted, so it no longer pins any version.";
  const summary = describeChanges(before.entries, after.entries);
  const isWhole = before.unknown.length + after.unknown.length === 0;
  return isWhole ? summary : `Of the lines that could be parsed:\n${summary}`;
}
