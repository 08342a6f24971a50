import picocolors from "picocolors";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { splitInlineCode } from "../text.ts";

export interface TerminalOptions {
  /** Off unless given; without it the output has no escape code at all. */
  color?: boolean;
  /** In columns: 100 unless given, and at least 40. */
  width?: number;
}

/** Longer lines of prose are hard to read. */
export const PROSE_WIDTH = 120;

export type Paint = (text: string) => string;

export interface Screen {
  width: number;
  colors: ReturnType<typeof picocolors.createColors>;
}

export function createScreen(
  { color = false, width }: TerminalOptions,
  maxWidth = Infinity,
): Screen {
  // A terminal that does not know its size says 0.
  const columns = Math.min(Math.max(width || 100, 40), maxWidth);
  return { width: columns, colors: picocolors.createColors(color) };
}

/** Wraps `text` beside `lead`, with later lines indented to match. */
export function hanging({ width }: Screen, lead: string, text: string): string[] {
  const indent = stringWidth(lead);
  return wrapAnsi(text, width - indent, { hard: true })
    .split("\n")
    .map((line, index) => `${index === 0 ? lead : " ".repeat(indent)}${line}`);
}

/** Shows `inline code` in colour, or else keeps its backticks. */
export function inline({ colors }: Screen, line: string): string {
  if (!colors.isColorSupported) return line;
  return splitInlineCode(line)
    .map(({ text, code }) => (code ? colors.cyan(text) : text))
    .join("");
}

export function badge({ colors }: Screen, paint: Paint, label: string): string {
  const text = label.toUpperCase();
  return colors.isColorSupported ? paint(colors.inverse(colors.bold(` ${text} `))) : `[${text}]`;
}

/** A badge, with a title in bold beside it. */
export function banner(screen: Screen, paint: Paint, label: string, title: string): string[] {
  return hanging(screen, `${badge(screen, paint, label)} `, screen.colors.bold(title));
}

export function heading({ colors, width }: Screen, title: string): string {
  return `${colors.bold(title)} ${colors.dim("─".repeat(Math.max(0, width - title.length - 1)))}`;
}

/** A remark in the background, or nothing. */
export function aside(screen: Screen, note: string | null): string[] {
  return note === null ? [] : hanging(screen, "", screen.colors.dim(note));
}
