import type { DiffLine, FileDiff, Finding } from "@revtrace/core";
import type { Dialect } from "../dialect.ts";

/** Where a comment stands, in a side-by-side diff, whose left is the old file. `line` is a range's last. */
export interface Anchor {
  path: string;
  line: number;
  side: "LEFT" | "RIGHT";
  start_line?: number;
  start_side?: "LEFT" | "RIGHT";
}

/** A line of a diff. On the side that lacks it, the number is that of the next line there. */
export interface LinePosition {
  kind: DiffLine["kind"];
  oldLine: number;
  newLine: number;
}

/** An anchor for a host that places a comment on both sides of the diff. */
export interface Span {
  /** The file's path before the change, which differs for a rename. */
  oldPath: string;
  first: LinePosition;
  last: LinePosition;
}

export interface Anchored {
  anchor: Anchor;
  span: Span;
  /** The finding's lines all end at the anchor's, and they are the evidence, so they can be replaced. */
  replaceable: boolean;
}

/** The finding's lines in the first hunk that has any, since a range may not leave its hunk. */
export function findAnchor(
  finding: Finding,
  file: FileDiff | undefined,
  { ranges }: Pick<Dialect, "ranges">,
): Anchored | undefined {
  const side = finding.side === "old" ? "LEFT" : "RIGHT";
  const readNumber = ({ oldLine, newLine }: LinePosition): number =>
    side === "RIGHT" ? newLine : oldLine;
  const isFindings = (line: LinePosition): boolean =>
    // An unchanged line takes a comment on the right only.
    (line.kind === "deleted") === (side === "LEFT") &&
    readNumber(line) >= finding.line &&
    readNumber(line) <= finding.endLine;

  for (const hunk of file?.hunks ?? []) {
    const lines = listPositions(hunk).filter(({ position }) => isFindings(position));
    const [first, last] = [lines[0]?.position, lines.at(-1)?.position];
    if (!first || !last) continue;
    const isRange = ranges && first !== last;
    const start = isRange ? ({ start_line: readNumber(first), start_side: side } as const) : {};
    const whole = readNumber(first) === finding.line && readNumber(last) === finding.endLine;
    const asQuoted = lines.map(({ text }) => text).join("\n") === finding.evidence;
    return {
      anchor: { path: finding.path, line: readNumber(last), side, ...start },
      span: { oldPath: file?.previousPath ?? finding.path, first: isRange ? first : last, last },
      replaceable: side === "RIGHT" && whole && asQuoted,
    };
  }
  return undefined;
}

function listPositions(
  hunk: FileDiff["hunks"][number],
): { position: LinePosition; text: string }[] {
  let [nextOld, nextNew] = [hunk.oldStart, hunk.newStart];
  return hunk.lines.map(({ kind, oldLine, newLine, text }) => {
    const position = { kind, oldLine: oldLine ?? nextOld, newLine: newLine ?? nextNew };
    if (oldLine !== null) nextOld = oldLine + 1;
    if (newLine !== null) nextNew = newLine + 1;
    return { position, text };
  });
}
