import type { Finding } from "@revtrace/core";
import { cutAfter, fence } from "@revtrace/core/internal";
import { maskOutputs } from "../change/notebook/outputs.ts";
import { makeVisible, quotePath } from "../change/render-diff.ts";
import { hashJson } from "../shared/digest.ts";

/** What is known of a finding that came first. A dismissal keeps no explanation. */
export type KnownDefect = Pick<Finding, "title" | "pattern" | "category" | "cause"> & {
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

/** Whether the verifier took the two for one defect; undefined if it didn't judge them together. */
export function compareCauses(
  { cause: a }: KnownDefect,
  { cause: b }: KnownDefect,
): boolean | undefined {
  if (!a || !b) return undefined;
  if (a.id === b.id) return true;
  return a.batch !== undefined && a.batch === b.batch ? false : undefined;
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
  const lines = [
    ...quote(finding, LONGEST_TEXT),
    `A: ${describe(known)}`,
    `B: ${describe(finding)}`,
  ];
  return fence("text", lines.join("\n"));
}

/** Shorter than a pair, since it is one of many. */
export function renderForGrouping(finding: Finding): string {
  return fence("text", [...quote(finding, LONGEST_TEXT / 3), describe(finding)].join("\n"));
}

function quote({ path, evidence }: Finding, maxLength: number): string[] {
  const code = cutAfter(maskOutputs(path, evidence), maxLength).split("\n");
  return [`In ${quotePath(path)}`, ...code.map((line) => `Code: ${makeVisible(line)}`)];
}

function describe({ title, pattern, category, explanation = "" }: KnownDefect): string {
  const text = `(${category}, ${pattern}) ${title}. ${explanation}`;
  return makeVisible(cutAfter(text, LONGEST_TEXT)).trim();
}
