// Each candidate costs a model call, so of all that a fix points at only the likeliest are kept.
import type { Change } from "./changes.ts";
import { isSettingsPath } from "./code.ts";
import type { Fix, Suspect, Traced } from "./fixes.ts";
import { isTidying } from "./messages.ts";

export interface Pair extends Suspect {
  fix: Fix;
  score: number;
}

const DAY_MS = 86_400_000;
const LEAST_SCORE = 0.15;
/** A fix's second suspect must score this much, and come this near to its first. */
const RUNNER_UP = { score: 0.3, share: 0.6 };
/** Lines alone never prove as much as a message that names the cause. */
const MOST_BY_LINES = 0.85;
const BY_MENTION = { reverts: 0.9, blames: 0.9, names: 0.3 };

/** The likeliest first, with one pair for a change and the pull request that fixed it. */
export function rankPairs({ fixes, codeLines }: Traced): Pair[] {
  const pairs = fixes
    .flatMap((fix) => chooseSuspects(fix, codeLines))
    .toSorted((a, b) => b.score - a.score || b.fix.commit.time - a.fix.commit.time);
  // The same fix may have been copied to a release branch.
  return keepFirst(
    keepFirst(pairs, (fix) => fix.change.head.sha),
    (fix) => fix.digest,
  );
}

function keepFirst(pairs: readonly Pair[], identify: (fix: Fix) => string): Pair[] {
  const alike = Map.groupBy(pairs, ({ change, fix }) => `${change.head.sha} ${identify(fix)}`);
  return [...alike.values()].flatMap(([best]) => best ?? []);
}

function chooseSuspects(fix: Fix, codeLines: ReadonlyMap<Change, number>): Pair[] {
  const suspects = fix.suspects.filter(({ change }) => codeLines.has(change));
  // To revert a revert is to try the change again.
  if (
    suspects.some(({ change, mention }) => mention === "reverts" && /^Revert\b/.test(change.title))
  )
    return [];
  const heaviest = Math.max(0.5, ...suspects.map(weigh));
  const pairs = suspects
    .map((suspect) => {
      const share = Math.sqrt(weigh(suspect) / heaviest);
      const byLines = share * rateChance(fix, suspect, codeLines.get(suspect.change) ?? 0);
      const byMention = suspect.mention ? BY_MENTION[suspect.mention] : 0;
      return { ...suspect, fix, score: 1 - (1 - MOST_BY_LINES * byLines) * (1 - byMention) };
    })
    .toSorted((a, b) => b.score - a.score);
  const blamed = pairs.filter(({ mention }) => mention === "reverts" || mention === "blames");
  if (blamed.length > 0) return blamed;
  const [first, second] = pairs;
  if (!first || first.score < LEAST_SCORE) return [];
  const isClose =
    second && second.score >= Math.max(RUNNER_UP.score, first.score * RUNNER_UP.share);
  return isClose ? [first, second] : [first];
}

function weigh({ clues }: Suspect): number {
  return clues.reduce((sum, { weight }) => sum + weight, 0);
}

/** Old lines, those of a sweeping change and those under a large fix are often blamed by chance. */
function rateChance(fix: Fix, { change, clues }: Suspect, changedLines: number): number {
  const days = Math.max(0, fix.change.landing.time - change.landing.time) / DAY_MS;
  return (
    fix.sureness *
    Math.max(0.35, fade(days, 365)) *
    fade(changedLines, 3000) *
    fade(fix.codeLines, 100) *
    (isTidying(change.title) ? 0.5 : 1) *
    (clues.every(({ path }) => isSettingsPath(path)) ? 0.25 : 1)
  );
}

/** From 1 at nothing, through a half at `half`, towards 0. */
function fade(amount: number, half: number): number {
  return 1 / Math.sqrt(1 + (3 * amount) / half);
}
