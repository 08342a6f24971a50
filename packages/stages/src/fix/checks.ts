import type { LineEdit, Scratch } from "@revtrace/core";
import { fileDiff, formatList, ProblemError } from "@revtrace/core/internal";
import {
  type CheckSummary,
  compareCheck,
  describeOldFaults,
  FAILS_DIFFERENTLY,
  isWholeSuite,
  nameFault,
  pairFaults,
  summariseCheck,
} from "../findings/checks/compare.ts";
import { noChecksFor } from "../review/nodes/run-checks.ts";
import type { ActiveRun, StageBody } from "../review/run.ts";
import type { FixState, FixTools, Trial } from "./state.ts";

/** Undefined when no checks were asked for. */
async function runChecks(
  scratch: Scratch,
  edits: readonly LineEdit[],
  about: readonly { path: string }[],
  { signal, masker }: ActiveRun,
): Promise<CheckSummary[] | undefined> {
  const files = [...new Set(about.map(({ path }) => path))].map((path) => fileDiff(path));
  const results = await (await scratch.draft(edits)).checks?.run(files, signal);
  return masker.maskDeep(results?.map(summariseCheck));
}

/** The checks run in a copy here too, so that only the edits differ. */
export function baselineStage({ scratch }: FixTools): StageBody<FixState> {
  return async ({ groups }, { run }) => {
    const baseline = groups.length > 0 ? await runChecks(scratch, [], groups.flat(), run) : [];
    return { baseline: baseline ?? [] };
  };
}

export function checkStage({ scratch }: FixTools): StageBody<Trial> {
  return async ({ edits, baseline }, { run, fail }) => {
    const checks = await runChecks(scratch, edits, edits, run);
    if (!checks) return {};
    if (checks.length === 0) {
      const paths = formatList([...new Set(edits.map(({ path }) => path))]);
      return { failures: [fail(new ProblemError(noChecksFor(paths)))] };
    }
    return { checks, objection: findObjection(baseline, checks, edits) };
  };
}

/** The objection to the edits, if any. Throws when a check gives no answer either way. */
export function findObjection(
  before: readonly CheckSummary[],
  after: readonly CheckSummary[],
  edits: readonly { path: string }[],
): string | null {
  const files = edits.map(({ path }) => fileDiff(path));
  let gap: string | undefined;
  for (const now of after.filter(({ outcome }) => outcome !== "passed")) {
    const was = before.find(({ name }) => name === now.name);
    const { broken = [], doubts = [] } = was ? compareCheck(was, now, files) : {};
    const named = broken.filter((fault) => !isWholeSuite(fault));
    const names = formatList([...new Set(named.map(nameFault))]);
    if (was?.outcome === "passed" && (now.outcome === "failed" || broken.length > 0)) {
      return `breaks the check ${now.name}, which passed before${names && `: ${names}`}.`;
    }
    if (named.length > 0) return `makes the check ${now.name} report ${names}.`;
    if (broken.length > 0 || doubts.includes(FAILS_DIFFERENTLY)) {
      return `makes the check ${now.name}, which failed before, fail in another way.`;
    }
    if (!was || now.outcome === "incomplete") {
      const problem = now.problem ?? before.find((it) => it.problem)?.problem ?? "";
      gap ??= `The check ${now.name} did not finish. ${problem}`.trim();
    } else if (doubts.length > 0) {
      gap ??= `The check ${now.name} fails, and the edit may be the cause. ${doubts.join(" ")}`;
    }
  }
  if (gap) throw new Error(gap);
  return null;
}

export function stillFailingWarnings(checks: readonly CheckSummary[]): string[] {
  return checks.flatMap(({ name, faults }) => describeOldFaults(name, faults, "the fixes"));
}

/**
 * The baseline without the failures that the kept edits mend, so that joining edits can't bring one
 * back.
 */
export function raisedBaseline(
  baseline: readonly CheckSummary[],
  kept: readonly Trial[],
): CheckSummary[] {
  const tried = kept.flatMap(({ checks }) => checks);
  return baseline.map((check) => {
    const runs = tried.filter(({ name }) => name === check.name);
    // A linter reads only the edited files, so its silence on the others says nothing.
    if (check.faults.some(({ diagnostic }) => diagnostic)) return check;
    const passing = runs.find(({ outcome }) => outcome === "passed");
    if (passing) return passing;
    const stillFailing = runs.map(({ faults }) => pairFaults(faults, check.faults, []));
    const faults = check.faults.filter(
      (it) => it.name === "" || stillFailing.every((pairs) => pairs.has(it)),
    );
    return { ...check, faults };
  });
}
