// Every line of this format starts with a word or a sign of ours, and untrusted text never leaves
// its line. So no such text can pose as the verdict or as another finding.
import { renderJson } from "../json.ts";
import { HIDDEN, INLINE_COMMAND, phrase } from "../text.ts";

/** One line for a text, or none if it is blank. */
export function field(name: string, text: string | null): string[] {
  const line = phrase(text ?? "");
  return line === "" ? [] : [`${name}: ${line}`];
}

/** Whether a line reaches the reader unchanged, and shows all that it holds. */
export function isVerbatim(line: string): boolean {
  return line.search(HIDDEN) < 0 && line.search(INLINE_COMMAND) < 0;
}

/** A JSON string that parses to exactly `text`. */
export function quote(text: string): string {
  return renderJson(text).trimEnd();
}

/** A path is quoted if it could run into the words around it. */
export function quoteIfOdd(path: string): string {
  return isVerbatim(path) && /^[^\s":,]+$/.test(path) ? path : quote(path);
}
