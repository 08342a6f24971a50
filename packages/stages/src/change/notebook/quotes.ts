import { decodeSource, decodeString } from "./scan.ts";

/** One JSON string that fills its line, as in a list of source lines. */
const LISTED_STRING = /^(\s*)(".*")(,?)\s*$/;
/** The same after a line number, a diff's sign or the key. */
const QUOTED_STRING = /^[\s\d[\]:|+-]*(?:"source": ?\[?)?(".*")\]?,?\s*$/;

/** The code in a quote of a notebook's JSON lines; undefined if it quotes anything else. */
export function decodeQuote(quote: string): string | undefined {
  const strings = quote
    .trim()
    .split(/\r?\n/)
    .map((line) => QUOTED_STRING.exec(line)?.[1] ?? "");
  const isJson = strings.every((json) => decodeString(json) !== undefined);
  return isJson ? strings.flatMap(decodeSource).join("\n") : undefined;
}

/**
 * The JSON lines that put `code` in place of `jsonLines`. Null unless those hold `replacedCode` and
 * nothing else, since the rest of a cell would be lost.
 */
export function encodeSuggestion(
  code: string,
  replacedCode: string,
  jsonLines: string,
): string | null {
  const lines = jsonLines.split("\n").map((line) => LISTED_STRING.exec(line));
  const [, indent, json = "", comma] = lines.at(-1) ?? [];
  if (lines.includes(null) || decodeQuote(jsonLines) !== replacedCode) return null;
  const lastEnd = decodeString(json)?.endsWith("\n") ? "\n" : "";
  return code
    .split(/\r?\n/)
    .map((line, at, all) =>
      at === all.length - 1
        ? `${indent}${JSON.stringify(line + lastEnd)}${comma}`
        : `${indent}${JSON.stringify(`${line}\n`)},`,
    )
    .join("\n");
}
