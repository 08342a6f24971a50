import type { FileDiff, Location } from "@revtrace/core";
import { listSideLines, type SideLine } from "@revtrace/core/internal";

/** What formatters add, drop or swap. */
const LAYOUT = /[\s"'`,;(){}\\]/g;
/** Less code than this, such as `else`, turns up elsewhere by chance. */
const SHORTEST_CODE = 4;

const STRING = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|`[^`]*`?/.source;
const DECIMAL = /(?<![\w.])(?:\d+\.\d*|\.\d+)(?![\w.])/.source;
/** Python's `u` before a string, and the `|` that leads each line of a wrapped union. */
const DROPPED = /\b[uU](?=["'])|(?<!\|)\|(?![|=])/.source;
const HASH_COMMENTS = /\.(?:pyi?|rb|sh|bash|ya?ml|toml|tf|exs?|pl|r)$/i;

/**
 * Finds code that a formatter has rewritten: with other quotes, spacing, brackets, line breaks,
 * comments or spelling of numbers. Of several places, it takes the one nearest to `near`.
 */
export function findReformatted(
  evidence: string,
  file: FileDiff,
  side: Location["side"],
  near: number,
): Location | undefined {
  const toPlainCode = createCodeReader(file.path);
  const hasCode = stripLayout(toPlainCode(evidence)).length >= SHORTEST_CODE;
  // A finding on a comment is looked for with its comment.
  const read = hasCode ? toPlainCode : (text: string): string => text;
  const code = read(evidence);
  if (stripLayout(code).length < SHORTEST_CODE) return undefined;
  const places = file.hunks.flatMap((hunk) => {
    const lines = listSideLines(hunk, side).map((line) => ({ ...line, text: read(line.text) }));
    return findInLines(code, lines);
  });
  const [nearest] = places
    .filter((lines) => side === "new" || lines.some(({ changed }) => changed))
    .map((lines) => ({ line: lines[0]?.number ?? 1, endLine: lines.at(-1)?.number ?? 1 }))
    .sort((a, b) => Math.abs(a.line - near) - Math.abs(b.line - near));
  return nearest && { path: file.path, side, ...nearest };
}

/** Drops comments and what else a formatter respells outside strings. */
function createCodeReader(path: string): (code: string) => string {
  const comment = `(?:^|\\s)${HASH_COMMENTS.test(path) ? "#" : "//"}.*`;
  const tokens = new RegExp(`(${STRING})|(${DECIMAL})|${DROPPED}|${comment}`, "g");
  const respell = (_: string, string?: string, decimal?: string): string =>
    string ?? (decimal ? `${Number(decimal)}.` : "");
  return (code) =>
    code
      .split("\n")
      .map((line) => line.replace(tokens, respell))
      .join("\n");
}

function findInLines(code: string, lines: readonly SideLine[]): SideLine[][] {
  const wanted = stripLayout(code);
  const stripped = lines.map(({ text }) => stripLayout(text));
  const all = stripped.join("");
  const places: SideLine[][] = [];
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
function wasJoinedInto(lines: readonly SideLine[], code: string): boolean {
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
