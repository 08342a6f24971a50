import type { DiffLine, Finding } from "@revtrace/core";
import { formatCount, numberOn, pointsAt } from "@revtrace/core/internal";
import { codeText, cutAround, splitInlineCode } from "../text.ts";
import { formatLines } from "./outcome.ts";

const MAX_LINES = 40;
const MAX_LINE_CHARS = 240;

export const SIGNS: Record<DiffLine["kind"], string> = { added: "+", deleted: "-", context: " " };

/** A suggestion's lines, and a note of lines left out, have no numbers. */
export interface FrameLine extends DiffLine {
  /** The finding points at this line. */
  flagged: boolean;
}

/** A finding's code, ready to print: bounded, and with nothing hidden in it. It may hold tabs. */
export interface CodeFrame {
  code: FrameLine[];
  /** Empty when the suggestion is to delete the lines. */
  suggestion: FrameLine[] | null;
}

const UNNUMBERED = { oldLine: null, newLine: null };

/** Prints the line numbers of a frame at one width: the new ones, after the old if any is deleted. */
export function createGutterFormatter(code: FrameLine[]): (line: DiffLine) => string {
  const sides = code.some(({ kind }) => kind === "deleted")
    ? (["old", "new"] as const)
    : (["new"] as const);
  const formatLineNumbers = (line: DiffLine): string[] =>
    sides.map((side) => `${numberOn(side, line) ?? ""}`);
  const digits = Math.max(1, ...code.flatMap(formatLineNumbers).map(({ length }) => length));
  return (line) =>
    formatLineNumbers(line)
      .map((number) => number.padStart(digits))
      .join(" ");
}

/** Where in a long line the finding is: at code that it names, or where its suggestion differs. */
export function pointIn(text: string, { title, explanation, suggestion }: Finding): number {
  const named = splitInlineCode(cutAround(`${title} ${explanation}`, 1000))
    .filter(({ code }) => code)
    .sort((a, b) => b.text.length - a.text.length)
    .map((piece) => text.indexOf(piece.text))
    .find((offset) => offset >= 0);
  if (named !== undefined) return named;
  let shared = 0;
  while (shared < text.length && text[shared] === suggestion?.[shared]) shared++;
  return shared;
}

function evidenceLines({ evidence, side, line }: Finding): DiffLine[] {
  return (evidence ? evidence.split(/\r?\n/) : []).map((text, index) =>
    side === "old"
      ? { kind: "deleted", text, oldLine: line + index, newLine: null }
      : { kind: "context", text, oldLine: null, newLine: line + index },
  );
}

function toCodeLines(finding: Finding): FrameLine[] {
  const lines = finding.excerpt.length > 0 ? finding.excerpt : evidenceLines(finding);
  return lines.map((line) => ({ ...line, flagged: pointsAt(finding, line) }));
}

function toSuggestionLines({ suggestion }: Finding): FrameLine[] {
  const lines = suggestion ? suggestion.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  return lines.map((text) => ({ kind: "added", ...UNNUMBERED, text, flagged: true }));
}

function sharedIndent(lines: FrameLine[]): number {
  const indents = lines.map(({ text }) => text.search(/[^ \t]/)).filter((indent) => indent >= 0);
  return indents.reduce((least, indent) => Math.min(least, indent), indents[0] ?? 0);
}

export function splitIndent(text: string): [indent: string, rest: string] {
  const { length } = /^[ \t]{0,120}/.exec(text)?.[0] ?? "";
  return [text.slice(0, length), text.slice(length)];
}

/** Takes `margin` off each line's indentation, and cuts a long line around the offset `point`. */
export function frameLines(
  lines: FrameLine[],
  margin = sharedIndent(lines),
  point = 0,
): FrameLine[] {
  const kept = lines.slice(0, MAX_LINES).map((line) => {
    const [indent, rest] = splitIndent(line.text.slice(margin));
    const text = indent + cutAround(rest, MAX_LINE_CHARS, point - indent.length);
    return { ...line, text: codeText(text) };
  });
  if (kept.length === lines.length) return kept;
  const text = `… ${formatCount(lines.length - kept.length, "more line")}`;
  return [...kept, { kind: "context", ...UNNUMBERED, text, flagged: false }];
}

export function buildFrame(finding: Finding): CodeFrame {
  const code = toCodeLines(finding);
  const suggestion = toSuggestionLines(finding);
  // A suggestion is copied into the file, so it keeps its indentation, as does the code above it.
  const margin = suggestion.length > 0 ? 0 : sharedIndent(code);
  const point = pointIn(code.find(({ flagged }) => flagged)?.text ?? "", finding) - margin;
  return {
    code: frameLines(code, margin, point),
    suggestion: finding.suggestion === null ? null : frameLines(suggestion, margin, point),
  };
}

export function suggestionLabel(finding: Finding, suggestion: FrameLine[]): string {
  const lines = formatLines(finding);
  const label = suggestion.length === 0 ? `Suggestion: delete ${lines}` : `Suggestion for ${lines}`;
  return finding.otherPlaces?.length ? `${label} (this place only)` : label;
}
