import { type Column, formatTokens as grouped } from "@revtrace/report";

/** "1 file", "2,500 files", "3 entries". */
export function counted(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}

/** "a, b, c and 4 more". */
export function shortList(items: readonly string[], limit: number): string {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

/** A table's columns of numbers. */
export function numeric(...headers: string[]): Column[] {
  return headers.map((header) => ({ header, align: "right" }));
}

/** One word of a command that the user is told to run. */
export function shellQuote(text: string): string {
  return /^[\w./:+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
