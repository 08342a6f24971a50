// Each candidate costs a model call, so of all that a fix points at only the likeliest are kept.
import type { Change } from "./changes.ts";
import type { Fix, Suspect, Traced } from "./fixes.ts";

export interface Pair extends Suspect {
  fix: Fix;
  score: number;
}

const DAY_MS = 86_400_000;
const MOST_SUSPECTS = 2;
/** A further suspect must come this near to the fix's first. */
const RIVAL_SHARE = 0.6;
const LEAST_SCORE = 0.1;
const MENTION_SCORES = { reverts: 0.9, blames: 0.9, names: 0.3 };

/** The likeliest first, with one pair for a change and the pull request that fixed it. */
export function rankPairs({ fixes, codeLines }: Traced): Pair[] {
  const pairs = fixes
    .flatMap((fix) => chooseSuspects(fix, codeLines))
    .toSorted((a, b) => b.score - a.score || b.fix.commit.time - a.fix.commit.time);
  // By title, since a fix may also have been copied to a release branch.
  const alike = Map.groupBy(pairs, ({ change, fix }) => `${change.head.sha} ${fix.change.title}`);
  return [...alike.values()].flatMap(([best]) => best ?? []);
}

function chooseSuspects(fix: Fix, codeLines: ReadonlyMap<Change, number>): Pair[] {
  const suspects = fix.suspects.filter(({ change }) => codeLines.has(change));
  // To revert a revert is to try the change again.
  if (
    suspects.some(({ change, mention }) => mention === "reverts" && /^Revert\b/.test(change.title))
  )
    return [];
  const weigh = ({ clues }: Suspect): number => clues.reduce((sum, { weight }) => sum + weight, 0);
  const heaviest = Math.max(0.5, ...suspects.map(weigh));
  const pairs = suspects
    .map((suspect) => {
      const days = Math.max(0, fix.change.landing.time - suspect.change.landing.time) / DAY_MS;
      const byLines =
        fix.sureness *
        Math.sqrt(weigh(suspect) / heaviest) *
        // Old lines, and those of a sweeping change, are often blamed by chance.
        fade(days, 365) *
        fade(codeLines.get(suspect.change) ?? 0, 3000) *
        fade(fix.codeLines, 100);
      const byName = suspect.mention ? MENTION_SCORES[suspect.mention] : 0;
      return { ...suspect, fix, score: 1 - (1 - 0.85 * byLines) * (1 - byName) };
    })
    .toSorted((a, b) => b.score - a.score);
  const blamed = pairs.filter(({ mention }) => mention === "reverts" || mention === "blames");
  if (blamed.length > 0) return blamed;
  const least = Math.max(LEAST_SCORE, (pairs[0]?.score ?? 0) * RIVAL_SHARE);
  return pairs.slice(0, MOST_SUSPECTS).filter(({ score }) => score >= least);
}

/** From 1 at nothing, through a half at `half`, towards 0. */
function fade(amount: number, half: number): number {
  return 1 / Math.sqrt(1 + (3 * amount) / half);
}
