import type { ReviewState } from "@revtrace/core";
import type { ResultRecord } from "@revtrace/etrace-cache";
import { maskSecrets } from "@revtrace/secrets";
import type { Cache } from "../../reuse/cache.ts";
import { toResult } from "../../reuse/cache.ts";
import type { FileRecord } from "../../reuse/file-record.ts";
import { toComparableChange } from "../../reuse/hints.ts";
import { buildFileRecords, finishedUnits, usedFallback } from "../../reuse/records.ts";
import { collectSummaries } from "../../reuse/summaries.ts";
import { type FileMaterial, gatherMaterials } from "../../units/material.ts";
import type { StageBody } from "../run.ts";
import { requireModels } from "../run.ts";
import { toComparisonRecords } from "./compare.ts";

/** The only stage that writes to the cache, and only what was fully reviewed and verified. */
export const rememberStage: StageBody<ReviewState> = async (state, { services, run }) => {
  const { cache } = run;
  if (!cache) return {};
  const materials = gatherMaterials(state, services.rules, requireModels(run).limits);
  const finished = finishedUnits(state, run.runLog.results);
  const records = await buildFileRecords(state, finished, materials, cache);
  const summary = state.joinedSummary && maskSecrets(state.joinedSummary);
  const ofWhole = [
    ...(summary === undefined
      ? []
      : [toResult(cache, "summary", collectSummaries(state), summary)]),
    ...toComparisonRecords(state, cache),
  ];
  const isOwn = !run.runLog.results.some((result) => result.unit === null && usedFallback(result));
  await cache.store.putResults([
    ...records.map((record) => toResultRecord(record, materials, cache)),
    ...(isOwn ? ofWhole : []),
  ]);
  // A hint is offered to any model, in CI too, and the agent may be reviewing its own work.
  if (run.relay) return {};
  for (const { unit, result, stages } of finished) {
    const change = toComparableChange(unit, state, materials, cache);
    // A review that dismissals influenced is not stored as a hint, since they may be undone later.
    if (typeof change === "string" || result.precedents?.length) continue;
    const excerpted = new Set(unit.excerpts?.map(({ path }) => path));
    const filesInspected = [
      ...stages.flatMap((stage) => (stage.toolUses ?? []).flatMap((use) => use.paths)),
      ...excerpted,
    ];
    const findings = result.findings.filter(({ path }) => !excerpted.has(path));
    const review = { ...result, findings };
    await cache.store.store({ ...change, review, tier: result.tier, filesInspected });
  }
  return {};
};

function toResultRecord(
  record: FileRecord,
  materials: Map<string, FileMaterial>,
  cache: Cache,
): ResultRecord {
  const paths = [
    record.path,
    ...(materials.get(record.path)?.snippets ?? []).map((snippet) => snippet.path),
    ...record.toolUses.flatMap((use) => use.paths),
    ...record.partners.map((partner) => partner.path),
  ];
  return { ...toResult(cache, "file", record.patch, record), paths: [...new Set(paths)] };
}
