import type { FileDiff, ReviewState, StageResult } from "@revtrace/core";
import {
  type Part,
  type Spent,
  sumSpent,
  type Unit,
  type UnitResult,
  usageOfCalls,
} from "@revtrace/core/internal";
import { pathsWith } from "../change/classify.ts";
import { indexPatchDigests } from "../change/patch-digests.ts";
import { linkBothWays } from "../context/ties.ts";
import type { FileMaterial } from "../units/material.ts";
import type { Cache } from "./cache.ts";
import { createInputHasher, type FileRecord, readFileRecords, toMovable } from "./file-record.ts";
import { findNeighbours, toStoredNeighbours } from "./neighbours.ts";
import { findPartners } from "./partners.ts";

/** A unit that was read in full, with a verdict on every claim. */
export interface FinishedUnit {
  unit: Unit;
  result: UnitResult;
  stages: StageResult[];
}

export function finishedUnits(state: ReviewState, results: readonly StageResult[]): FinishedUnit[] {
  // A review without its context, its rules or its checks is not the one that was asked for.
  if (state.failures.some((failure) => failure.unit === null)) return [];
  const failed = new Set(state.failures.map((failure) => failure.unit));
  const stagesByUnit = Map.groupBy(results, (result) => result.unit);
  const units = new Map(state.units.map((unit) => [unit.index, unit]));
  return state.unitResults.flatMap((result) => {
    const unit = units.get(result.index);
    const verified = result.findings.every((finding) => finding.verdict === "verified");
    if (!unit || failed.has(unit.index) || !verified) return [];
    // What a half inherits rests on the lookups of the whole, whose cost is no saving.
    const before = (unit.splitFrom ?? []).flatMap((index) => stagesByUnit.get(index) ?? []);
    const own = stagesByUnit.get(unit.index) ?? [];
    if ([...before, ...own].some(usedFallback)) return [];
    return { unit, result, stages: [...before.map((stage) => ({ ...stage, calls: [] })), ...own] };
  });
}

/** The cache's keys name the run's own models, so another's work must not go under them. */
export function usedFallback({ calls }: StageResult): boolean {
  return calls.some(({ model, reply }) => model?.fallback && reply);
}

/**
 * A record for each file of which every part was finished, and again for each reused file that this
 * run has added to.
 */
export async function buildFileRecords(
  state: ReviewState,
  finished: readonly FinishedUnit[],
  materials: ReadonlyMap<string, FileMaterial>,
  cache: Cache,
): Promise<FileRecord[]> {
  if (finished.length === 0) return [];
  const getPatchDigest = indexPatchDigests(state);
  const remembered = await readFileRecords([...materials.keys()], getPatchDigest, cache);
  const inputsFor = createInputHasher(state);
  const allParts = Map.groupBy(
    state.units.flatMap((unit) => unit.parts),
    (part) => part.path,
  );
  const failed = pathsWith("failed", state.coverage);
  const filesIn = (parts: Unit["parts"] = []): FileDiff[] =>
    [...new Set(parts.map(({ path }) => path))].flatMap((path) => materials.get(path)?.file ?? []);
  const pairs = finished.flatMap(({ unit, result }) => {
    const files = { own: filesIn(unit.parts), excerpted: filesIn(unit.excerpts) };
    return findPartners(result, files, state.files);
  });
  const partners = linkBothWays(pairs);
  const byPath = Map.groupBy(
    finished.flatMap((one) => one.unit.parts.map((part) => ({ ...one, part }))),
    ({ part }) => part.path,
  );
  const findings = Map.groupBy(
    finished.flatMap(({ result }) => result.findings),
    ({ path }) => path,
  );
  const neighbours = findNeighbours(materials, remembered);
  const learntAbout = (
    file: FileDiff,
  ): Pick<FileRecord, "partners" | "neighbours" | "findings"> => {
    const others = partners.get(file.path) ?? [];
    return {
      partners: [...others].map((other) => ({ path: other, patch: getPatchDigest(other) })),
      neighbours: toStoredNeighbours(file.path, neighbours, getPatchDigest),
      findings: (findings.get(file.path) ?? []).map((finding) => toMovable(finding, file)),
    };
  };

  const extended = state.reused.flatMap(({ path }) => {
    const [record, file] = [remembered.get(path), materials.get(path)?.file];
    if (!record || !file) return [];
    const learnt = learntAbout(file);
    if (learnt.partners.length === 0 && !learnt.neighbours.some((n) => byPath.has(n.path)))
      return [];
    return {
      ...record,
      neighbours: learnt.neighbours,
      partners: [
        ...new Map([...record.partners, ...learnt.partners].map((p) => [p.path, p])).values(),
      ],
      findings: [...record.findings, ...learnt.findings],
    };
  });
  const reviewed = [...byPath].flatMap(([path, parts]) => {
    const material = materials.get(path);
    if (!material || failed.has(path) || parts.length !== allParts.get(path)?.length) return [];
    const results = parts.map(({ result }) => result);

    return {
      version: 1 as const,
      path,
      patch: getPatchDigest(path),
      inputs: inputsFor(material),
      // There is no telling which of a unit's files a lookup was for.
      toolUses: parts
        .flatMap(({ stages }) => stages.flatMap((s) => s.toolUses ?? []))
        .map(({ output: _, ...use }) => use),
      ...learntAbout(material.file),
      precedents: [...new Set(results.flatMap(({ precedents = [] }) => precedents))],
      tier: results[0]?.tier ?? "miss",
      summaries: results.map((result) => result.summary),
      spent: sumSpent(parts.map(partShare)),
    };
  });
  return [...extended, ...reviewed];
}

/** By its share of the unit's lines. */
function partShare({ unit, stages, part }: FinishedUnit & { part: Part }): Spent {
  // What a lost reply may have cost is no saving.
  const calls = stages.flatMap((stage) => stage.calls).map(({ lost: _, ...call }) => call);
  const usage = usageOfCalls(calls);
  const countLines = ({ from, to }: Part): number => to - from + 1;
  const all = unit.parts.reduce((sum, each) => sum + countLines(each), 0);
  const share = (total: number): number => (total * countLines(part)) / all;
  return {
    inputTokens: usage.inputTokens && Math.round(share(usage.inputTokens)),
    outputTokens: usage.outputTokens && Math.round(share(usage.outputTokens)),
    costUsd: usage.costUsd && share(usage.costUsd),
  };
}
