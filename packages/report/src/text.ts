/** Characters that move a cursor, reorder text or can't be seen. Tabs and line feeds stay. */
export const HIDDEN =
  /(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** The selector and the joiner that are part of an emoji's picture. */
const EMOJI_GLUE =
  /(?<=\p{Extended_Pictographic})\uFE0F|(?<=(?:\p{Extended_Pictographic}\uFE0F?|\p{Emoji_Modifier}))\u200D(?=\p{Extended_Pictographic})/uy;

/** `::` at the start of a line, also behind our own colour codes, which a log may drop. */
const LEADING_COMMAND = /^((?:[^\S\n]|[^\P{Cc}\s]\[\d+m)*)::/gmu;

/** The bracket of `##[x]` or `##vso[x]`, which CI runners obey anywhere in a line. */
export const INLINE_COMMAND = /(?<=##(?:vso)?)\[/gi;

/** Only the JSON report holds a text past this length in full. */
const MAX_PROSE_CHARS = 4000;

/** Spells out each hidden character, as in `‹U+202E›`, so that a reader knows it is there. */
function visible(text: string): string {
  return text.replace(HIDDEN, (character, offset: number) => {
    EMOJI_GLUE.lastIndex = offset;
    if (EMOJI_GLUE.test(text)) return character;
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `‹U+${code.padStart(4, "0")}›`;
  });
}

/**
 * Breaks each CI logging command with a backslash. It runs on finished output, because wrapping
 * can move `::` to the start of a line.
 */
export function escapeCiCommands(output: string): string {
  return output.replace(LEADING_COMMAND, "$1\\::").replace(INLINE_COMMAND, "\\[");
}

/** Joins blocks of lines into finished output, with a blank line between blocks. */
export function printed(blocks: string[][]): string {
  const texts = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return escapeCiCommands(`${texts.join("\n\n")}\n`);
}

/** A line of code. It keeps its spacing, so a line feed inside it is spelt out too. */
export function codeText(text: string): string {
  return visible(text).replaceAll("\n", "‹U+000A›");
}

function oneLine(text: string): string {
  return visible(text.replace(/\r?\n|\t/g, " ")).trim();
}

/** Untrusted text as one line that is safe on a terminal and in a CI log. */
export function plainText(text: string): string {
  return escapeCiCommands(oneLine(text));
}

/** At most `max` characters around the offset `point`, with an ellipsis for each end cut off. */
export function cutAround(text: string, max: number, point = 0): string {
  if (text.length <= max) return text;
  const start = Math.max(0, Math.min(point - Math.floor(max / 3), text.length - max));
  const end = start + max;
  // A cut may fall between the halves of a surrogate pair.
  const kept = text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${kept}${end < text.length ? "…" : ""}`;
}

/** A title, a path or a reason as one line of bounded length. */
export function phrase(text: string): string {
  return oneLine(cutAround(text, MAX_PROSE_CHARS));
}

/** A model's prose as paragraphs of lines. */
export function splitParagraphs(text: string): string[][] {
  return cutAround(text, MAX_PROSE_CHARS)
    .split(/\r?\n/)
    .map(oneLine)
    .join("\n")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.split("\n").filter(Boolean))
    .filter((lines) => lines.length > 0);
}

export interface TextSpan {
  text: string;
  code: boolean;
}

/** Splits a line at its `inline code`, the only markup that untrusted text may keep. */
export function splitInlineCode(line: string): TextSpan[] {
  return line
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((text, index) => ({ text, code: index % 2 === 1 }))
    .filter(({ text }) => text !== "");
}
