import { posix } from "node:path";
import type { DiffLine, FileDiff, Finding, Report } from "@revtrace/core";
import { listLines, pointsAt } from "@revtrace/core/internal";

/** Line numbers after the change, since these formats can't point at deleted lines. */
export interface Place {
  path: string;
  line: number;
  endLine: number;
}

function placeAt(path: string, line: number, endLine = line): Place {
  return { path: posix.normalize(path.toWellFormed()), line, endLine };
}

/** The surviving line after the deleted ones, or else the one before them. */
function neighbourIn(lines: DiffLine[], finding: Finding): number | undefined {
  const at = lines.findIndex((line) => pointsAt(finding, line));
  const survives = (line: DiffLine): boolean => line.newLine !== null;
  return (lines.slice(at).find(survives) ?? lines.findLast(survives))?.newLine ?? undefined;
}

export function placeOfFinding(finding: Finding, file: FileDiff | undefined): Place {
  const { path, line, endLine, side, excerpt } = finding;
  if (side === "new") return placeAt(path, line, endLine);
  const hunk = file?.hunks.find(({ lines }) => lines.some((each) => pointsAt(finding, each)));
  const neighbour = neighbourIn(hunk?.lines ?? excerpt, finding);
  return placeAt(path, neighbour ?? Math.max(1, (hunk?.newStart ?? 0) - 1));
}

/** Hosts hide what is not on an added line, so a notice about the whole review goes on one. */
export function placeOfReview(report: Report, diff: Map<string, FileDiff>): Place {
  const failed = report.files.filter(({ coverage }) => coverage === "failed");
  const files = [...failed, ...report.files];
  for (const { path } of files) {
    const added = listLines(diff.get(path) ?? { hunks: [] }).find(({ kind }) => kind === "added");
    if (added?.newLine) return placeAt(path, added.newLine);
  }
  return placeAt(files[0]?.path ?? ".", 1);
}
