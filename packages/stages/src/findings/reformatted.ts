import type { FileDiff, Location } from "@revtrace/core";
import { numberOn } from "../change/line-number.ts";

/** What formatters add, drop or swap. */
const LAYOUT = /[\s"'`,;(){}\\]/g;
/** Less code than this, such as `else`, turns up elsewhere by chance. */
const SHORTEST_CODE = 4;

interface Line {
  number: number;
  text: string;
  changed: boolean;
}

/**
 * Finds code that a formatter has rewritten: with other quotes, spacing, brackets or line breaks.
 * Of several places, it takes the one nearest to `near`.
 */
export function findReformatted(
  code: string,
  file: FileDiff,
  side: Location["side"],
  near: number,
): Location | undefined {
  if (stripLayout(code).length < SHORTEST_CODE) return undefined;
  const places = file.hunks.flatMap((hunk) => {
    const lines = hunk.lines.flatMap((line): Line | [] => {
      const number = numberOn(side, line);
      return number === null ? [] : { number, text: line.text, changed: line.kind !== "context" };
    });
    return findInLines(code, lines);
  });
  const [nearest] = places
    .filter((lines) => side === "new" || lines.some(({ changed }) => changed))
    .map((lines) => ({ line: lines[0]?.number ?? 1, endLine: lines.at(-1)?.number ?? 1 }))
    .sort((a, b) => Math.abs(a.line - near) - Math.abs(b.line - near));
  return nearest && { path: file.path, side, ...nearest };
}

function findInLines(code: string, lines: readonly Line[]): Line[][] {
  const wanted = stripLayout(code);
  const stripped = lines.map(({ text }) => stripLayout(text));
  const all = stripped.join("");
  const places: Line[][] = [];
  let [first, firstStart] = [0, 0];
  for (let at = all.indexOf(wanted); at >= 0; ) {
    while (firstStart + (stripped[first]?.length ?? 0) <= at) {
      firstStart += stripped[first++]?.length ?? 0;
    }
    let [end, length] = [first, 0];
    while (firstStart + length < at + wanted.length) length += stripped[end++]?.length ?? 0;
    const held = lines.slice(first, end);
    if (length === wanted.length || wasJoinedInto(held, code)) places.push(held);
    at = all.indexOf(wanted, Math.max(at + 1, firstStart + (stripped[first]?.length ?? 0)));
  }
  return places;
}

/** Inside a longer line its punctuation must be there too, or `if (a)` would match `if (a && b)`. */
function wasJoinedInto(lines: readonly Line[], code: string): boolean {
  const joined = unifyLayout(lines.map(({ text }) => text).join(""));
  const wanted = unifyLayout(code);
  // The last item of a list loses its comma when the list is put on one line.
  const endings = wanted.endsWith(",") ? [",", ")", "]", "}"] : [wanted.slice(-1)];
  return endings.some((ending) => joined.includes(wanted.slice(0, -1) + ending));
}

function stripLayout(code: string): string {
  return code.replace(LAYOUT, "").toLowerCase();
}

function unifyLayout(code: string): string {
  return code
    .replace(/\s/g, "")
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}])/g, "");
}
