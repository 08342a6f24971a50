import type { DiffLine, FileDiff, Finding, Hunk } from "@revtrace/core";
import { z } from "zod";
import { normalise } from "./quote.ts";

/** What the change did to the lines of a finding. */
export const Lineage = z.discriminatedUnion("kind", [
  /** Added where nothing was deleted. */
  z.object({ kind: z.literal("new") }),
  z.object({ kind: z.literal("edited") }),
  /** `unguarded`: the hunk takes more lines out than it puts in, so one of them may have been a guard. */
  z.object({ kind: z.literal("unchanged"), unguarded: z.boolean() }),
  /** `far`: from another hunk. Within one, the new order may itself be the bug. */
  z.object({ kind: z.literal("moved"), from: z.string(), far: z.boolean() }),
]);
export type Lineage = z.infer<typeof Lineage>;

interface Source {
  path: string;
  hunk: Hunk;
}

/** Two lines that are shorter than this together, such as closing braces, match by chance. */
const SHORTEST_MOVE = 24;

const deletedPairs = new WeakMap<readonly FileDiff[], Map<string, Source>>();

export function lineageOf(finding: Finding, files: readonly FileDiff[]): Lineage {
  const covers = ({ newLine }: DiffLine): boolean =>
    newLine !== null && newLine >= finding.line && newLine <= finding.endLine;
  const file = files.find(({ path }) => path === finding.path);
  const hunk = file?.hunks.find(({ lines }) => lines.some(covers));
  if (finding.side === "old" || !hunk) return { kind: "edited" };

  const countOf = (kind: DiffLine["kind"]): number =>
    hunk.lines.filter((l) => l.kind === kind).length;
  const added = hunk.lines.filter(
    (line) => covers(line) && line.kind === "added" && line.text.trim(),
  );
  if (added.length === 0)
    return { kind: "unchanged", unguarded: countOf("deleted") > countOf("added") };

  const sources = new Map<DiffLine, Source>();
  for (const { key, lines } of pairsOf(hunk, "added")) {
    const source = deletedPairsOf(files).get(key);
    if (source) for (const line of lines) sources.set(line, source);
  }
  const source = added.every((line) => sources.has(line)) && added[0] && sources.get(added[0]);
  if (source) return { kind: "moved", from: source.path, far: source.hunk !== hunk };
  return { kind: countOf("deleted") > 0 ? "edited" : "new" };
}

/** The verifier's word decides, within what the diff allows. Without it, the diff alone does. */
export function originOf(lineage: Lineage, introduced: boolean | null): Finding["origin"] {
  const wasThere =
    (lineage.kind === "moved" && lineage.far) ||
    (lineage.kind === "unchanged" && !lineage.unguarded);
  const isOld = lineage.kind !== "new" && (introduced === null ? wasThere : !introduced);
  return isOld ? "pre_existing" : "introduced";
}

function deletedPairsOf(files: readonly FileDiff[]): Map<string, Source> {
  const pairs =
    deletedPairs.get(files) ??
    new Map(
      files.flatMap(({ path, hunks }) =>
        hunks.flatMap((hunk) =>
          pairsOf(hunk, "deleted").map(({ key }) => [key, { path, hunk }] as const),
        ),
      ),
    );
  deletedPairs.set(files, pairs);
  return pairs;
}

/** Each two neighbouring lines of one kind. Masked lines are left out: their secrets may differ. */
function pairsOf(hunk: Hunk, kind: DiffLine["kind"]): { key: string; lines: DiffLine[] }[] {
  const lines = hunk.lines.filter((line) => line.text.trim() !== "");
  return lines.flatMap((line, at) => {
    const next = lines[at + 1];
    if (line.kind !== kind || next?.kind !== kind) return [];
    const key = `${normalise(line.text)}\n${normalise(next.text)}`;
    return key.length < SHORTEST_MOVE || key.includes("[REDACTED")
      ? []
      : { key, lines: [line, next] };
  });
}
