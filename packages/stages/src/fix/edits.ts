import { isDeepStrictEqual } from "node:util";
import type { Finding, LineEdit } from "@revtrace/core";
import { holdsMask, splitLines } from "@revtrace/core/internal";
import { SecretMasker } from "@revtrace/secrets";
import { maskOutputs } from "../change/notebook/outputs.ts";
import { normalise } from "../change/quote.ts";
import { makeVisible } from "../change/render-diff.ts";

/** A file as a model may see it: secrets masked, and hidden characters spelt out. */
export interface ShownFile {
  path: string;
  lines: string[];
  /** How its hidden characters are spelt. A model that copies one would write the spelling. */
  spellings: string[];
}

type Span = Pick<LineEdit, "line" | "endLine">;
export type Made = { edit: LineEdit } | { problem: string };

export function shownFile(
  path: string,
  lines: readonly string[],
  masker = new SecretMasker(),
): ShownFile {
  const text = lines.join("\n");
  const masked =
    lines.length === 0 ? [] : masker.mask(maskOutputs(path, text), { path }).split("\n");
  const hidden = [...new Set(lines.join(""))].filter((char) => makeVisible(char) !== char);
  return { path, lines: masked.map(makeVisible), spellings: hidden.map(makeVisible) };
}

export function overlaps(a: Span, b: Span): boolean {
  return a.line <= b.endLine && b.line <= a.endLine;
}

/**
 * Unchanged lines are stored by number, so that their real bytes survive, including masked secrets.
 */
export function makeEdit(file: ShownFile, span: Span, text: string): Made {
  const { path, lines: shown, spellings } = file;
  const old = shown.slice(span.line - 1, span.endLine);
  const numbers = Map.groupBy(
    old.map((_, at) => span.line + at),
    (number) => shown[number - 1] ?? "",
  );
  const texts = splitLines(text);
  const lines = texts.map((line) => numbers.get(makeVisible(line))?.shift() ?? line);
  const written = lines.filter((line) => typeof line === "string");
  // Of two lines that look the same under their masks, there is no telling which one was kept.
  const unclear = texts.some((line) => holdsMask(line) && numbers.get(line)?.length);
  if (unclear || written.some(holdsMask)) {
    return { problem: "it changes a line that holds a masked credential" };
  }
  if (written.some((line) => makeVisible(line) !== line)) {
    return { problem: "it adds control or invisible characters" };
  }
  const spelling = spellings.find((each) => written.some((line) => line.includes(each)));
  if (spelling)
    return { problem: `it writes out ${spelling}, which stands for a hidden character` };
  if (lines.length === old.length && lines.every((line, at) => line === span.line + at)) {
    return { problem: "it changes nothing" };
  }
  return { edit: { path, line: span.line, endLine: span.endLine, lines } };
}

/** Finds quoted whole lines. The claimed number only picks between identical lines. */
export function placeQuote({ lines }: ShownFile, quote: string, near: number): Span | undefined {
  const sought = splitLines(quote).map((line) => line.trimEnd());
  if (sought.length === 0) return undefined;
  const [line] = lines
    .flatMap((_, at) =>
      sought.every((text, k) => lines[at + k]?.trimEnd() === text) ? at + 1 : [],
    )
    .sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  return line === undefined ? undefined : { line, endLine: line + sought.length - 1 };
}

/** The finding's suggestion as an edit, if it is safe and its lines still say what they said. */
export function suggestedEdit(file: ShownFile, finding: Finding): LineEdit | undefined {
  const { side, suggestion, evidence, line, endLine } = finding;
  if (side === "old" || suggestion === null) return undefined;
  const now = file.lines.slice(line - 1, endLine).map(normalise);
  const was = evidence
    .replace(/^\uFEFF/, "")
    .split("\n")
    .map(normalise);
  if (now.join("\n") !== was.join("\n")) return undefined;
  const made = makeEdit(file, finding, suggestion);
  return "edit" in made ? made.edit : undefined;
}

/** Undefined when one of `more` overlaps a different edit. */
export function withEdits(
  edits: readonly LineEdit[],
  more: readonly LineEdit[],
): LineEdit[] | undefined {
  const all = [...edits];
  for (const edit of more) {
    if (all.some((other) => isDeepStrictEqual(other, edit))) continue;
    if (all.some((other) => overlaps(other, edit))) return undefined;
    all.push(edit);
  }
  return all;
}

/** Where a finding's lines are in the file; for deleted ones, the line that they stood before. */
export function findSpan({ side, line, endLine, excerpt }: Finding): Span {
  if (side === "new") return { line, endLine };
  const at = excerpt.findIndex(({ oldLine }) => oldLine === line);
  const after = excerpt.slice(at).find(({ newLine }) => newLine !== null)?.newLine;
  const before = excerpt.findLast(({ newLine }) => newLine !== null)?.newLine;
  const place = after ?? (before ?? 0) + 1;
  return { line: place, endLine: place };
}

/** Where a line is once the edits are made. */
export function lineAfter(line: number, edits: readonly LineEdit[]): number {
  const start = edits.find((edit) => overlaps(edit, { line, endLine: line }))?.line ?? line;
  return edits
    .filter((edit) => edit.endLine < start)
    .reduce((at, edit) => at + edit.lines.length - (edit.endLine - edit.line + 1), start);
}

export function editedFile(file: ShownFile, edits: readonly LineEdit[]): ShownFile {
  const { lines } = file;
  const edited = edits
    .toSorted((a, b) => b.line - a.line)
    .reduce((all, edit) => {
      const put = edit.lines.map((line) =>
        typeof line === "string" ? line : (lines[line - 1] ?? ""),
      );
      return all.slice(0, edit.line - 1).concat(put, all.slice(edit.endLine));
    }, lines);
  return { ...file, lines: edited };
}
