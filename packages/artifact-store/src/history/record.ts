import { hash } from "node:crypto";
import { basename, join, sep } from "node:path";
import { Finding, FollowUp, Report, Usage } from "@revtrace/core";
import { z } from "zod";
import { REPORT_FILE, STAGES_FOLDER, TIMING_FILE } from "../layout.ts";
import { RunManifest, RunTiming, readManifest, readReport } from "../run-files.ts";
import { readStored, stampFile, type Warn } from "../stored-file.ts";
import { FixRecord, readFixes, stampFixes } from "./fixes.ts";
import { sumStages } from "./stage-usage.ts";

const Outcome = z.object({
  ...Report.pick({ status: true, passed: true, model: true, usage: true }).shape,
  ...Report.pick({ etrace: true, saved: true }).partial().shape,
  latencyMs: RunTiming.shape.latencyMs,
  stages: z.array(Report.shape.stages.element.omit({ cachedTokens: true, costUsd: true })),
  findings: z.array(
    Finding.pick({ id: true, path: true, pattern: true, verdict: true }).extend({
      otherPlaces: z.array(Finding.pick({ id: true })).optional(),
    }),
  ),
  earlier: z.array(FollowUp.omit({ reason: true })).optional(),
  dismissed: z
    .array(
      z.object({
        id: z.string(),
        pattern: z.string(),
        dismissal: z.object({ id: z.string(), from: z.string().optional() }),
      }),
    )
    .optional(),
  gone: RunManifest.shape.gone,
  /** Differs when the change has other files, or other counts of changed lines. */
  change: z.string().optional(),
  fixes: z.array(FixRecord).optional(),
});

/** What the history needs to know about one run. PostgreSQL keeps these, so a new field is optional. */
export const RunRecord = z.object({
  runId: z.string(),
  label: z.string(),
  startedAt: RunManifest.shape.startedAt,
  /** Null until the run has finished. */
  outcome: Outcome.nullable(),
  /** Of a run that has not finished. */
  usageSoFar: Usage.optional(),
});
export type RunRecord = z.infer<typeof RunRecord>;

/** The finished runs that a team keeps outside the state folder. */
export interface SharedRuns {
  /** Newest first. */
  ids(): Promise<string[]>;
  records(ids: readonly string[]): Promise<RunRecord[]>;
  remove(ids: readonly string[]): Promise<void>;
}

export type FinishedRecord = RunRecord & { outcome: z.infer<typeof Outcome> };

export function isFinished(record: RunRecord): record is FinishedRecord {
  return record.outcome !== null;
}

/** Changes when a run's report or one of its fixes appears, changes or goes, and until then with its stages. */
export function readStamp(folder: string): string {
  const report = stampFile(`${folder}${sep}${REPORT_FILE}`);
  if (report !== undefined) return report + stampFixes(folder);
  return `unfinished ${stampFile(join(folder, STAGES_FOLDER))}`;
}

/** Skipped files don't count, so that dismissing one finding doesn't make the others ignored. */
function fingerprintChange({ files }: Report): string {
  const read = files.filter(({ coverage }) => coverage !== "skipped");
  const sizes = read.map(({ path, additions, deletions }) => [path, additions, deletions]);
  return hash("sha256", JSON.stringify(sizes)).slice(0, 12);
}

/** Throws an `InputError` when the folder can't be read as a run. */
export function readRecord(folder: string, warn: Warn): RunRecord {
  const { label, startedAt, gone } = readManifest(folder);
  const report = readReport(folder, warn);
  const latencyMs = readStored(join(folder, TIMING_FILE), RunTiming).value?.latencyMs ?? null;
  const outcome = report
    ? Outcome.parse({
        ...report,
        latencyMs,
        gone,
        change: fingerprintChange(report),
        fixes: readFixes(folder),
      })
    : null;
  const record = { runId: basename(folder), label, startedAt, outcome };
  return outcome ? record : { ...record, usageSoFar: sumStages(folder) };
}
