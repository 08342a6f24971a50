import type { FileDiff, Finding } from "@revtrace/core";
import { listLines, pointsAt } from "@revtrace/core/internal";
import { decodeQuote, encodeSuggestion } from "../change/notebook/quotes.ts";
import { isNotebook } from "../change/notebook/scan.ts";
import { type Located, locate } from "./locate.ts";
import type { Claim } from "./replies.ts";
import { usableSuggestion } from "./suggestion.ts";

/** A model is shown a notebook's source, but may quote it as the JSON has it. */
export function locateShown(claim: Claim, shown: readonly FileDiff[]): Located | undefined {
  const located = locate(claim, shown);
  if (located) return located;
  const notebooks = shown.filter(({ path }) => isNotebook(path));
  const evidence = notebooks.length > 0 && decodeQuote(claim.evidence);
  return evidence ? locate({ ...claim, evidence }, notebooks) : undefined;
}

/** The suggestion as lines of the real file, which may differ from those that the model saw. */
export function fitSuggestion(
  suggestion: string | null,
  { path, line, endLine, evidence }: Finding,
  shown: readonly FileDiff[],
): string | null {
  const seen = listLines(shown.find((file) => file.path === path) ?? { hunks: [] })
    .filter((each) => pointsAt({ side: "new", line, endLine }, each))
    .map(({ text }) => text)
    .join("\n");
  if (seen === evidence) return usableSuggestion(suggestion, evidence);
  if (!isNotebook(path) || suggestion === null || seen.split("\n").length > endLine - line + 1) {
    return null;
  }
  const decoded = decodeQuote(seen) === undefined ? decodeQuote(suggestion) : undefined;
  const code = usableSuggestion(decoded ?? suggestion, seen);
  return code && encodeSuggestion(code, seen, evidence);
}
