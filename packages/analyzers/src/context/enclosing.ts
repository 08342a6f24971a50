import type { FileDiff, Hunk } from "@revtrace/core";
import { listSideLines } from "@revtrace/core/internal";
import { isComment } from "./change.ts";
import { countLines, type Definition, definitionsAround, type Outline } from "./outline.ts";
import type { Offer } from "./selection.ts";

const MOST_FUNCTION_LINES = 150;
const MOST_TYPE_LINES = 20;
/** A function that doesn't fit is shown outwards from the hunk, this many lines to each side. */
const STEPS = [5, 12, 25];
const NEARBY_STEPS = [5, 10];
/** More than any budget has room for. */
const MOST_HUNKS = 200;

/** A few more lines of prose or data say nothing about the changed ones. */
const PROSE_OR_DATA =
  /\.(?:mdx?|markdown|rst|adoc|txt|json[5cl]?|ndjson|[ct]sv|lock|sum|mod|snap|svg|xml|resx|pot?|xlf|log)$|-lock\.yaml$|(?:^|\/)[A-Z_-]+$/;
const HEADER_LINE =
  /^\s*(?:#|<\?php|(?:import|from|using|use|package|namespace|require(?:_relative|_once)?)\b)/;
const BLOCK_COMMENT = /^\/\*.*?(?:\*\/|(?!.))/gms;

export interface Enclosing {
  signatures: Offer[];
  /** The whole of each function, and then more and more of those that were too long. */
  functions: Offer[];
  /** The lines of those functions that are closest to a hunk. */
  closest: Offer[];
  types: Offer[];
}

/** What the changed lines stand in. */
export function offerEnclosing(file: FileDiff, outline: Outline): Enclosing {
  const places = listHunks(file).flatMap((hunk, at) =>
    findOuterChanges(hunk).map(({ from, to }) => {
      const chain = definitionsAround(outline, from).filter(({ end }) => end >= to);
      const functions = chain.filter(({ kind }) => kind === "function");
      const offer = (from: number, to: number): Offer => {
        return { role: "enclosing", path: file.path, hunk: at, from, to };
      };
      return { hunk, at, chain, functions, offer };
    }),
  );
  const wholes = (most: number, pick: (place: (typeof places)[number]) => Definition[]): Offer[] =>
    places.flatMap((place) =>
      pick(place)
        .filter((it) => countLines(it) <= most)
        .map((it) => place.offer(it.start, it.end)),
    );
  const steps = STEPS.map((reach) =>
    places.flatMap(({ hunk, functions, offer }) => {
      // Around a callback that stands in no named function, such as a test, are only its siblings.
      const outer = functions.findLast(({ name }) => name) ?? functions.at(-1);
      const { from, to } = around(hunk, reach);
      return outer ? offer(Math.max(from, outer.start), Math.min(to, outer.end)) : [];
    }),
  );
  const innermost = wholes(MOST_FUNCTION_LINES, ({ functions }) => [
    ...functions.slice(-1),
    ...functions.filter(({ name }) => name).slice(-1),
  ]);
  // In a script, or where macros defeat the parser, code may stand in no definition.
  const enclosed = new Set(places.flatMap(({ at, chain }) => (chain.length > 0 ? at : [])));
  const nearby = outline.language.globalNames ? offerNearby(file, outline.lines.join("\n")) : [];
  const loose = nearby.filter(({ hunk }) => !enclosed.has(hunk));
  return {
    signatures: places.flatMap(({ chain, offer }) =>
      chain.toReversed().map((it) => offer(it.line, it.signatureEnd)),
    ),
    closest: steps[0] ?? [],
    functions: [
      ...innermost.sort((a, b) => a.to - a.from - (b.to - b.from)),
      ...steps.flat(),
      ...loose,
    ],
    types: wholes(MOST_TYPE_LINES, ({ chain, functions }) =>
      functions.length > 0 ? [] : chain.filter(({ kind }) => kind === "type").slice(-1),
    ),
  };
}

/** For code that wasn't parsed: the lines around each hunk, below the licence and the imports. */
export function offerNearby(file: FileDiff, text: string): Offer[] {
  if (PROSE_OR_DATA.test(file.path)) return [];
  const lines = text.replace(BLOCK_COMMENT, (comment) => comment.replace(/./g, "")).split("\n");
  const first = 1 + lines.findIndex((it) => !isComment(it) && !HEADER_LINE.test(it));
  if (first === 0) return [];
  return NEARBY_STEPS.flatMap((reach) =>
    listHunks(file).flatMap((hunk, at): Offer[] => {
      if (!findOuterChanges(hunk).some(({ from }) => from >= first)) return [];
      const { from, to } = around(hunk, reach);
      return [{ role: "nearby", path: file.path, hunk: at, from: Math.max(from, first), to }];
    }),
  );
}

function listHunks({ change, hunks }: FileDiff): Hunk[] {
  return change === "deleted" ? [] : hunks.slice(0, MOST_HUNKS);
}

/** The first and the last change of code. Whatever encloses only the others lies within the hunk. */
function findOuterChanges(hunk: Hunk): Pick<Offer, "from" | "to">[] {
  let next = hunk.newStart;
  const changes = hunk.lines.flatMap(({ kind, text }) => {
    if (kind !== "deleted") next++;
    if (kind === "context" || isComment(text)) return [];
    return { from: next - 1, to: kind === "deleted" ? next : next - 1 };
  });
  return [...changes.slice(0, 1), ...changes.slice(1).slice(-1)];
}

function around(hunk: Hunk, reach: number): Pick<Offer, "from" | "to"> {
  const last = hunk.newStart + listSideLines(hunk, "new").length - 1;
  return { from: hunk.newStart - reach, to: last + reach };
}
