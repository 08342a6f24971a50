import { formatCount } from "@revtrace/core/internal";
import { openHistory } from "@revtrace/workspace/internal";
import { z } from "zod";
import { readLabelledRounds } from "./labelled.ts";
import { mineHistory } from "./mine/mine.ts";
import type { BacktestOptions } from "./options.ts";
import { listSuspects, Round } from "./round.ts";
import { addMatches, keepOldEnough, shuffle } from "./sample.ts";
import type { Prepared } from "./session.ts";

export const Plan = z.object({
  repo: z.string(),
  head: z.string(),
  rounds: z.array(Round),
  warnings: z.array(z.string()),
});
export type Plan = z.infer<typeof Plan>;

const DEFAULT_SEED = 1;

/** Decides which changes are replayed, and in what order. It calls no model. */
export async function planRounds(
  { setup, clone, signal }: Prepared,
  { head: end, since, last, labels, sample = Infinity, seed = DEFAULT_SEED }: BacktestOptions,
): Promise<Plan> {
  setup.say("Mining the history.");
  const mined = await mineHistory(clone, { head: end, since, last, signal });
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
  if (untouched.length === 0 && drawn.length > 0) {
    warnings.push("No change has gone without a fix for long enough to show the noise.");
  }
  const rounds = drawn.length > 0 ? await addMatches(history, drawn, untouched, seed) : [];
  return { repo: mined.repo, head: mined.head, rounds, warnings };
}
