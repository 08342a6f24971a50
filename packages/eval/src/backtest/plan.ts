import { formatCount } from "@revtrace/core/internal";
import { openHistory } from "@revtrace/workspace/internal";
import { z } from "zod";
import { readLabelledRounds } from "./labels-file.ts";
import { MinedHistory } from "./mine/candidate.ts";
import { mineHistory } from "./mine/mine.ts";
import type { BacktestOptions } from "./options.ts";
import { listSuspects, Round } from "./round.ts";
import { addMatches, keepOldEnough, shuffle } from "./sample.ts";
import type { Input } from "./session.ts";

export const Plan = MinedHistory.omit({ untouched: true }).extend({ rounds: z.array(Round) });
export type Plan = z.infer<typeof Plan>;

const DEFAULT_SEED = 1;

/** Decides which changes are replayed, and in what order. It calls no model. */
export async function planRounds(
  { setup, clone, signal }: Pick<Input, "setup" | "clone" | "signal">,
  options: BacktestOptions,
): Promise<Plan> {
  const { since, labels, replay = true, sample = Infinity, seed = DEFAULT_SEED } = options;
  const mined = await mineHistory(clone, { ...options, signal });
  const history = await openHistory(clone.root);
  const all =
    labels === undefined
      ? listSuspects(mined.candidates)
      : await readLabelledRounds(setup, history, mined, { labels, since });
  const drawn = shuffle(all, seed, ({ change }) => change.head).slice(0, sample);

  const [{ time = 0 } = {}] = await history.listMainLine(mined.head, 1);
  const suspected = new Set(all.map(({ change }) => change.head));
  const untouched = keepOldEnough(mined.untouched, all, new Date(time).toISOString()).filter(
    ({ head }) => !suspected.has(head),
  );
  const warnings = labels === undefined || all.length === 0 ? [...mined.warnings] : [];
  if (drawn.length < all.length) {
    warnings.push(
      `This is a random sample: ${drawn.length} of ${formatCount(all.length, "suspected change")}.`,
    );
  }
  const needsMatches = replay && drawn.length > 0;
  if (needsMatches && untouched.length === 0) {
    warnings.push("No change has gone without a fix for long enough to show the noise.");
  }
  const rounds = needsMatches ? await addMatches(history, drawn, untouched, seed) : drawn;
  const kept = new Set(drawn.flatMap((round) => round.candidates));
  const candidates = mined.candidates.filter((each) => kept.has(each));
  const { repo, head, commits, fixes } = mined;
  return { repo, head, commits, fixes, candidates, rounds, warnings };
}
