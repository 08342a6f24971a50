import { setTimeout as sleep } from "node:timers/promises";
import { claim, lensReply, type ModelScript, reviewScript } from "@revtrace/testkit";
import { createRandom } from "./made-up-code.ts";

export interface Call {
  from: number;
  to: number;
}

/** Finds a defect in every other unit, which the verifier accepts. */
export const FINDING_SCRIPT = reviewScript({
  logic({ text }) {
    const [, path, line, evidence] = /^File "(.+?)"[\s\S]*?^(\d+) \+(.{20,300})$/m.exec(text) ?? [];
    if (!path || !evidence || createRandom(`${path} ${line}`)() < 0.5) return undefined;
    return lensReply(claim({ path, line: Number(line), evidence }));
  },
});

/** Answers after 0.25 to 4 times the usual delay, and notes in `calls` when each one ran. */
export function unevenScript(usualMs: number, calls: Call[]): ModelScript {
  return async (request) => {
    const from = performance.now();
    await sleep(usualMs * 4 ** (2 * createRandom(request.text)() - 1));
    calls.push({ from, to: performance.now() });
    return FINDING_SCRIPT(request);
  };
}

/** The mean number of calls in flight, from the first call up to `until`. */
export function meanInFlight(calls: readonly Call[], until: number): number {
  const start = Math.min(...calls.map(({ from }) => from));
  const busy = calls.reduce(
    (sum, { from, to }) => sum + Math.max(Math.min(to, until) - from, 0),
    0,
  );
  return Math.round((100 * busy) / (until - start)) / 100;
}
