import type { FileDiff, LineEdit, Scratch } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { failureOf } from "../nodes/failure.ts";
import { noChecksFor } from "../nodes/run-checks.ts";
import type { Run, StageBody } from "../run.ts";
import { shortList } from "../wording.ts";
import type { CheckSummary, FixState, Trial, Workbench } from "./state.ts";

function modifiedFile(path: string): FileDiff {
  const unknown = { previousPath: null, oldMode: null, newMode: null, additions: 0, deletions: 0 };
  return { ...unknown, path, change: "modified", binary: false, hunks: [] };
}

/** Undefined when no checks were asked for. */
async function runChecks(
  scratch: Scratch,
  edits: readonly LineEdit[],
  about: readonly { path: string }[],
  { signal }: Run,
): Promise<CheckSummary[] | undefined> {
  const files = [...new Set(about.map(({ path }) => path))].map(modifiedFile);
  const results = await (await scratch.draft(edits)).checks?.run(files, signal);
  return results?.map(({ name, outcome, problem, failures, diagnostics }) => ({
    name,
    outcome,
    problem: problem && maskSecrets(problem),
    failures: maskSecrets(failures),
    marks: diagnostics.map(({ path, pattern }) => `${pattern} in ${path}`),
  }));
}

/** The checks run in a copy here too, so that only the edits differ. */
export function baselineStage({ scratch }: Workbench): StageBody<FixState> {
  return async ({ groups }, { run }) => {
    const baseline = groups.length > 0 ? await runChecks(scratch, [], groups.flat(), run) : [];
    return { baseline: baseline ?? [] };
  };
}

export function checkStage({ scratch }: Workbench): StageBody<Trial> {
  return async ({ edits, baseline, unit }, { run }) => {
    const checks = await runChecks(scratch, edits, edits, run);
    if (!checks) return {};
    if (checks.length === 0) {
      const paths = shortList([...new Set(edits.map(({ path }) => path))]);
      const key = { stage: "check", unit: unit.index, round: 0 };
      return { failures: [failureOf(new Error(noChecksFor(paths)), key, run)] };
    }
    return { checks, objection: compareChecks(baseline, checks) };
  };
}

/** The objection to the edits, if any. Throws when a check gives no answer either way. */
export function compareChecks(
  before: readonly CheckSummary[],
  after: readonly CheckSummary[],
): string | null {
  const pairs = after.map((now) => ({ now, was: before.find(({ name }) => name === now.name) }));
  const failing = pairs.filter(({ now }) => now.outcome === "failed");
  for (const { now, was } of failing) {
    if (was?.outcome === "passed" || (was?.outcome === "failed" && now.failures && !was.failures)) {
      return `breaks the check ${now.name}, which passed before.`;
    }
    if (was?.outcome !== "failed") continue;
    const added = newMarks(was.marks, now.marks);
    if (added.length > 0) return `makes the check ${now.name} report ${shortList(added)}.`;
  }
  for (const { now, was } of pairs.filter((pair) => pair.now.outcome !== "passed")) {
    if (now.outcome === "failed" && was?.outcome === "failed") continue;
    const problem = now.problem ?? (was ?? before.find((it) => it.problem))?.problem ?? "";
    throw new Error(`The check ${now.name} did not finish. ${problem}`.trim());
  }
  return null;
}

export function stillFailingWarnings(checks: readonly CheckSummary[]): string[] {
  return checks
    .filter(({ failures }) => failures !== "")
    .map(
      ({ name }) =>
        `The check ${name} fails with and without the fixes, so it can't show whether they break anything. It ran in a copy, which lacks .git and ignored files such as build output.`,
    );
}

function newMarks(before: readonly string[], after: readonly string[]): string[] {
  const known = Map.groupBy(before, (mark) => mark);
  return [...new Set(after.filter((mark) => known.get(mark)?.pop() === undefined))];
}

/** A test suite that one file's fix mends must stay mended when others join it. */
export function raisedBaseline(
  baseline: readonly CheckSummary[],
  kept: readonly Trial[],
): CheckSummary[] {
  const passing = kept.flatMap(({ checks }) => checks.filter((it) => it.outcome === "passed"));
  return baseline.map((check) =>
    check.marks.length === 0 ? (passing.find(({ name }) => name === check.name) ?? check) : check,
  );
}
