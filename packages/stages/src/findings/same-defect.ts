import type { Finding } from "@revtrace/core";
import { cutAfter, fence } from "@revtrace/core/internal";
import { maskOutputs } from "../change/notebook/outputs.ts";
import { makeVisible, quotePath } from "../change/render-diff.ts";
import { hashJson } from "../shared/digest.ts";

/** What is known of a finding that came first. A dismissal keeps no explanation. */
export type KnownDefect = Pick<Finding, "title" | "pattern" | "category"> & {
  explanation?: string;
};

/** A finding on the lines of a known one, which may be that defect in other words. */
export interface Comparison {
  known: KnownDefect;
  finding: Finding;
}

/** Whether the two are one defect; null if nobody can tell. */
export type Compare = (comparison: Comparison) => boolean | null;

/** The verifier's answers, by `comparisonKey`. Null where it could not tell. */
export type ComparisonAnswers = Readonly<Record<string, boolean | null>>;

/** Comment markers keep only the start of a long title. */
const TITLE_CHARS = 150;
const LONGEST_TEXT = 600;

export function hasSameTitle(a: Pick<Finding, "title">, b: Pick<Finding, "title">): boolean {
  return a.title.slice(0, TITLE_CHARS) === b.title.slice(0, TITLE_CHARS);
}

/** A tool gives one defect the same pattern each time, but all that a change breaks shares one. */
export function defectKind({ pattern, title }: Pick<Finding, "pattern" | "title">): string {
  return pattern === "failing_test" || pattern === "error_outside_change" ? title : pattern;
}

export function comparisonKey(comparison: Comparison): string {
  return hashJson(renderComparison(comparison));
}

/** It has no line numbers, so an answer still holds when the code moves. */
export function renderComparison({ known, finding }: Comparison): string {
  const describe = ({ title, pattern, category, explanation = "" }: KnownDefect): string =>
    makeVisible(
      cutAfter(`(${category}, ${pattern}) ${title}. ${explanation}`, LONGEST_TEXT),
    ).trim();
  const code = cutAfter(maskOutputs(finding.path, finding.evidence), LONGEST_TEXT).split("\n");
  const lines = [
    `In ${quotePath(finding.path)}`,
    ...code.map((line) => `Code: ${makeVisible(line)}`),
    `A: ${describe(known)}`,
    `B: ${describe(finding)}`,
  ];
  return fence("text", lines.join("\n"));
}
