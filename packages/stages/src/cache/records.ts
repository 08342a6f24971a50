import {
  type ReviewState,
  type StageResult,
  sumOrUnknown,
  type Unit,
  type UnitResult,
  usageOfCalls,
} from "@revtrace/core";
import type { FileMaterial } from "../units/material.ts";
import { type FileRecord, inputsOf, patchDigestsOf, toMovable } from "./file-record.ts";
import { partnersIn } from "./partners.ts";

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
  return state.unitResults.flatMap((result) => {
    const unit = state.units[result.index];
    const verified = result.findings.every((finding) => finding.verdict === "verified");
    if (!unit || failed.has(unit.index) || !verified) return [];
    return { unit, result, stages: stagesByUnit.get(unit.index) ?? [] };
  });
}

/** A record for each file of which every part was finished. */
export function fileRecordsOf(
  state: ReviewState,
  finished: readonly FinishedUnit[],
  materials: ReadonlyMap<string, FileMaterial>,
): FileRecord[] {
  const patchOf = patchDigestsOf(state);
  const inputsFor = inputsOf(state, patchOf);
  const allParts = Map.groupBy(
    state.units.flatMap((unit) => unit.parts),
    (part) => part.path,
  );
  const whollyRead = new Set(
    state.coverage.filter((f) => f.coverage !== "failed").map((f) => f.path),
  );
  const pairs = finished.flatMap(({ unit, result }) =>
    partnersIn(
      result,
      unit.parts.flatMap(({ path }) => materials.get(path)?.file ?? []),
      state.files,
    ),
  );
  const partners = Map.groupBy(
    [...pairs, ...pairs.map(([a, b]) => [b, a] as const)],
    ([path]) => path,
  );
  const byPath = Map.groupBy(
    finished.flatMap((one) => one.unit.parts.map((part) => ({ ...one, part }))),
    ({ part }) => part.path,
  );

  return [...byPath].flatMap(([path, parts]) => {
    const material = materials.get(path);
    if (!material || !whollyRead.has(path) || parts.length !== allParts.get(path)?.length)
      return [];
    const results = parts.map(({ result }) => result);
    const others = new Set((partners.get(path) ?? []).map(([, other]) => other));
    const shareOf = (amount: keyof FileRecord["spent"]): number | null =>
      sumOrUnknown(parts.map((part) => partShare(part, amount)));
    return {
      version: 1 as const,
      path,
      patch: patchOf(path),
      inputs: inputsFor(material),
      // There is no telling which of a unit's files a lookup was for.
      toolUses: parts
        .flatMap(({ stages }) => stages.flatMap((s) => s.toolUses ?? []))
        .map(({ output: _, ...use }) => use),
      partners: [...others].map((other) => ({ path: other, patch: patchOf(other) })),
      precedents: [...new Set(results.flatMap(({ precedents = [] }) => precedents))],
      tier: results[0]?.tier ?? "miss",
      summaries: results.map((result) => result.summary),
      findings: results
        .flatMap((result) => result.findings)
        .filter((finding) => finding.path === path)
        .map((finding) => toMovable(finding, material.file)),
      spent: {
        inputTokens: shareOf("inputTokens"),
        outputTokens: shareOf("outputTokens"),
        costUsd: shareOf("costUsd"),
      },
    };
  });
}

/** By its share of the unit's lines. */
function partShare(
  { unit, stages, part }: FinishedUnit & { part: Unit["parts"][number] },
  amount: keyof FileRecord["spent"],
): number | null {
  const total = usageOfCalls(stages.flatMap((stage) => stage.calls))[amount];
  if (total === null) return null;
  const sizeOf = ({ from, to }: Unit["parts"][number]): number => to - from + 1;
  const share = (total * sizeOf(part)) / unit.parts.reduce((sum, each) => sum + sizeOf(each), 0);
  return amount === "costUsd" ? share : Math.round(share);
}
