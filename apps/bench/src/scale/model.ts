import { setTimeout as sleep } from "node:timers/promises";
import { claim, lensReply, type ModelScript, reviewScript } from "@revtrace/testkit";
import type { Interval } from "../peers/figures.ts";
import { sum } from "../statistics.ts";
import { createRandom } from "./made-up-code.ts";

const USUAL_DELAY_MS = 300;

/** Finds a defect in every other unit, which the verifier accepts. */
export const FINDING_SCRIPT = reviewScript({
  logic({ text }) {
    const [, path, line, evidence] = /^File "(.+?)"[\s\S]*?^(\d+) \+(.{20,300})$/m.exec(text) ?? [];
    if (!path || !evidence || createRandom(`${path} ${line}`)() < 0.5) return undefined;
    return lensReply(claim({ path, line: Number(line), evidence }));
  },
});

/** Answers after 0.25 to 4 times the usual delay, and notes in `calls` when each one ran. */
export function unevenScript(calls: Interval[]): ModelScript {
  return async (request) => {
    const startedAt = performance.now();
    await sleep(USUAL_DELAY_MS * 4 ** (2 * createRandom(request.text)() - 1));
    calls.push({ startedAt, endedAt: performance.now() });
    return FINDING_SCRIPT(request);
  };
}

/** The mean number of calls in flight until the work runs out, which is when each slot has one left. */
export function meanInFlight(calls: readonly Interval[], slots: number): number {
  const starts = calls.map(({ startedAt }) => startedAt).sort((a, b) => a - b);
  // The last call of all joins the summaries.
  const [from = 0, until = 0] = [starts[0], starts.at(-1 - slots)];
  const busy = calls.map(({ startedAt, endedAt }) => Math.min(endedAt, until) - startedAt);
  return sum(busy.filter((ms) => ms > 0)) / (until - from);
}
