import { HIDDEN, INLINE_COMMAND } from "./text.ts";

function unicodeEscape(text: string): string {
  return text
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");
}

/** JSON that parses to exactly `value`, and is safe on a terminal and in a CI log. */
export function renderJson(value: object | string): string {
  const json = JSON.stringify(value, null, 2);
  return `${json.replace(HIDDEN, unicodeEscape).replace(INLINE_COMMAND, unicodeEscape)}\n`;
}
