import { z } from "zod";
import { isTypical, toGroupKey } from "./groups.ts";
import type { FinishedRecord } from "./record.ts";
import { computeSpread } from "./spread.ts";

/** "Usual" is the median of the most recent comparable runs, since providers and projects change. */
const MOST_COMPARED = 50;
const FEWEST_COMPARED = 2;
/** A delay counts only if it exceeds both of these limits. */
const NOISE_MS = 200;
const NOISE_SHARE = 0.25;

const SlowStage = z.object({
  name: z.string(),
  latencyMs: z.number(),
  usualLatencyMs: z.number(),
  calls: z.int(),
  usualCalls: z.number(),
});
type SlowStage = z.infer<typeof SlowStage>;

export const LatestRun = z.object({
  runId: z.string(),
  /** `unknown` when the run was resumed, or too few comparable runs came before it. */
  pace: z.enum(["usual", "slower", "unknown"]),
  latencyMs: z.number().nullable(),
  usualLatencyMs: z.number().nullable(),
  /** How many earlier runs were like this one. */
  comparedWith: z.int(),
  /** The stage that lost the most time; null unless the run was slower and a stage explains it. */
  slowStage: SlowStage.nullable(),
});
export type LatestRun = z.infer<typeof LatestRun>;

export function judgeLatestRun(newestFirst: FinishedRecord[]): LatestRun | null {
  const [latest, ...earlier] = newestFirst;
  if (!latest) return null;
  const kind = toGroupKey(latest);
  const peers = earlier
    .filter((record) => isTypical(record) && toGroupKey(record) === kind)
    .slice(0, MOST_COMPARED);

  const { latencyMs } = latest.outcome;
  const usualLatencyMs =
    peers.length < FEWEST_COMPARED
      ? null
      : computeMedian(peers.map(({ outcome }) => outcome.latencyMs));
  const facts = { runId: latest.runId, latencyMs, usualLatencyMs, comparedWith: peers.length };
  if (latencyMs === null || usualLatencyMs === null) {
    return { ...facts, pace: "unknown", slowStage: null };
  }
  if (!isSlower({ latencyMs, usualLatencyMs })) return { ...facts, pace: "usual", slowStage: null };
  return { ...facts, pace: "slower", slowStage: findSlowStage(latest, peers) };
}

function findSlowStage(latest: FinishedRecord, peers: FinishedRecord[]): SlowStage | null {
  const [slowest] = latest.outcome.stages
    .map(({ name, latencyMs, calls }) => {
      // A run that didn't need the stage spent nothing on it.
      const past = peers.map(({ outcome }) => outcome.stages.find((stage) => stage.name === name));
      const usualLatencyMs = computeMedian(past.map((stage) => stage?.latencyMs ?? 0));
      const usualCalls = computeMedian(past.map((stage) => stage?.calls ?? 0));
      return { name, latencyMs, usualLatencyMs, calls, usualCalls };
    })
    .filter(isSlower)
    .sort((a, b) => computeDelay(b) - computeDelay(a));
  return slowest ?? null;
}

type Timed = Pick<SlowStage, "latencyMs" | "usualLatencyMs">;

function computeDelay({ latencyMs, usualLatencyMs }: Timed): number {
  return latencyMs - usualLatencyMs;
}

function isSlower(timed: Timed): boolean {
  return computeDelay(timed) > Math.max(NOISE_MS, timed.usualLatencyMs * NOISE_SHARE);
}

function computeMedian(values: (number | null)[]): number {
  return computeSpread(values)?.median ?? 0;
}
