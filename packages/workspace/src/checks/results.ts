import { resolve } from "node:path";
import type { CheckResult, Diagnostic } from "@revtrace/core";
import { compareSeverity, errorMessage } from "@revtrace/core/internal";
import { pathWithin } from "../path-within.ts";
import {
  type Check,
  IncompleteCheckError,
  type Remark,
  type TestFailure,
  type Verdict,
} from "./check.ts";
import {
  cutBetweenWords,
  digestFailure,
  hideLocalPaths,
  type LocalPaths,
  toStableText,
} from "./stable-text.ts";

const MAX_TITLE_CHARS = 120;
const MAX_EXPLANATION_CHARS = 1000;

export interface ResultContext extends LocalPaths {
  root: string;
  /** Every regular file of the revision. */
  paths: ReadonlySet<string>;
  /** Why a failure may come from running in a copy. */
  findDoubt(output: string): string | undefined;
}

type FailedTest = NonNullable<CheckResult["failedTests"]>[number];

export function toCheckResult(check: Check, verdict: Verdict, setting: ResultContext): CheckResult {
  const { remarks = [], failures, stoppedEarly } = verdict;
  const { root, paths } = setting;
  const diagnostics: Diagnostic[] = [];
  const unplaced: string[] = [];
  const failedTests = [...(verdict.failedTests ?? [])];
  for (const remark of remarks) {
    const path = remark.path && pathWithin(root, resolve(root, check.folder, remark.path));
    if (path && paths.has(path) && remark.line) {
      diagnostics.push(toDiagnostic(remark, { path, line: remark.line }, setting));
    } else {
      const place = [remark.path, remark.line].filter(Boolean).join(":");
      const output = [place, remark.rule, remark.message].filter(Boolean).join(": ");
      unplaced.push(output);
      // An error with no line is compared with the base as a test is.
      if (compareSeverity(remark.severity, "high") <= 0) {
        failedTests.push({ file: remark.path, name: remark.rule ?? "error", output });
      }
    }
  }
  const text = toStableText(failures ?? unplaced.join("\n"), setting);
  return {
    name: check.name,
    outcome: remarks.length > 0 || failures !== undefined ? "failed" : "passed",
    problem: null,
    diagnostics,
    failures: text || (failures === undefined ? "" : "It failed, and printed no reason."),
    ...((text !== "" || failedTests.length > 0) && {
      failedTests: failedTests.map((test) => describeFailedTest(test, check, setting)),
    }),
    ...(stoppedEarly && { stoppedEarly }),
  };
}

export function incompleteResult(
  check: Check,
  error: unknown,
  setting: ResultContext,
): CheckResult {
  const problem = hideLocalPaths(errorMessage(error), setting).replace(/\s+/g, " ");
  return {
    ...toCheckResult(check, error instanceof IncompleteCheckError ? error.verdict : {}, setting),
    outcome: "incomplete",
    problem: cutBetweenWords(problem, MAX_EXPLANATION_CHARS),
  };
}

function describeFailedTest(
  test: TestFailure,
  { folder }: Check,
  setting: ResultContext,
): FailedTest {
  const { file, name, output } = test;
  const path = file && pathWithin(setting.root, resolve(setting.root, folder, file));
  const doubt = setting.findDoubt(output);
  return {
    file: path && setting.paths.has(path) ? path : file ? hideLocalPaths(file, setting) : null,
    name: hideLocalPaths(name, setting),
    output: toStableText(output, setting),
    // Without names, a count may be all that tells of one more failure.
    digest: digestFailure(output, setting, name === ""),
    ...(doubt && { doubt }),
  };
}

function toDiagnostic(
  { endLine, rule, message, severity, category }: Remark,
  { path, line }: Pick<Diagnostic, "path" | "line">,
  places: LocalPaths,
): Diagnostic {
  const text = hideLocalPaths(message, places).trim();
  const explanation = cutBetweenWords(text, MAX_EXPLANATION_CHARS);
  const words = rule?.replace(/([a-z])([A-Z])/g, "$1_$2").match(/[a-z\d]+/gi) ?? ["check"];
  return {
    path,
    line,
    endLine: Math.max(endLine ?? line, line),
    side: "new",
    severity,
    category,
    title: cutBetweenWords(text.split("\n", 1)[0] || (rule ?? "Unnamed problem"), MAX_TITLE_CHARS),
    explanation: rule ? `${explanation} (${cutBetweenWords(rule, MAX_TITLE_CHARS)})` : explanation,
    suggestion: null,
    pattern: words.join("_").toLowerCase().slice(0, MAX_TITLE_CHARS),
  };
}
