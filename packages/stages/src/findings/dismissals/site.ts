import type { Site } from "@revtrace/core";
import { isMasked } from "@revtrace/secrets";
import { hashJson } from "../../shared/digest.ts";
import { memoized } from "../../shared/memoized.ts";
import type { CodeLine, Listing } from "./listing.ts";

// A site fingerprints the lines around a finding, to tell it from identical code (its twins). It is
// stored in files and comments, so how it is made and scored can never change:
// ABOVE-BELOW-RIVAL-COPY-COPIES-SECRET

const NEIGHBOURS = 3;
/** Too short to give away a secret on the line. */
const MARK_LENGTH = 4;
/** Each side's neighbours weigh 3, 2 and 1, from the nearest. */
const FULL_SCORE = 12;
/** Shorter code, such as `return None`, turns up elsewhere by chance. */
const SHORTEST_TELLING = 24;

/** One place where a file has the code. */
export interface Occurrence {
  line: number;
  endLine: number;
  above: string[];
  below: string[];
  secret: string;
}

type NearbyMarks = Pick<Occurrence, "above" | "below">;

function toMark(value: unknown): string {
  return hashJson(value).slice(0, MARK_LENGTH);
}

const NO_SECRET = toMark([]);
const markCode = memoized(({ code }: CodeLine) => toMark(code));

function markLine(line: CodeLine | undefined): string {
  return line ? markCode(line) : toMark("");
}

export function findOccurrences(
  code: readonly string[],
  { lines, positions }: Listing,
): Occurrence[] {
  const neighbours = (from: number, step: number): string[] =>
    Array.from({ length: NEIGHBOURS }, (_, far) => markLine(lines[from + far * step]));
  return (positions.get(code[0]) ?? []).flatMap((at) => {
    const first = lines[at];
    if (!first || !code.every((text, n) => lines[at + n]?.code === text)) return [];
    const own = lines.slice(at, at + code.length);
    return {
      line: first.number,
      endLine: own.at(-1)?.number ?? first.number,
      above: neighbours(at - 1, -1),
      below: neighbours(at + code.length, 1),
      secret: toMark(own.filter((line) => isMasked(line.code)).map((line) => line.unmasked)),
    };
  });
}

/** How much of what was around the code is around this occurrence. */
function scoreNearbyLines(then: NearbyMarks, now: NearbyMarks): number {
  const ofSide = (side: keyof NearbyMarks): number =>
    then[side].reduce(
      (sum, mark, far) => sum + (now[side].includes(mark) ? NEIGHBOURS - far : 0),
      0,
    );
  return ofSide("above") + ofSide("below");
}

/** RIVAL is the best score of a twin. COPY of COPIES counts among twins with the full score. */
export function makeSite(own: Occurrence, all: readonly Occurrence[]): Site {
  const twins = all.filter(({ secret }) => secret === own.secret);
  const rival = twins.reduce(
    (best, one) => (one === own ? best : Math.max(best, scoreNearbyLines(own, one))),
    -1,
  );
  const alike = twins.filter((one) => scoreNearbyLines(own, one) === FULL_SCORE);
  const counts = [rival < 0 ? "x" : rival, alike.indexOf(own) + 1, alike.length];
  return [own.above.join(""), own.below.join(""), ...counts, own.secret].join("-");
}

/** For a site that was made when these lines of its code had no mask. */
export function withSecretLines(site: Site, unmasked: readonly string[]): Site {
  return site.replace(/(?<=-)[^-]+$/, toMark(unmasked.map((line) => line.trim())));
}

/**
 * The occurrence that a site was made from. Where that is in doubt there is none, and the finding
 * comes back. `inOwnFile` says that these are all the occurrences in the file that it was made in.
 */
export function occurrenceAt(
  site: Site | undefined,
  code: readonly string[],
  all: readonly Occurrence[],
  inOwnFile: boolean,
): Occurrence | undefined {
  const [above = "", below = "", rival, copy, copies, secret = NO_SECRET] = site?.split("-") ?? [];
  const twins = all.filter((one) => one.secret === secret);
  if (site === undefined) return inOwnFile && twins.length === 1 ? twins[0] : undefined;

  const marksIn = (text: string): string[] => text.match(/.{4}/g) ?? [];
  const then = { above: marksIn(above), below: marksIn(below) };
  const byScore = Map.groupBy(twins, (one) => scoreNearbyLines(then, one));
  const score = Math.max(-1, ...byScore.keys());
  const best = byScore.get(score) ?? [];
  if (best.length !== Number(copies)) return undefined;
  if (best.length > 1) return inOwnFile ? best[Number(copy) - 1] : undefined;

  const telling = twins.length === 1 && code.join("").length >= SHORTEST_TELLING;
  const least = inOwnFile ? Number(!telling) : FULL_SCORE / 2 + 1;
  return score >= least && (rival === "x" || score > Number(rival)) ? best[0] : undefined;
}
