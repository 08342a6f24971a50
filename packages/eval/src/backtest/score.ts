// Every number of a backtest's report, from its bugs and untouched changes.
import { type Finding, Severity } from "@revtrace/core";
import { compareSeverity } from "@revtrace/core/internal";
import { blocks } from "@revtrace/stages/internal";
import { median, totalUsage, wilsonInterval, Z_95 } from "../scoring/score.ts";
import type {
  Backtest,
  BacktestScore,
  Rate,
  Replay,
  ShippedBug,
  UntouchedChange,
} from "./result.ts";

/** The gravest `failOn` under which these findings fail the real gate. */
export function findGravestBlocking(findings: readonly Finding[]): Severity | null {
  return Severity.options.find((failOn) => findings.some((each) => blocks(each, failOn))) ?? null;
}

/** The score of the configuration at this index. */
export function scoreBacktest(
  allBugs: readonly ShippedBug[],
  allUntouched: readonly UntouchedChange[],
  at: number,
): BacktestScore {
  const bugs = allBugs.flatMap(({ counted, outcomes: { [at]: outcome }, change, daysLived }) =>
    counted && outcome ? { ...outcome, change, daysLived } : [],
  );
  const untouched = allUntouched.flatMap(({ counted, replays }) => (counted && replays[at]) || []);
  // A change with two bugs was paid for once.
  const buggy = new Map(
    bugs.map(({ change, replay }) => [`${change.base} ${change.head}`, replay]),
  );
  const replays = [...buggy.values(), ...untouched];
  const usage = totalUsage(replays.map((replay) => replay.usage));
  const caught = measureRate(bugs, ({ status }) => status === "caught");
  const medianDays = (status: string): number | null => {
    const days = bugs.flatMap((bug) => (bug.status === status ? (bug.daysLived ?? []) : []));
    return days.length > 0 ? median(days) : null;
  };
  const noise = untouched.flatMap(({ findings }) => findings).length;

  return {
    caught,
    untouchedFlagged: measureRate(untouched, ({ findings }) => findings.length > 0),
    findingsPerUntouchedChange: untouched.length > 0 ? noise / untouched.length : null,
    gates: Severity.options.map((failOn) => {
      const fails = (severity: Severity | null): boolean =>
        severity !== null && compareSeverity(severity, failOn) <= 0;
      return {
        failOn,
        bugsStopped: measureRate(bugs, ({ stoppedAt }) => fails(stoppedAt)),
        bugsBlocked: measureRate(bugs, ({ replay }) => fails(replay.blockedAt)),
        untouchedBlocked: measureRate(untouched, ({ blockedAt }) => fails(blockedAt)),
      };
    }),
    medianDaysLived: { caught: medianDays("caught"), missed: medianDays("missed") },
    changes: replays.length,
    usage,
    costPerChange: averageCost(replays),
    costPerBugCaught: divideCost(usage.costUsd, caught),
  };
}

/** Which of two configurations caught each counted bug. */
export function compareCatches(bugs: readonly ShippedBug[]): Backtest["comparison"] {
  const counts = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const { outcomes } of bugs.filter(({ counted }) => counted)) {
    const [byA, byB] = outcomes.map(({ status }) => status === "caught");
    if (byA) counts[byB ? "both" : "onlyA"]++;
    else counts[byB ? "onlyB" : "neither"]++;
  }
  return { ...counts, pValue: signTest(counts.onlyA, counts.onlyB) };
}

function measureRate<T>(all: readonly T[], holds: (each: T) => boolean): Rate {
  const [count, of] = [all.filter(holds).length, all.length];
  return { count, of, share: of > 0 ? count / of : null, interval: wilsonInterval(count, of) };
}

/** The mean, with the normal interval, which is rough for a few changes. */
function averageCost(replays: readonly Replay[]): BacktestScore["costPerChange"] {
  const costs = replays.flatMap(({ usage }) => usage.costUsd ?? []);
  const { length } = costs;
  if (length === 0 || length < replays.length) return { usd: null, interval: null };
  const usd = costs.reduce((sum, cost) => sum + cost, 0) / length;
  if (length === 1) return { usd, interval: null };
  const variance = costs.reduce((sum, cost) => sum + (cost - usd) ** 2, 0) / (length - 1);
  const reach = Z_95 * Math.sqrt(variance / length);
  return { usd, interval: [Math.max(0, usd - reach), usd + reach] };
}

/** The interval is that of the catches, which are far less certain than the cost. */
function divideCost(
  total: number | null,
  { count, of, interval }: Rate,
): BacktestScore["costPerBugCaught"] {
  if (total === null || count === 0 || !interval) return { usd: null, interval: null };
  const [low, high] = interval;
  return { usd: total / count, interval: [total / (high * of), total / (low * of)] };
}

/** Two-sided. It sums logarithms, since a thousand halvings would underflow. */
function signTest(a: number, b: number): number {
  const tosses = a + b;
  let logChance = -tosses * Math.LN2;
  let tail = 0;
  for (let heads = 0; heads <= Math.min(a, b); heads++) {
    tail += Math.exp(logChance);
    logChance += Math.log((tosses - heads) / (heads + 1));
  }
  return Math.min(1, 2 * tail);
}
