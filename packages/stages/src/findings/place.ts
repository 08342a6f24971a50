import {
  type Defect,
  type Diagnostic,
  type DiffLine,
  type FileDiff,
  Finding,
  type Location,
} from "@revtrace/core";
import { numberOn } from "@revtrace/core/internal";
import { normalise } from "../change/quote.ts";
import { hashJson } from "../shared/digest.ts";
import { memoized } from "../shared/memoized.ts";
import { decideOrigin, traceLineage } from "./lineage.ts";

const EXCERPT_MARGIN = 2;
const ID_LENGTH = 12;

interface IndexedLine {
  line: DiffLine;
  hunkLines: readonly DiffLine[];
  position: number;
  /** How many lines before it, on the same side of the file's diff, have the same code. */
  twin: number;
}

type SideIndex = Map<number, IndexedLine>;
const indexSides = memoized((file: FileDiff) => ({
  new: indexSide(file, "new"),
  old: indexSide(file, "old"),
}));

/** Makes a finding of a defect, with its evidence and its id taken from the whole file's diff. */
export function placeFinding(
  file: FileDiff | undefined,
  location: Location,
  defect: Defect,
  standing: Pick<Finding, "source" | "verdict">,
): Finding {
  const { path, line, endLine, side } = location;
  const index = file && indexSides(file)[side];
  const covered = Array.from({ length: endLine - line + 1 }, (_, at) => index?.get(line + at));
  const lines = covered.filter((indexed) => indexed !== undefined);
  const codes = lines.map((indexed) => normalise(indexed.line.text));
  return Finding.parse({
    ...defect,
    ...location,
    ...standing,
    id: hashJson([path, defect.category, side, codes, lines[0]?.twin ?? 0]).slice(0, ID_LENGTH),
    evidence: lines.map((indexed) => indexed.line.text).join("\n"),
    origin: "introduced",
    excerpt: cutExcerpt(lines),
  });
}

function cutExcerpt(lines: readonly IndexedLine[]): DiffLine[] {
  const first = lines[0];
  const last = lines.findLast(({ hunkLines }) => hunkLines === first?.hunkLines);
  if (!first || !last) return [];
  const from = Math.max(first.position - EXCERPT_MARGIN, 0);
  return first.hunkLines.slice(from, last.position + EXCERPT_MARGIN + 1);
}

function indexSide(file: FileDiff, side: Location["side"]): SideIndex {
  const index: SideIndex = new Map();
  const seen = new Map<string, number>();
  for (const { lines: hunkLines } of file.hunks) {
    hunkLines.forEach((line, position) => {
      const number = numberOn(side, line);
      if (number === null) return;
      const code = normalise(line.text);
      const twin = seen.get(code) ?? 0;
      seen.set(code, twin + 1);
      index.set(number, { line, hunkLines, position, twin });
    });
  }
  return index;
}

/** The findings that diagnostics make. One in code that was only moved is pre-existing. */
export function placeDiagnostics(
  diagnostics: readonly Diagnostic[],
  files: readonly FileDiff[],
  source: string,
): Finding[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return diagnostics.map((diagnostic) => {
    const standing = { source, verdict: "verified" } as const;
    const finding = placeFinding(byPath.get(diagnostic.path), diagnostic, diagnostic, standing);
    const lineage = traceLineage(finding, files);
    return lineage.kind === "moved" ? { ...finding, origin: decideOrigin(lineage, null) } : finding;
  });
}
