import type { FileDiff, ReviewState, StageResult } from "@revtrace/core";
import { sumOrUnknown, type Unit, type UnitResult, usageOfCalls } from "@revtrace/core/internal";
import { indexPatchDigests } from "../change/patch-digests.ts";
import type { FileMaterial } from "../units/material.ts";
import { createInputHasher, type FileRecord, toMovable } from "./file-record.ts";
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
  return state.unitResults.flatMap((result) => {
    const unit = state.units[result.index];
    const verified = result.findings.every((finding) => finding.verdict === "verified");
    if (!unit || failed.has(unit.index) || !verified) return [];
    return { unit, result, stages: stagesByUnit.get(unit.index) ?? [] };
  });
}

/**
 * A record for each file of which every part was finished, and again for each reused file that this
 * run has added to. `remembered` holds the records from before the run.
 */
export function buildFileRecords(
  state: ReviewState,
  finished: readonly FinishedUnit[],
  materials: ReadonlyMap<string, FileMaterial>,
  remembered: ReadonlyMap<string, FileRecord>,
): FileRecord[] {
  const getPatchDigest = indexPatchDigests(state);
  const inputsFor = createInputHasher(state, getPatchDigest);
  const allParts = Map.groupBy(
    state.units.flatMap((unit) => unit.parts),
    (part) => part.path,
  );
  const whollyRead = new Set(
    state.coverage.filter((f) => f.coverage !== "failed").map((f) => f.path),
  );
  const filesIn = (parts: Unit["parts"] = []): FileDiff[] =>
    [...new Set(parts.map(({ path }) => path))].flatMap((path) => materials.get(path)?.file ?? []);
  const pairs = finished.flatMap(({ unit, result }) =>
    findPartners(
      result,
      { own: filesIn(unit.parts), excerpted: filesIn(unit.excerpts) },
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
  const findings = Map.groupBy(
    finished.flatMap(({ result }) => result.findings),
    ({ path }) => path,
  );
  const neighbours = findNeighbours(
    [...materials.values()].map(({ shown }) => shown),
    remembered,
  );
  const learntAbout = (
    file: FileDiff,
  ): Pick<FileRecord, "partners" | "neighbours" | "findings"> => {
    const others = new Set((partners.get(file.path) ?? []).map(([, other]) => other));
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
    if (!material || !whollyRead.has(path) || parts.length !== allParts.get(path)?.length)
      return [];
    const results = parts.map(({ result }) => result);
    const sumShares = (amount: keyof FileRecord["spent"]): number | null =>
      sumOrUnknown(parts.map((part) => partShare(part, amount)));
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
      spent: {
        inputTokens: sumShares("inputTokens"),
        outputTokens: sumShares("outputTokens"),
        costUsd: sumShares("costUsd"),
      },
    };
  });
  return [...extended, ...reviewed];
}

/** By its share of the unit's lines. */
function partShare(
  { unit, stages, part }: FinishedUnit & { part: Unit["parts"][number] },
  amount: keyof FileRecord["spent"],
): number | null {
  const total = usageOfCalls(stages.flatMap((stage) => stage.calls))[amount];
  if (total === null) return null;
  const countPartLines = ({ from, to }: Unit["parts"][number]): number => to - from + 1;
  const share =
    (total * countPartLines(part)) /
    unit.parts.reduce((sum, each) => sum + countPartLines(each), 0);
  return amount === "costUsd" ? share : Math.round(share);
}
