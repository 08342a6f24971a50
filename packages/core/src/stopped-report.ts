import type { Report } from "./report.ts";

/** The report of a run that stopped before it could read the change. */
export function stoppedReport(status: "input_error" | "reviewer_failed", reason: string): Report {
  const nothing = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
  return {
    schemaVersion: 1,
    runId: "",
    artifactPath: null,
    status,
    passed: false,
    headline: "Nothing was reviewed.",
    reasons: [reason],
    warnings: [],
    summary: "",
    model: null,
    findings: [],
    discarded: { rejected: 0, ungrounded: 0 },
    files: [],
    stages: [],
    usage: { calls: 0, cachedTokens: 0, ...nothing },
    etrace: { reused: 0, skeleton: 0, pattern: 0, adapt: 0, miss: 0 },
    saved: nothing,
  };
}
