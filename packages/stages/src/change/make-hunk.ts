import type { DiffLine, Hunk } from "@revtrace/core";

export function makeHunk(lines: DiffLine[], section = ""): Hunk {
  const oldStart = lines.find(({ oldLine }) => oldLine !== null)?.oldLine;
  const newStart = lines.find(({ newLine }) => newLine !== null)?.newLine;
  return {
    section,
    oldStart: oldStart ?? newStart ?? 1,
    newStart: newStart ?? oldStart ?? 1,
    lines,
  };
}
