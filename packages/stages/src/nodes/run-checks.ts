import {
  CheckResult,
  type Diagnostic,
  type FileDiff,
  messageOf,
  type ReviewState,
} from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";
import { filesInScope } from "../change/classify.ts";
import { placeDiagnostics } from "../findings/place.ts";
import type { StageBody } from "../run.ts";
import { failureOf } from "./failure.ts";

const KEY = { stage: "run_checks", unit: null, round: 0 };

export function noChecksFor(files: string): string {
  return `--run-checks found no linter or tests for ${files}. Name a command under \`checks\` in revtrace.yaml, or leave the flag out.`;
}

export const runChecksStage: StageBody<ReviewState> = async (state, { run }) => {
  const files = filesInScope(state);
  if (!run.checks || files.length === 0) return {};
  const failed = (message: string): ReviewState["failures"] => [
    failureOf(new Error(message), KEY, run),
  ];
  let results: CheckResult[];
  try {
    results = CheckResult.array().parse(await run.checks.run(files, run.signal));
  } catch (error) {
    return { failures: failed(`The checks could not run: ${messageOf(error)}`) };
  }
  if (results.length === 0) return { failures: failed(noChecksFor("the changed files")) };

  const onChangedLines = changedLineFilter(files);
  const failing = results.filter(({ failures }) => failures.trim() !== "");
  return {
    analyzerFindings: results.flatMap(({ name, diagnostics }) =>
      placeDiagnostics(diagnostics.flatMap(onChangedLines).map(masked), files, name),
    ),
    checkFailures: failing.map(({ name, failures }) => ({ name, text: maskSecrets(failures) })),
    warnings: failing.map(
      ({ name }) => `The check ${name} fails; the run_checks artifact has its output.`,
    ),
    failures: results
      .filter(({ outcome }) => outcome === "incomplete")
      .flatMap(({ name, problem }) =>
        failed(`The check ${name} did not finish. ${problem ?? ""}`.trim()),
      ),
  };
};

/** Keeps a diagnostic that touches an added line, narrowed to the first such line if it spans others. */
function changedLineFilter(files: readonly FileDiff[]): (diagnostic: Diagnostic) => Diagnostic[] {
  const addedLines = new Map(
    files.map(({ path, hunks }) => [
      path,
      hunks.flatMap(({ lines }) =>
        lines.flatMap((l) => (l.kind === "added" ? (l.newLine ?? []) : [])),
      ),
    ]),
  );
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

function masked(diagnostic: Diagnostic): Diagnostic {
  const { path, title, explanation, suggestion } = diagnostic;
  const holdsSecret = suggestion !== null && maskSecrets(suggestion, { path }) !== suggestion;
  return {
    ...diagnostic,
    title: maskSecrets(title),
    explanation: maskSecrets(explanation),
    suggestion: holdsSecret ? null : suggestion,
  };
}
