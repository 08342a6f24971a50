import type { ReviewState } from "@revtrace/core";
import type { ResultRecord } from "@revtrace/etrace-cache";
import { maskSecrets } from "@revtrace/secrets";
import { patchDigestsOf } from "../../change/patch-digests.ts";
import type { Cache } from "../../reuse/cache.ts";
import { type FileRecord, readFileRecords, recordKeyOf } from "../../reuse/file-record.ts";
import { comparableChangeOf } from "../../reuse/hints.ts";
import { fileRecordsOf, finishedUnits } from "../../reuse/records.ts";
import { summariesOf, summaryKeyOf } from "../../reuse/summaries.ts";
import { type FileMaterial, materialOf } from "../../units/material.ts";
import type { StageBody } from "../run.ts";
import { requireModels } from "../run.ts";
import { toComparisonRecords } from "./compare.ts";

/** The only stage that writes to the cache, and only what was fully reviewed and verified. */
export const rememberStage: StageBody<ReviewState> = async (state, { services, run }) => {
  const { cache } = run;
  if (!cache) return {};
  const materials = materialOf(state, services.rules, requireModels(run).limits);
  const finished = finishedUnits(state, run.journal.results);
  const records =
    finished.length > 0
      ? fileRecordsOf(
          state,
          finished,
          materials,
          await readFileRecords([...materials.keys()], patchDigestsOf(state), cache),
        )
      : [];
  await cache.store.putResults([
    ...records.map((record) => resultOf(record, materials, cache)),
    ...joinedSummaryOf(state, cache),
    ...toComparisonRecords(state, cache),
  ]);
  for (const { unit, result, stages } of finished) {
    const change = comparableChangeOf(unit, state, materials, cache);
    // A hint would outlive the dismissals that its verifier was shown.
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

function resultOf(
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
    key: recordKeyOf(record.patch, cache),
    repository: cache.repository,
    paths: [...new Set(paths)],
    value: record,
  };
}

function joinedSummaryOf(state: ReviewState, cache: Cache): ResultRecord[] {
  if (state.joinedSummary === undefined) return [];
  const key = summaryKeyOf(summariesOf(state), cache);
  return [
    { key, repository: cache.repository, paths: [], value: maskSecrets(state.joinedSummary) },
  ];
}
