import type { FileDiff, Finding, Hunk, RunDetail } from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";

export const LIMITS = { files: 300, lines: 10_000, linesPerFile: 2000, lineChars: 500 };

const RANKS = { failed: 0, reviewed: 1, reused: 1, analyzed: 2, skipped: 2 };

/** A finding, or one of its other places. */
export type ShownPlace = Finding & { partOf?: Finding };

/** What the page shows of one file. */
export interface FileExcerpt {
  path: string;
  /** Missing when a finding names a file that is not in the diff. */
  file: FileDiff | undefined;
  /** Most severe first. */
  findings: ShownPlace[];
  hunks: Hunk[];
  linesLeftOut: number;
}

function lineCount(hunks: Hunk[]): number {
  return hunks.reduce((total, { lines }) => total + lines.length, 0);
}

function firstLines(hunks: Hunk[], limit: number): Hunk[] {
  let room = limit;
  return hunks.flatMap((hunk) => {
    const lines = hunk.lines.slice(0, room);
    room -= lines.length;
    return lines.length > 0 ? { ...hunk, lines } : [];
  });
}

/**
 * Shares the page's room among the files: first those with findings, which are never left out,
 * then those that failed, and last those that no model was meant to read.
 */
export function selectExcerpts({ report, diff }: RunDetail): FileExcerpt[] {
  const ranked = report.findings
    .flatMap((finding): ShownPlace[] => [
      finding,
      ...(finding.otherPlaces ?? []).map((place) => ({ ...place, partOf: finding })),
    ])
    .sort((a, b) => compareSeverity(a.severity, b.severity));
  const coverage = new Map(report.files.map((file) => [file.path, file.coverage]));
  const rankFile = ({ path }: FileDiff): number => RANKS[coverage.get(path) ?? "reviewed"];
  const byPath = new Map(diff.map((file) => [file.path, file]));

  const flagged = [...Map.groupBy(ranked, ({ path }) => path)].map(([path, findings]) => ({
    path,
    file: byPath.get(path),
    findings,
  }));
  const taken = new Set(flagged.map(({ file }) => file));
  const others = diff.filter((file) => !taken.has(file)).sort((a, b) => rankFile(a) - rankFile(b));
  const kept = others
    .slice(0, Math.max(0, LIMITS.files - flagged.length))
    .map((file) => ({ path: file.path, file, findings: [] }));

  let room = LIMITS.lines;
  return [...flagged, ...kept].map((entry) => {
    const all = entry.file?.hunks ?? [];
    const hunks = firstLines(all, Math.min(room, LIMITS.linesPerFile));
    room -= lineCount(hunks);
    return { ...entry, hunks, linesLeftOut: lineCount(all) - lineCount(hunks) };
  });
}
