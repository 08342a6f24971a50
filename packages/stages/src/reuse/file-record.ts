import { Defect, type FileDiff, Finding, Report, type ReviewState, ToolUse } from "@revtrace/core";
import { listLines, UnitResult } from "@revtrace/core/internal";
import { z } from "zod";
import { hashWording } from "../change/intent.ts";
import { type GetPatchDigest, hashPatch, indexPatchDigests } from "../change/patch-digests.ts";
import { hashTies } from "../context/ties.ts";
import { placeFinding } from "../findings/place.ts";
import { hashJson } from "../shared/digest.ts";
import { memoized } from "../shared/memoized.ts";
import type { FileMaterial } from "../units/material.ts";
import type { Cache } from "./cache.ts";
import { readResults } from "./cache.ts";

/** Digests of what a file's reviewers were told beside its patch. */
export const Inputs = z.object({
  description: z.string(),
  context: z.string(),
  rules: z.string(),
  analysis: z.string(),
  ties: z.string(),
});
export type Inputs = z.infer<typeof Inputs>;

const MovableFinding = z.object({
  ...Defect.shape,
  ...Finding.pick({ side: true, source: true, origin: true, cause: true }).shape,
  /** Its first and last line, counted through the file's diff; null in a file with no lines. */
  span: z.tuple([z.int(), z.int()]).nullable(),
});
type MovableFinding = z.infer<typeof MovableFinding>;

/** The finished review of one file's patch, with all that it rested on. */
export const FileRecord = z.object({
  version: z.literal(1),
  path: z.string(),
  patch: z.string(),
  inputs: Inputs,
  toolUses: z.array(ToolUse.omit({ output: true })),
  /** The files that share a finding with it: it is reused only together with them. */
  partners: z.array(z.object({ path: z.string(), patch: z.string() })),
  /** The files with which it shared names or literals, as they were when it was last beside them. */
  neighbours: z
    .array(z.object({ path: z.string(), patch: z.string(), terms: z.array(z.string()) }))
    .default([]),
  precedents: UnitResult.shape.precedents,
  tier: UnitResult.shape.tier,
  summaries: z.array(z.string()),
  findings: z.array(MovableFinding),
  /** Its share of what its units took. */
  spent: Report.shape.saved,
});
export type FileRecord = z.infer<typeof FileRecord>;

/** By path, the remembered review of each file's present patch, whatever else it rested on. */
export async function readFileRecords(
  paths: readonly string[],
  getPatchDigest: GetPatchDigest,
  cache: Cache | undefined,
): Promise<Map<string, FileRecord>> {
  const records = await readResults(cache, "file", paths.map(getPatchDigest), FileRecord);
  return new Map(paths.flatMap((path, at) => (records[at] ? [[path, records[at]]] : [])));
}

/**
 * Hashes what a file's review depends on. Line numbers are left out, so that a rebase that only
 * moves code changes nothing.
 */
export function createInputHasher(state: ReviewState): (material: FileMaterial) => Inputs {
  const ties = hashTies(state.ties, indexPatchDigests(state));
  const description = hashWording(state);
  const checks = hashJson(state.checkFailures);
  return ({ file, shown, snippets, rules, notes, analyzerFindings }) => ({
    description,
    context: hashJson([
      ...snippets.map(({ path, text }) => [path, text]),
      ...(shown === file ? [] : [hashPatch(shown)]),
    ]),
    rules: hashJson(rules),
    analysis: hashJson([checks, notes, analyzerFindings.map(({ id, title }) => [id, title])]),
    ties: ties.get(file.path) ?? "",
  });
}

const listLineNumbers = memoized((file: FileDiff) => {
  const lines = listLines(file);
  return { new: lines.map((line) => line.newLine), old: lines.map((line) => line.oldLine) };
});

export function toMovable(finding: Finding, file: FileDiff): MovableFinding {
  const numbers = listLineNumbers(file)[finding.side];
  const span = [numbers.indexOf(finding.line), numbers.indexOf(finding.endLine)];
  return MovableFinding.parse({ ...finding, span: span.includes(-1) ? null : span });
}

export function fromMovable(movable: MovableFinding, file: FileDiff): Finding {
  const { span, side, source, origin, ...defect } = movable;
  const numbers = listLineNumbers(file)[side];
  const [line = 1, endLine = line] = (span ?? []).map((at) => numbers[at] ?? undefined);
  const location = { path: file.path, side, line, endLine };
  return { ...placeFinding(file, location, defect, { source, verdict: "verified" }), origin };
}
