import { makeVisible } from "./render-diff.ts";

/** One line of a model's evidence, in each form that it may have meant. */
export interface QuotedLine {
  forms: string[];
  markedDeleted: boolean;
}

const GUTTER = /^\[?\d+\]?[:|]?(?: |$)/;
const FENCE_OR_ELLIPSIS = /^(?:`{3,}\w*|\.{3}|…)$/;
const LONGEST_QUOTE_LINES = 200;

/** Code as it is compared: as the prompt shows it, whatever its spacing. */
export function normalise(code: string): string {
  return makeVisible(code).replace(/\s+/g, " ").trim();
}

/** Models copy line numbers, diff signs and backticks with the code, though told not to. */
export function parseQuote(evidence: string): QuotedLine[] {
  return evidence
    .split(/\r?\n/, LONGEST_QUOTE_LINES)
    .map(normalise)
    .filter((line) => !FENCE_OR_ELLIPSIS.test(line))
    .flatMap((line) => {
      const signed = line.replace(GUTTER, "");
      const bare = signed.replace(/^[+-] ?/, "");
      const forms = [line, signed, bare, bare.replace(/^`(.*)`$/, "$1")];
      const isBlank = bare === "" && !/^\d+$/.test(line);
      return isBlank ? [] : [{ forms: [...new Set(forms)], markedDeleted: signed.startsWith("-") }];
    });
}
