import type { Place } from "../../scoring/place.ts";
import type { Excerpt } from "./excerpts.ts";

interface Quote {
  path: string;
  /** Only chooses between equal matches, since models miscount. */
  line: number;
  evidence: string;
}

type Run = Excerpt["runs"][number];

/** A number and a mark, which models copy though they are told not to. */
const MARGIN = /^ *\d* *[+-]?/;

/** The lines of the new side that hold the quote. Undefined unless it touches the change's diff. */
export function placeQuote(quote: Quote, excerpts: readonly Excerpt[]): Place | undefined {
  const runs = excerpts.find(({ path }) => path === quote.path)?.runs ?? [];
  const quoted = quote.evidence.split("\n");
  for (const texts of [quoted, quoted.map((text) => text.replace(MARGIN, ""))]) {
    const wanted = texts.map(squeeze).filter(Boolean);
    if (!wanted.some((text) => /\w/.test(text))) continue;
    // Code that stands on both sides was quoted for what it does now.
    for (const otherSide of ["deleted", "added"]) {
      const [best] = runs
        .flatMap((run) => findMatches(run, otherSide, wanted))
        .toSorted(
          (a, b) => Math.abs(a.startLine - quote.line) - Math.abs(b.startLine - quote.line),
        );
      if (best) return { path: quote.path, ...best };
    }
  }
  return undefined;
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

function findMatches(run: Run, otherSide: string, wanted: string[]): Omit<Place, "path">[] {
  const side = run.filter(({ kind, text }) => kind !== otherSide && squeeze(text) !== "");
  return side.flatMap((first, at) => {
    if (!wanted.every((text, offset) => squeeze(side[at + offset]?.text ?? "").includes(text)))
      return [];
    const lines = side.slice(at, at + wanted.length);
    if (!lines.some(({ isInDiff }) => isInDiff)) return [];
    return { startLine: locate(run, first), endLine: locate(run, lines.at(-1) ?? first) };
  });
}

/** A deleted line stands where it was: on the line that follows, or else on the last one. */
function locate(run: Run, line: Run[number]): number {
  const isKept = ({ newLine }: Run[number]): boolean => newLine !== null;
  return (run.slice(run.indexOf(line)).find(isKept) ?? run.findLast(isKept))?.newLine ?? 1;
}
