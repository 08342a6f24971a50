import type { ReviewState } from "@revtrace/core";
import type { ResultRecord } from "@revtrace/etrace-cache";
import { maskSecrets } from "@revtrace/secrets";
import { indexPatchDigests } from "../../change/patch-digests.ts";
import type { Cache } from "../../reuse/cache.ts";
import { type FileRecord, readFileRecords, toRecordKey } from "../../reuse/file-record.ts";
import { toComparableChange } from "../../reuse/hints.ts";
import { buildFileRecords, finishedUnits } from "../../reuse/records.ts";
import { collectSummaries, toSummaryKey } from "../../reuse/summaries.ts";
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
  const records =
    finished.length > 0
      ? buildFileRecords(
          state,
          finished,
          materials,
          await readFileRecords([...materials.keys()], indexPatchDigests(state), cache),
        )
      : [];
  await cache.store.putResults([
    ...records.map((record) => toResultRecord(record, materials, cache)),
    ...toSummaryRecords(state, cache),
    ...toComparisonRecords(state, cache),
  ]);
  for (const { unit, result, stages } of finished) {
    const change = toComparableChange(unit, state, materials, cache);
    // A review that dismissals influenced is not stored as a hint, since they may be undone later.
    if (typeof change === "string" || result.precedents?.length) continue;
    const excerpted = new Set(unit.excerpts?.map(({ path }) => path));
    const filesInspected = [
      ...stages.flatMap((stage) => (stage.toolUses ?? []).flatMap((use) => use.paths)),
      ...excerpted,
    ];
    const review = {
      ...result,
      findings: result.findings.filter(({ path }) => !excerpted.has(path)),
    };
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
  return {
    key: toRecordKey(record.patch, cache),
    repository: cache.repository,
    paths: [...new Set(paths)],
    value: record,
  };
}

function toSummaryRecords(state: ReviewState, cache: Cache): ResultRecord[] {
  if (state.joinedSummary === undefined) return [];
  const key = toSummaryKey(collectSummaries(state), cache);
  return [
    { key, repository: cache.repository, paths: [], value: maskSecrets(state.joinedSummary) },
  ];
}
