import type { DiffLine, FileDiff, Finding } from "@revtrace/core";

/** Where a comment stands, in a side-by-side diff, whose left is the old file. `line` is a range's last. */
export interface Anchor {
  path: string;
  line: number;
  side: "LEFT" | "RIGHT";
  start_line?: number;
  start_side?: "LEFT" | "RIGHT";
}

export interface Anchored {
  anchor: Anchor;
  /** It covers all of the finding's lines, and they are the evidence, so they can be replaced. */
  replaceable: boolean;
}

/** The finding's lines in the first hunk that has any, since a range may not leave its hunk. */
export function findAnchor(finding: Finding, file: FileDiff | undefined): Anchored | undefined {
  const side = finding.side === "old" ? "LEFT" : "RIGHT";
  // An unchanged line takes a comment on the right only.
  const readLineNumber = ({ kind, oldLine, newLine }: DiffLine): number | null =>
    side === "RIGHT" ? newLine : kind === "deleted" ? oldLine : null;

  for (const hunk of file?.hunks ?? []) {
    const lines = hunk.lines.flatMap((line) => {
      const number = readLineNumber(line);
      const inside = number !== null && number >= finding.line && number <= finding.endLine;
      return inside ? { number, text: line.text } : [];
    });
    const [first, last] = [lines[0]?.number, lines.at(-1)?.number];
    if (first === undefined || last === undefined) continue;
    const start = first < last ? ({ start_line: first, start_side: side } as const) : {};
    const whole = first === finding.line && last === finding.endLine;
    const asQuoted = lines.map(({ text }) => text).join("\n") === finding.evidence;
    return {
      anchor: { path: finding.path, line: last, side, ...start },
      replaceable: side === "RIGHT" && whole && asQuoted,
    };
  }
  return undefined;
}
