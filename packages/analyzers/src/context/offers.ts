import type { FileDiff, Hunk } from "@revtrace/core";
import { listSideLines } from "@revtrace/core/internal";
import type { FileChange } from "./change.ts";
import { SURE } from "./links.ts";
import { type Definition, definitionsAround, type Outline } from "./outline.ts";
import { type Finder, type FoundDefinition, findCallers, findUsedDefinitions } from "./related.ts";
import type { Offer } from "./selection.ts";

const MOST_ENCLOSING_LINES = 80;
/** What is shown around a hunk in a longer function, or where nothing was parsed. */
const NEARBY_STEPS = [5, 10];
const MOST_DEFINITION_LINES = 20;
const FIRST_CALLERS = 2;
const MOST_CALLERS = 5;
const MOST_CALL_LINES = 6;
/** More than any budget has room for. */
const MOST_HUNKS = 200;

/** Everything worth showing beside a file's diff, the most useful first. */
export async function listOffers(
  file: FileDiff,
  { after, uses, definitions }: FileChange,
  finder: Finder,
): Promise<Offer[]> {
  const { path } = file;
  const hunks = file.change === "deleted" ? [] : file.hunks.slice(0, MOST_HUNKS);
  const nearby = NEARBY_STEPS.flatMap((reach) =>
    hunks.map((hunk, at): Offer => ({ role: "nearby", hunk: at, path, ...around(hunk, reach) })),
  );
  const enclosing = after ? hunks.flatMap((hunk, at) => offerEnclosing(hunk, at, after)) : [];

  const used: (FoundDefinition & { hunk: number })[] = [];
  for (const use of uses) {
    const found = await findUsedDefinitions(use, after, finder);
    used.push(...found.map((it) => ({ ...it, hunk: use.hunk })));
  }
  used.sort((a, b) => rankDefinition(a) - rankDefinition(b));
  const signatures = used.map(({ path, hunk, definition }): Offer => {
    return { role: "definition", path, hunk, from: definition.line, to: definition.signatureEnd };
  });
  const bodies = used
    .filter(
      ({ definition, score }) =>
        score >= SURE / 2 && countLines(definition) <= MOST_DEFINITION_LINES,
    )
    .map(({ path, hunk, definition }): Offer => {
      return { role: "definition", path, hunk, from: definition.start, to: definition.end };
    });

  const shown = shownLines(file);
  const callers: (Offer & { breaking: boolean; turn: number })[] = [];
  for (const changed of definitions) {
    const { hunk, breaking } = changed;
    const found = (await findCallers(changed, after, finder))
      .filter((caller) => caller.path !== path || !shown.has(caller.line))
      .slice(0, MOST_CALLERS);
    for (const [turn, caller] of found.entries()) {
      const lines = (await finder.codebase.outline(caller.path))?.lines ?? [];
      const range = { from: caller.line, to: findCallEnd(lines, caller.line) };
      callers.push({ role: "caller", path: caller.path, hunk, ...range, breaking, turn });
    }
  }
  callers.sort((a, b) => a.turn - b.turn);
  const firstCallers = callers.filter(({ turn }) => turn < FIRST_CALLERS);

  return [
    ...enclosing.flatMap(({ signatures }) => signatures),
    ...firstCallers.filter(({ breaking }) => breaking),
    ...signatures,
    ...enclosing.flatMap(({ functions }) => functions),
    ...NEARBY_STEPS.flatMap((_, step) => enclosing.flatMap(({ lines }) => lines[step] ?? [])),
    ...callers.filter(({ breaking }) => breaking),
    ...firstCallers,
    ...bodies,
    ...enclosing.flatMap(({ types }) => types),
    ...(after ? [] : nearby),
  ];
}

/** The lines of the new side that the diff itself shows. */
export function shownLines({ hunks }: FileDiff): Set<number> {
  return new Set(hunks.flatMap((hunk) => listSideLines(hunk, "new").map(({ number }) => number)));
}

function around(hunk: Hunk, reach: number): Pick<Offer, "from" | "to"> {
  const last = hunk.newStart + listSideLines(hunk, "new").length - 1;
  return { from: hunk.newStart - reach, to: last + reach };
}

/** The `lines` near the hunk are for when what encloses it is too long, or doesn't fit. */
type Enclosing = Record<"signatures" | "functions" | "lines" | "types", Offer[]>;

/**
 * Looks only at the hunk's first and last change, since code that encloses the others lies within
 * the hunk.
 */
function offerEnclosing(hunk: Hunk, at: number, file: Outline): Enclosing[] {
  let next = hunk.newStart;
  const changes = hunk.lines.flatMap(({ kind }) => {
    if (kind === "deleted") return [{ from: next - 1, to: next }];
    next++;
    return kind === "added" ? [{ from: next - 1, to: next - 1 }] : [];
  });
  const offer = (from: number, to: number): Offer => {
    return { role: "enclosing", path: file.path, hunk: at, from, to };
  };
  return [...changes.slice(0, 1), ...changes.slice(-1)].map(({ from, to }) => {
    const chain = definitionsAround(file, from).filter(({ end }) => end >= to);
    const functions = chain.filter(({ kind }) => kind === "function");
    const outer = functions[0] ?? chain.at(-1);
    const wholes = (all: Definition[]): Offer[] =>
      all
        .filter((it) => countLines(it) <= MOST_ENCLOSING_LINES)
        .map((it) => offer(it.start, it.end));
    return {
      signatures: chain.toReversed().map((it) => offer(it.line, it.signatureEnd)),
      functions: wholes(functions.toReversed()),
      lines: NEARBY_STEPS.map((reach) => around(hunk, reach)).flatMap((range) =>
        outer ? offer(Math.max(range.from, outer.start), Math.min(range.to, outer.end)) : [],
      ),
      types: functions.length > 0 ? [] : wholes(chain.slice(-1)),
    };
  });
}

/** Functions and types before values, and in each the sure before the likely. */
function rankDefinition({ definition, score }: FoundDefinition): number {
  return (score >= SURE / 2 ? 0 : 2) + (definition.kind === "value" ? 1 : 0);
}

function countLines({ start, end }: Definition): number {
  return end - start + 1;
}

/** The line on which the call's parentheses close, if that is near. */
function findCallEnd(lines: readonly string[], line: number): number {
  let depth = 0;
  for (const [offset, text] of lines.slice(line - 1, line - 1 + MOST_CALL_LINES).entries()) {
    depth += text.split("(").length - text.split(")").length;
    if (depth <= 0) return line + offset;
  }
  return line;
}
