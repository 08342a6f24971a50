import { statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { Finding, Report } from "@revtrace/core";
import { z } from "zod";
import { REPORT_FILE, TIMING_FILE } from "../layout.ts";
import { RunTiming, readManifest, readReport } from "../run-files.ts";
import { readStored, type Warn } from "../stored-file.ts";

const Outcome = z.object({
  ...Report.pick({ status: true, passed: true, model: true, usage: true }).shape,
  latencyMs: RunTiming.shape.latencyMs,
  stages: z.array(Report.shape.stages.element.omit({ cachedTokens: true, costUsd: true })),
  findings: z.array(Finding.pick({ id: true, path: true, pattern: true, verdict: true })),
});

/** What the history needs to know about one run. */
export const RunRecord = z.object({
  runId: z.string(),
  label: z.string(),
  startedAt: z.number(),
  /** Null until the run has finished. */
  outcome: Outcome.nullable(),
});
export type RunRecord = z.infer<typeof RunRecord>;

export type FinishedRecord = RunRecord & { outcome: z.infer<typeof Outcome> };

export function isFinished(record: RunRecord): record is FinishedRecord {
  return record.outcome !== null;
}

/** Changes when a run's report appears, changes or goes. */
export function stampOf(folder: string): string {
  try {
    const { size, mtimeMs } = statSync(`${folder}${sep}${REPORT_FILE}`);
    return `${size}@${mtimeMs}`;
  } catch {
    return "unfinished";
  }
}

/** Throws an `InputError` when the folder can't be read as a run. */
export function readRecord(folder: string, warn: Warn): RunRecord {
  const { label, startedAt } = readManifest(folder);
  const report = readReport(folder, warn);
  const latencyMs = readStored(join(folder, TIMING_FILE), RunTiming).value?.latencyMs ?? null;
  const outcome = report ? Outcome.parse({ ...report, latencyMs }) : null;
  return { runId: basename(folder), label, startedAt, outcome };
}
