import { InputError } from "../errors.ts";
import { phrase, setting } from "../problem.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with an escape
const COLOUR = /\x1b\[[\d;:]{0,40}[mK]/g;
const HEADER = /^(?:diff |--- |@@ )/;
const FILE_HEADER_AFTER_MARGIN = /^([ \t>]{0,40})(?:diff --git |--- \S)/;

/** Each line is an object, and this many fit in a heap of 1.5 GB beside the review's work. */
const MAX_DIFF_LINES = 14_000_000;
const LONGEST_SHARED = 5;
const MOST_SHARED = 20_000;
const sharedTexts = new Map<string, string>();

/** The input's lines as the tool printed them. A carriage return stays on its line. */
export function splitDiffLines(text: string): string[] {
  const separator = text.includes("\n") ? "\n" : "\r";
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf(separator, start);
    const end = found < 0 ? text.length : found;
    // Joining saved files leaves a byte order mark at the start of each.
    const line = shareShortText(text.slice(text[start] === "\uFEFF" ? start + 1 : start, end));
    if (lines.push(line) > MAX_DIFF_LINES) {
      throw new InputError(
        `The diff has more than the limit of ${MAX_DIFF_LINES / 1e6} million lines.`,
        {
          remedy: phrase`Review it in parts: pick a nearer ${setting.base}, or pass \`git diff -- PATH\` to ${setting.diff}.`,
          fallback: "Split the change.",
        },
      );
    }
    start = end + 1;
  }
  return withoutMargin(withoutColour(lines));
}

/** Reuses one string for equal short lines: the longest diffs repeat them, at 24 bytes a copy. */
export function shareShortText(text: string): string {
  if (text.length > LONGEST_SHARED) return text;
  const shared = sharedTexts.get(text);
  if (shared !== undefined) return shared;
  if (sharedTexts.size === MOST_SHARED) sharedTexts.clear();
  sharedTexts.set(text, text);
  return text;
}

/** The line at `index` without its line end; empty past the end of the input. */
export function readLine(lines: readonly string[], index: number): string {
  const line = lines[index] ?? "";
  let end = line.length;
  while (line[end - 1] === "\r") end--;
  return line.slice(0, end);
}

/** Removes colour codes. Those inside a line are kept as source, unless the headers have them too. */
function withoutColour(lines: string[]): string[] {
  const plain = (line: string): string => line.replace(COLOUR, "");
  if (!lines.some((line) => line.startsWith("\x1b"))) return lines;
  const coloured = lines.some((line) => line.startsWith("\x1b") && HEADER.test(plain(line)));
  return lines.map((line) => (coloured || line.startsWith("\x1b") ? plain(line) : line));
}

/** Undoes the indenting or quoting of a whole diff, as in Markdown or a reply to a mail. */
function withoutMargin(lines: string[]): string[] {
  if (lines.some((line) => line.startsWith("diff --") || line.startsWith("+++ "))) return lines;
  const header = lines.find((line) => FILE_HEADER_AFTER_MARGIN.test(line)) ?? "";
  const margin = FILE_HEADER_AFTER_MARGIN.exec(header)?.[1];
  if (!margin) return lines;
  return lines.map((line) => {
    if (line.startsWith(margin)) return line.slice(margin.length);
    return line.trimEnd() === margin.trimEnd() ? "" : line;
  });
}
