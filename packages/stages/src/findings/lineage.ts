import type { DiffLine, FileDiff, Finding, Hunk } from "@revtrace/core";
import { pointsAt } from "@revtrace/core/internal";
import { isMasked } from "@revtrace/secrets";
import { z } from "zod";
import { findFamilyOrExtension } from "../change/moves/names.ts";
import { normalise } from "../change/quote.ts";
import { memoized } from "../shared/memoized.ts";

/** What the change did to the lines of a finding. */
export const Lineage = z.discriminatedUnion("kind", [
  /** Added where nothing was deleted. */
  z.object({ kind: z.literal("new") }),
  z.object({ kind: z.literal("edited") }),
  /** `unguarded`: its hunk changes what runs before it, or shrinks and so may have lost a guard. */
  z.object({ kind: z.literal("unchanged"), unguarded: z.boolean() }),
  /**
   * `intact`: from another hunk, with as many lines leading up to it as before. Within one hunk the
   * new order may itself be the bug, and a line that was left behind may have been a guard.
   */
  z.object({ kind: z.literal("moved"), from: z.string(), intact: z.boolean() }),
]);
export type Lineage = z.infer<typeof Lineage>;

/** Two neighbouring lines that were both added, or both deleted. */
interface Pair {
  key: string;
  lines: DiffLine[];
  /** How many lines of its paragraph were added, or deleted, right above it. */
  lead: number;
}

interface Source extends Pair {
  path: string;
  hunk: Hunk;
}

/** Two lines that are shorter than this together, such as closing braces, match by chance. */
const SHORTEST_MOVE = 24;

const byPath = memoized((files: readonly FileDiff[]) => Map.groupBy(files, ({ path }) => path));
const deletedPairs = memoized(indexDeletedPairs);
/** A new file is one hunk, however many findings it has. */
const movesAmong = memoized((files: readonly FileDiff[]) =>
  memoized((file: FileDiff) => memoized((hunk: Hunk) => movesIn(file.path, hunk, files))),
);

export function traceLineage(finding: Finding, files: readonly FileDiff[]): Lineage {
  const covers = (line: DiffLine): boolean => pointsAt(finding, line);
  const [file] = byPath(files).get(finding.path) ?? [];
  const hunk = file?.hunks.find(
    ({ newStart, lines }) => newStart + lines.length > finding.line && lines.some(covers),
  );
  if (finding.side === "old" || !file || !hunk) return { kind: "edited" };

  const countKind = (kind: DiffLine["kind"]): number =>
    hunk.lines.reduce((count, line) => count + Number(line.kind === kind), 0);
  const added = hunk.lines.filter(
    (line) => covers(line) && line.kind === "added" && line.text.trim(),
  );
  if (added.length === 0) {
    const above = hunk.lines.slice(0, hunk.lines.findLastIndex(covers));
    const followsEdit = above.some(({ kind, text }) => kind !== "context" && text.trim() !== "");
    return {
      kind: "unchanged",
      unguarded: followsEdit || countKind("deleted") > countKind("added"),
    };
  }
  const moves = movesAmong(files)(file)(hunk);
  const move = added.every((line) => moves.has(line)) && added[0] && moves.get(added[0]);
  return move || { kind: countKind("deleted") > 0 ? "edited" : "new" };
}

function movesIn(path: string, hunk: Hunk, files: readonly FileDiff[]): Map<DiffLine, Lineage> {
  const moves = new Map<DiffLine, Lineage>();
  for (const { key, lines, lead } of listLinePairs(path, hunk, "added")) {
    const source = deletedPairs(files).get(key);
    if (!source) continue;
    const intact = source.hunk !== hunk && lead >= source.lead;
    for (const line of lines) moves.set(line, { kind: "moved", from: source.path, intact });
  }
  return moves;
}

/**
 * The verifier decides whether a defect is old, except on newly added lines. If it gave no answer,
 * the diff decides.
 */
export function decideOrigin(lineage: Lineage, introduced: boolean | null): Finding["origin"] {
  const wasThere =
    (lineage.kind === "moved" && lineage.intact) ||
    (lineage.kind === "unchanged" && !lineage.unguarded);
  const isOld = lineage.kind !== "new" && (introduced === null ? wasThere : !introduced);
  return isOld ? "pre_existing" : "introduced";
}

function indexDeletedPairs(files: readonly FileDiff[]): Map<string, Source> {
  const sources = files.flatMap(({ path, hunks }) =>
    hunks.flatMap((hunk) =>
      listLinePairs(path, hunk, "deleted").map((pair) => ({ ...pair, path, hunk })),
    ),
  );
  return new Map(sources.map((source) => [source.key, source]));
}

/**
 * Code moves only within a language: an example in a README never ran. Masked lines are left out,
 * since their secrets may differ.
 */
function listLinePairs(path: string, hunk: Hunk, kind: DiffLine["kind"]): Pair[] {
  const language = findFamilyOrExtension(path);
  let paragraph = 0;
  const lines = hunk.lines.flatMap((line) => {
    const isBlank = line.text.trim() === "";
    paragraph = isBlank || line.kind !== kind ? 0 : paragraph + 1;
    return isBlank ? [] : { line, lead: paragraph - 1 };
  });
  return lines.flatMap(({ line, lead }, at) => {
    const next = lines[at + 1]?.line;
    if (line.kind !== kind || next?.kind !== kind) return [];
    const code = `${normalise(line.text)}\n${normalise(next.text)}`;
    return code.length < SHORTEST_MOVE || isMasked(code)
      ? []
      : { key: `${language}\n${code}`, lines: [line, next], lead };
  });
}
