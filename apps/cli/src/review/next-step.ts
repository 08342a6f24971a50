import type { Report } from "@revtrace/core";
import { formatCommand, shellQuote } from "@revtrace/engine/internal";
import type { NextStep } from "@revtrace/report";
import type { StateFlags } from "../engine.ts";
import { FLAG_NAMES } from "../flag-names.ts";

/** The one command that is most likely to help, if the run was stored for it to read. */
export function chooseNextStep(report: Report, flags: StateFlags): NextStep[] {
  const { runId, status, findings, subject, model, usage } = report;
  const step = (words: string, purpose: string): NextStep[] => [
    { command: formatCommand(words, flags, FLAG_NAMES), purpose },
  ];
  if (report.artifactPath === null) return [];
  const own = findings.filter(
    ({ origin, verdict }) => origin === "introduced" && verdict === "verified",
  );
  if (status === "reviewer_failed" && usage.calls > 0 && !report.readers?.length) {
    return step("doctor", "checks the set-up, given the same flags for the model");
  }
  if (status !== "success" && usage.calls > 0 && own.length === 0) {
    return step(`show ${runId} --timeline`, "shows where it stopped");
  }
  if (own.length > 0 && model && subject?.kind === "repository") {
    return step(`fix ${runId} --apply`, "fixes what it can");
  }
  const first = own[0] ?? findings[0];
  if (first) return step(`show ${shellQuote(first.id)}`, "shows a finding in full");
  return status === "success" ? step(`show ${runId} --verbose`, "shows what was read") : [];
}
