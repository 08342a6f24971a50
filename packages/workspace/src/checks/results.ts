import { resolve } from "node:path";
import { type CheckResult, type Diagnostic, messageOf } from "@revtrace/core";
import { pathWithin } from "../path-within.ts";
import { type Check, Incomplete, type Remark, type Verdict } from "./check.ts";
import { clip, type Places, stableText, withoutPlaces } from "./stable-text.ts";

const MAX_TITLE_CHARS = 120;
const MAX_EXPLANATION_CHARS = 1000;

export interface Setting extends Places {
  root: string;
  /** Every regular file of the revision. */
  paths: ReadonlySet<string>;
}

export function resultOf(check: Check, verdict: Verdict, setting: Setting): CheckResult {
  const { remarks = [], failures } = verdict;
  const { root, paths } = setting;
  const diagnostics: Diagnostic[] = [];
  const unplaced: string[] = [];
  for (const remark of remarks) {
    const path = remark.path && pathWithin(root, resolve(root, check.folder, remark.path));
    if (path && paths.has(path) && remark.line) {
      diagnostics.push(diagnosticOf(remark, { path, line: remark.line }, setting));
    } else {
      const place = [remark.path, remark.line].filter(Boolean).join(":");
      unplaced.push([place, remark.rule, remark.message].filter(Boolean).join(": "));
    }
  }
  const text = stableText(failures ?? unplaced.join("\n"), setting);
  return {
    name: check.name,
    outcome: remarks.length > 0 || failures !== undefined ? "failed" : "passed",
    problem: null,
    diagnostics,
    failures: text || (failures === undefined ? "" : "It failed, and printed no reason."),
  };
}

export function incompleteResult({ name }: Check, error: unknown, places: Places): CheckResult {
  const problem = withoutPlaces(messageOf(error), places).replace(/\s+/g, " ");
  return {
    name,
    outcome: "incomplete",
    problem: clip(problem, MAX_EXPLANATION_CHARS),
    diagnostics: [],
    failures: error instanceof Incomplete ? stableText(error.failures, places) : "",
  };
}

function diagnosticOf(
  { endLine, rule, message, severity, category }: Remark,
  { path, line }: Pick<Diagnostic, "path" | "line">,
  places: Places,
): Diagnostic {
  const text = withoutPlaces(message, places).trim();
  const explanation = clip(text, MAX_EXPLANATION_CHARS);
  const words = rule?.replace(/([a-z])([A-Z])/g, "$1_$2").match(/[a-z\d]+/gi) ?? ["check"];
  return {
    path,
    line,
    endLine: Math.max(endLine ?? line, line),
    side: "new",
    severity,
    category,
    title: clip(text.split("\n", 1)[0] || (rule ?? "Unnamed problem"), MAX_TITLE_CHARS),
    explanation: rule ? `${explanation} (${clip(rule, MAX_TITLE_CHARS)})` : explanation,
    suggestion: null,
    pattern: words.join("_").toLowerCase().slice(0, MAX_TITLE_CHARS),
  };
}
