import {
  CheckResult,
  type Diagnostic,
  type FileDiff,
  type Phrase,
  type ReviewState,
} from "@revtrace/core";
import {
  compareSeverity,
  errorMessage,
  type Failure,
  listLines,
  ProblemError,
  phrase,
  setting,
} from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { filesInScope } from "../../change/classify.ts";
import { compareWithBase } from "../../findings/checks/against-base.ts";
import {
  type CheckComparison,
  describeOldFaults,
  type Fault,
} from "../../findings/checks/compare.ts";
import { reportBroken } from "../../findings/checks/findings.ts";
import { placeDiagnostics } from "../../findings/place.ts";
import { withoutLensNames } from "../../lenses/lenses.ts";
import type { StageBody } from "../run.ts";

type Span = Pick<Diagnostic, "path" | "line" | "endLine">;

export function noChecksFor(files: string): Phrase {
  return phrase`${setting.runChecks} found no linter or tests for ${files}. Name a command under \`checks\` in revtrace.yaml, or leave the ${setting.noun} out.`;
}

export const runChecksStage: StageBody<ReviewState> = async (state, { services, run, fail }) => {
  const { checks, rules } = services;
  const files = filesInScope(state);
  if (!checks || files.length === 0) return {};
  const failed = (message: Phrase): Failure[] => [fail(new ProblemError(message))];
  const onChangedLines = changedLineFilter(files);
  let results: CheckResult[];
  let comparisons: Map<string, CheckComparison>;
  try {
    results = CheckResult.array().parse(await checks.run(files, run.signal));
    // What is on a changed line is a finding already, and an old warning is not worth a run.
    const needsBase = ({ file, diagnostic }: Fault): boolean =>
      !diagnostic ||
      (compareSeverity(diagnostic.severity, "high") <= 0 &&
        onChangedLines({ ...diagnostic, path: file ?? "" }).length === 0);
    comparisons = await compareWithBase(checks, results, needsBase, files, run.signal);
  } catch (error) {
    return { failures: failed(`The checks could not run: ${errorMessage(error)}`) };
  }
  if (results.length === 0 && checks.limitedToPaths) {
    return { warnings: ["No check ran, since none has a changed file among its `paths`."] };
  }
  if (results.length === 0) return { failures: failed(noChecksFor("the changed files")) };

  const failing = results.filter(({ failures }) => failures.trim() !== "");
  const conclusive = results.filter((one) => listGaps(one, comparisons.get(one.name)).length === 0);
  return {
    toolsRun: withoutLensNames(
      conclusive.map(({ name }) => name),
      rules,
    ),
    analyzerFindings: results.flatMap(({ name, diagnostics }) => [
      ...placeDiagnostics(diagnostics.flatMap(onChangedLines).map(maskDiagnostic), files, name),
      ...reportBroken(name, comparisons.get(name)?.broken ?? [], files),
    ]),
    checkFailures: failing.map(({ name, failures }) => ({ name, text: maskSecrets(failures) })),
    warnings: failing.flatMap(({ name }) => describeFailing(name, comparisons.get(name))),
    failures: results.flatMap((result) =>
      listGaps(result, comparisons.get(result.name)).flatMap(failed),
    ),
  };
};

function describeFailing(name: string, comparison: CheckComparison | undefined): string[] {
  if (!comparison) return [`The check ${name} fails; the run_checks artifact has its output.`];
  if (comparison.doubts.length > 0) return [];
  return describeOldFaults(name, [...comparison.old, ...comparison.altered], "the change");
}

/** Why the check leaves the review partial. */
function listGaps({ name, outcome, problem }: CheckResult, comparison?: CheckComparison): string[] {
  // Tests that the change keeps from loading are a finding, and no fault of the setup.
  if (outcome === "incomplete" && !comparison?.broken.length) {
    return [`The check ${name} did not finish. ${problem ?? ""}`.trim()];
  }
  return (comparison?.doubts ?? []).map(
    (doubt) => `The check ${name} fails, and the change may be the cause. ${doubt}`,
  );
}

/** Keeps a diagnostic that touches an added line, narrowed to the first such line if it spans others. */
function changedLineFilter(files: readonly FileDiff[]): <T extends Span>(diagnostic: T) => T[] {
  const listAdded = (file: FileDiff): number[] =>
    listLines(file).flatMap(({ kind, newLine }) => (kind === "added" ? (newLine ?? []) : []));
  const addedLines = new Map(files.map((file) => [file.path, listAdded(file)]));
  return (diagnostic) => {
    const { path, line, endLine } = diagnostic;
    const within = (addedLines.get(path) ?? []).filter(
      (added) => added >= line && added <= endLine,
    );
    const [first] = within;
    if (first === undefined) return [];
    if (within.length === endLine - line + 1) return [diagnostic];
    return [{ ...diagnostic, line: first, endLine: first, suggestion: null }];
  };
}

function maskDiagnostic(diagnostic: Diagnostic): Diagnostic {
  const { path, title, explanation, suggestion } = diagnostic;
  const holdsSecret = suggestion !== null && maskSecrets(suggestion, { path }) !== suggestion;
  return {
    ...diagnostic,
    title: maskSecrets(title),
    explanation: maskSecrets(explanation),
    suggestion: holdsSecret ? null : suggestion,
  };
}
