import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";

export const MAX_TEXT_CHARS = 6000;
const MAX_LINE_CHARS = 400;

const DURATION = String.raw`\d+(?:\.\d+)? ?m?s`;
/** Passing tests, progress and clocks: they say nothing of a failure, and their order varies. */
const NOISE = [
  /^\s*(?:[✓✔√] |PASS +\S+\.\w+|ok \d+ |(?:ok|\?) +\t)/,
  /^\s*(?:[#ℹ] )?(?:duration_ms\b|Duration {2}|Start at {2}|Time: {2})/,
  /\[ *\d+%\]$/,
  /^(?:Using --randomly-seed=|-test\.shuffle )\d+$/,
];
/** Only where a runner prints them: a duration in an assertion is part of the failure. */
const VARYING: [RegExp, string][] = [
  [new RegExp(String.raw` [([]${DURATION}[)\]]$`), ""],
  [new RegExp(String.raw`^(\s*(?:FAIL|[×❯✗✖])\s.*?)\s${DURATION}$`), "$1"],
  [/ in \d+\.\d+s(?: \([\d:]+\))?(?= =+$|$)/, ""],
  [/\b0x[\da-f]{9,16}\b/g, "0x…"],
  [/\bgoroutine \d+/g, "goroutine"],
  [/\(node:\d+\)/, "(node)"],
  [/\b(id=')\d{9,}'/g, "$1…'"],
  [/^(\s*)\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?Z? /, "$1"],
];

/** A line of a stack, or of the code around an error. */
const FRAME = /^[\s>]*(?:at |\d+ ?\||\|)/;
const POSITION_OR_TIMING = new RegExp(
  String.raw`(?<=\.[a-z]{1,6})(?::\d+)+|(?<=, line )\d+|\b${DURATION}\b|\d\d:\d\d:\d\d[.\d]*`,
  "g",
);

export interface LocalPaths {
  /** Folders that stand for the repository's root. */
  roots: readonly string[];
  temp: string;
}

/** Names files from the repository's root, and hides the random names of temporary ones. */
export function hideLocalPaths(text: string, { roots, temp }: LocalPaths): string {
  const [first = "", ...rest] = stripVTControlCharacters(text).split(temp);
  const tidy = [first, ...rest.map((part) => part.replace(/^\/[\w.-]+/, ""))].join("<tmp>");
  const anyRoot = roots.flatMap((root) => [root, encodeURI(root)]).map(escapeRegExp);
  // A root may follow `file://`, or the `../..` by which a copy reaches the working tree.
  const start = String.raw`(?<![\w./-])(?:file://|(?:\.\./){0,20}\.\.)?`;
  const root = new RegExp(String.raw`${start}(?:${anyRoot.join("|")})(?:(/)|(?![\w.-]))`, "g");
  return tidy.replace(root, (_, slash) => (slash ? "" : "."));
}

function toStableLines(text: string, places: LocalPaths): string[] {
  return hideLocalPaths(text, places)
    .split(/\r?\n|\r/)
    .map((line) => cutBetweenWords(line.trimEnd(), MAX_LINE_CHARS))
    .filter((line) => line !== "" && !NOISE.some((noise) => noise.test(line)))
    .map((line) => VARYING.reduce((rest, [varying, to]) => rest.replace(varying, to), line));
}

/**
 * Tells one way of failing from another, by the whole output less its positions and timings.
 * Numbers count only on request, since ports and ids differ from run to run.
 */
export function digestFailure(text: string, places: LocalPaths, withNumbers: boolean): string {
  const lines = toStableLines(text, places)
    .filter((line) => !FRAME.test(line))
    .map((line) => line.trim().replace(POSITION_OR_TIMING, ""))
    .map((line) => (withNumbers ? line : line.replace(/\w+/g, (w) => (/\d/.test(w) ? "0" : w))));
  return createHash("sha256").update(lines.sort().join("\n")).digest("hex").slice(0, 12);
}

/** A tool's output, bounded, and the same each time the same tests fail in the same way. */
export function toStableText(text: string, places: LocalPaths): string {
  const whole = toStableLines(text, places).join("\n");
  if (whole.length <= MAX_TEXT_CHARS) return whole;
  // The first failures come at the start, and the list of them all at the end.
  const gap = "\n[…]\n";
  const half = Math.floor((MAX_TEXT_CHARS - gap.length) / 2);
  const tail = whole.slice(whole.indexOf("\n", whole.length - half) + 1);
  return whole.slice(0, whole.lastIndexOf("\n", half)) + gap + tail;
}

/** Cuts between words: masking comes later, and would not know half a secret. */
export function cutBetweenWords(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, text.lastIndexOf(" ", maxChars - 2) + 1)}…`;
}

function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}
