import { fence } from "@revtrace/core/internal";
import { markdownTable } from "markdown-table";
import type { TotalledTable } from "../content/tables.ts";
import {
  escapeCiCommands,
  phrase,
  splitInlineCode,
  splitParagraphs,
  type TextSpan,
} from "../text.ts";

/**
 * A host finds these after it has parsed the Markdown, so a backslash does not stop them and only
 * a code span does: mentions and mail addresses, references, addresses, emoji codes, maths,
 * and wiki links, which Gitea may turn into images.
 */
const LIVE = /@.|[#!]\d|\[\[|gh-\d|:\/\/|www\.|:[\w+-]+:|\$(?!\d)/i;

/** A word, between the brackets, quotes and stops around it. */
const PUNCTUATED = /^([("']{0,3})(.*?)([)"']{0,3}[.,;]?)$/;

/** An underscore inside a word is no markup, and reads better left alone. */
const MARKUP = /[\\`*[\]<>|~#]|&(?=[#\w])|(?<![a-z\d])_|_(?![a-z\d])/gi;

/** `text` must be one line with nothing hidden in it. */
export function codeSpan(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const ticks = "`".repeat(longestRun + 1);
  const pad = text === "" || /^[` ]|[` ]$/.test(text) ? " " : "";
  return `${ticks}${pad}${text}${pad}${ticks}`;
}

export function diffBlock(lines: string[]): string {
  return fence("diff", lines.join("\n"));
}

function withLiveWordsAsCode(piece: TextSpan): TextSpan[] {
  if (piece.code) return [piece];
  return piece.text.split(/(\s+)/).flatMap((word) => {
    if (!LIVE.test(word)) return { text: word, code: false };
    const [, open = "", bare = "", close = ""] = PUNCTUATED.exec(word) ?? [];
    return [open, bare, close].map((text) => ({ text, code: LIVE.test(text) || text === bare }));
  });
}

/** Two code spans that touch would read as one with a longer fence. */
function joinTouching(pieces: TextSpan[]): TextSpan[] {
  const joined: TextSpan[] = [];
  for (const { text, code } of pieces.filter((piece) => piece.text !== "")) {
    const last = joined.at(-1);
    if (last?.code === code) last.text += text;
    else joined.push({ text, code });
  }
  return joined;
}

/** Untrusted text as one line of Markdown that has no markup but its inline code. */
export function inline(text: string): string {
  return joinTouching(splitInlineCode(phrase(text)).flatMap(withLiveWordsAsCode))
    .map((piece) => (piece.code ? codeSpan(piece.text) : piece.text.replace(MARKUP, "\\$&")))
    .join("")
    .replace(/^[-+=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

export function prose(text: string): string[] {
  return splitParagraphs(text).map((lines) => lines.map(inline).join("  \n"));
}

export function table({ columns, rows }: TotalledTable, { totalled = true } = {}): string {
  // Parsers disagree on an escaped pipe inside a cell's code span.
  const escapeCell = (text: string): string => inline(text.replaceAll("|", "¦"));
  const body = rows.map((row, index) =>
    row
      .map(escapeCell)
      .map((cell) => (cell && totalled && index === rows.length - 1 ? `**${cell}**` : cell)),
  );
  return markdownTable([columns.map(({ header }) => header), ...body], {
    align: columns.map(({ align }) => (align === "right" ? "r" : "l")),
  });
}

/** Joins blocks into finished output, leaving out the empty ones. */
export function document(blocks: (string | null)[]): string {
  return escapeCiCommands(`${blocks.filter(Boolean).join("\n\n")}\n`);
}
