import { Report, Status, Usage } from "@revtrace/core";
import { z } from "zod";
import type { RunRecord } from "./record.ts";

/** The fields that come from the report are null for an unfinished run. */
export const RunSummary = z.object({
  runId: z.string(),
  label: z.string(),
  startedAt: z.iso.datetime(),
  status: z.enum([...Status.options, "running", "waiting", "interrupted"]),
  passed: z.boolean().nullable(),
  model: Report.shape.model,
  findings: z.int().nullable(),
  /** Also null for a resumed run. */
  latencyMs: z.number().nullable(),
  usage: Usage.nullable(),
});
export type RunSummary = z.infer<typeof RunSummary>;

export const RunList = z.object({
  schemaVersion: z.literal(1),
  /** How many runs there are, listed or not. */
  total: z.int(),
  /** Newest first. */
  runs: z.array(RunSummary),
});
export type RunList = z.infer<typeof RunList>;

export function summarizeRun(
  record: RunRecord,
  describeUnfinished: (runId: string) => RunSummary["status"],
): RunSummary {
  const { runId, label, startedAt, outcome } = record;
  return {
    runId,
    label,
    startedAt: new Date(startedAt).toISOString(),
    status: outcome?.status ?? describeUnfinished(runId),
    passed: outcome?.passed ?? null,
    model: outcome?.model ?? null,
    findings: outcome?.findings.length ?? null,
    latencyMs: outcome?.latencyMs ?? null,
    usage: outcome?.usage ?? null,
  };
}
