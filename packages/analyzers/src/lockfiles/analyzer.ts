import type { Analysis, Analyzer, FileDiff } from "@revtrace/core";
import { diagnoseLockfile, type LockfileChange, readLockfile } from "@revtrace/core/internal";
import { capRepeats } from "../limit.ts";
import { describeChanges } from "./notes.ts";

export const lockfileAnalyzer: Analyzer = {
  name: "lockfiles",

  covers: (file) => readLockfile(file)?.isUnderstood ?? false,

  async analyze(files) {
    const analysis: Analysis = { diagnostics: [], notes: [] };
    for (const file of files) {
      const lockfile = readLockfile(file);
      if (!lockfile) continue;
      const { path } = file;
      const found = diagnoseLockfile(path, lockfile.before.entries, lockfile.after.entries);
      analysis.diagnostics.push(...capRepeats(found));
      analysis.notes.push({ path, text: noteOn(file, lockfile) });
    }
    return analysis;
  },
};

function noteOn({ change }: FileDiff, { before, after }: LockfileChange): string {
  if (change === "deleted") return "The lockfile is deleted, so it no longer pins any version.";
  const summary = describeChanges(before.entries, after.entries);
  const isWhole = before.unknown.length + after.unknown.length === 0;
  return isWhole ? summary : `Of the lines that could be parsed:\n${summary}`;
}
