import {
  type FixOutcome,
  type FixReport,
  listPlaces,
  type Place,
  type StageSummary,
} from "@revtrace/core";
import { formatCount, formatList, usageOfCalls } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { collectWarnings, nameModel } from "../review/nodes/report.ts";
import type { ActiveRun } from "../review/run.ts";
import { summariseStages } from "../runtime/logs/stage-table.ts";
import { stillFailingWarnings } from "./checks.ts";
import { REVIEW_PREFIX } from "./judge.ts";
import { type FixState, isKept, type Settled, type Trial } from "./state.ts";

const STAGES = ["group", "check_before", "edit", "parse", "check", "review", "confirm"];
const NOT_TRIED: FixOutcome = { outcome: "left", reason: "It was not tried.", editedBy: null };
const WORDS = {
  resolved: "resolved",
  partly_resolved: "partly resolved",
  reverted: "reverted",
  left: "left for a person",
};

/** A finding may be listed twice here. The caller keeps the later entry. */
function settledBy({ settled, attempts, objection }: Trial): Settled[] {
  if (objection === null) return settled;
  const subject = attempts.length > 1 ? "The edit for this file's findings" : "The edit";
  const reverted = { outcome: "reverted", reason: `${subject} ${objection}` } as const;
  return settled.concat(
    attempts.map(({ finding: { id }, editedBy }) => ({ id, editedBy, ...reverted })),
  );
}

/** A finding is resolved only when all of its places are. The reason names those that are not. */
function joinOutcomes(places: readonly (Place & FixOutcome)[]): FixOutcome {
  const [first = NOT_TRIED] = places;
  if (places.length === 1) return first;
  const editors = places.flatMap(({ editedBy }) => editedBy ?? []);
  const editedBy = editors.includes("model") ? "model" : (editors[0] ?? null);
  const unresolved = places.filter(({ outcome }) => outcome !== "resolved");
  if (unresolved.length === 0)
    return { ...first, editedBy, reason: `At all ${places.length} places. ${first.reason}` };
  const has = (wanted: FixOutcome["outcome"]): boolean =>
    places.some(({ outcome }) => outcome === wanted);
  const unmended = has("reverted") ? "reverted" : "left";
  const reasons = [...Map.groupBy(unresolved, ({ reason }) => reason)].map(
    ([reason, alike]) =>
      `At ${formatList(alike.map(({ path, line }) => `${path}:${line}`))}: ${reason}`,
  );
  const outcome = has("resolved") || has("partly_resolved") ? "partly_resolved" : unmended;
  return { outcome, reason: reasons.join(" "), editedBy };
}

export function decideFixOutcomes(
  state: FixState,
): Pick<FixReport, "status" | "passed" | "findings"> {
  const settled = new Map(
    [...state.settled, ...state.trials.flatMap(settledBy)].map((it) => [it.id, it]),
  );
  const findings = state.findings.map((finding) => {
    const { id, path, line, severity, title } = finding;
    const places = listPlaces(finding).map((place) => ({
      ...place,
      ...(settled.get(place.id) ?? NOT_TRIED),
    }));
    const { outcome, reason, editedBy } = joinOutcomes(places);
    return { id, path, line, severity, title, outcome, reason: maskSecrets(reason), editedBy };
  });
  const complete = state.failures.length === 0;
  return {
    status: complete ? "success" : "partial",
    passed: complete && findings.every(({ outcome }) => outcome === "resolved"),
    findings,
  };
}

export function buildFixReport(state: FixState, run: ActiveRun): FixReport {
  const { runId, path, results } = run.runLog;
  const { status, passed, findings } = decideFixOutcomes(state);

  return {
    schemaVersion: 1,
    runId,
    artifactPath: path,
    status,
    passed,
    headline: writeFixHeadline(findings),
    reasons: [...new Set(state.failures.map(({ message }) => message))],
    warnings: collectWarnings([...state.warnings, ...stillFailingWarnings(state.checks)], run),
    model: nameModel(run),
    findings,
    edits: state.trials.filter(isKept).flatMap(({ edits }) => edits),
    checks: state.checks.map(({ name }) => name),
    stages: summariseFixStages(run),
    usage: usageOfCalls(results.flatMap(({ calls }) => calls)),
  };
}

function writeFixHeadline(findings: FixReport["findings"]): string {
  if (findings.length === 0) return "There are no verified findings to fix.";
  const tallies = Object.entries(WORDS).flatMap(([outcome, words]) => {
    const { length } = findings.filter((finding) => finding.outcome === outcome);
    return length > 0 ? `${length} ${words}` : [];
  });
  return `${formatCount(findings.length, "finding")}: ${tallies.join(", ")}.`;
}

function summariseFixStages({ runLog }: ActiveRun): StageSummary[] {
  const results = runLog.results.map((result) =>
    result.stage.startsWith(REVIEW_PREFIX) ? { ...result, stage: "review" } : result,
  );
  return summariseStages(results).sort((a, b) => STAGES.indexOf(a.name) - STAGES.indexOf(b.name));
}
