// What a reader who stops after the first screen must know.
import { formatCount, sumOrUnknown } from "@revtrace/core/internal";
import { formatCost } from "@revtrace/report";
import { formatShare, type Overview } from "@revtrace/report/internal";
import { describeConfiguration } from "../../render/wording.ts";
import type { Backtest, Gate, Rate } from "../result.ts";
import {
  formatAverage,
  formatCostRange,
  formatDays,
  formatEstimate,
  formatRate,
  type Names,
  type Scored,
} from "./wording.ts";

type Answer = Pick<Overview, "headline" | "lead" | "figures">;

const SIGNIFICANT = 0.05;

export function describeAnswer(backtest: Backtest, names: Names): Answer {
  const { configurations, comparison } = backtest;
  const [a, b] = configurations;
  if (!a && backtest.bugs.length > 0) return describeLabelsAlone(backtest);
  if (!a || a.score.caught.of === 0) return describeNoAnswer(backtest, names);
  return b && comparison ? describeContest(a, b, comparison, names) : describeOne(a, names);
}

function describeLabelsAlone({ bugs }: Backtest): Answer {
  return {
    headline: `The labeller confirmed ${formatCount(bugs.length, "shipped bug")}.`,
    lead: [
      "No change was reviewed. A backtest of the same history won't pay for these labels again.",
    ],
    figures: [],
  };
}

function describeNoAnswer({ status, bugs, history }: Backtest, names: Names): Answer {
  if (bugs.length > 0 || status === "incomplete") {
    const lead = ["A bug counts only once its change has been reviewed and the review judged."];
    return {
      headline: "No bug was replayed to the end, so there is no answer yet.",
      lead,
      figures: [],
    };
  }
  const isNarrowed = history.since !== null || history.last !== null;
  const cure = isNarrowed
    ? ` Read more of the history, with an earlier \`${names.since}\` or a larger \`${names.last}\`.`
    : "";
  return {
    headline: "No shipped bug was found to test Revtrace on.",
    lead: [`That says nothing about the reviewer, for or against.${cure}`],
    figures: [],
  };
}

/** The configuration's own gate, or the default one where it never fails. */
function chooseGate({ score, settings }: Scored): Gate | undefined {
  const failOn = settings.failOn === "never" ? "high" : settings.failOn;
  return score.gates.find((gate) => gate.failOn === failOn);
}

function describeOne(configuration: Scored, names: Names): Answer {
  const { caught, costPerChange, costPerBugCaught, changes, usage, medianDaysLived } =
    configuration.score;
  const gate = chooseGate(configuration);
  const [low, high] = caught.interval?.map(formatShare) ?? [];
  const lived =
    medianDaysLived.caught === null
      ? ""
      : ` ${caught.count === 1 ? "The one that it caught lived" : "Those that it caught lived a median of"} ${formatDays(medianDaysLived.caught)} before the real fix.`;
  const gateFigures = gate && [
    toFigure("Stopped before the merge", gate.bugsStopped),
    toFigure("Untouched changes blocked", gate.untouchedBlocked),
  ];
  return {
    headline:
      caught.of === 1
        ? `Revtrace would have ${caught.count === 1 ? "caught" : "missed"} the one shipped bug that it was tested on.`
        : `Revtrace would have caught ${caught.count} of ${caught.of} bugs that shipped.`,
    lead: [
      `From a sample of this size, expect it to catch between ${low} and ${high} of such bugs.${lived}`,
      `${describeGate(configuration, names)} ${describePrice(configuration)}`,
    ],
    figures: [
      toFigure("Bugs caught", caught),
      ...(gateFigures ?? []),
      toCostFigure("for each change", costPerChange, usage, changes),
      toCostFigure("for each bug caught", costPerBugCaught, usage, caught.count),
    ],
  };
}

function toFigure(name: string, rate: Rate): Overview["figures"][number] {
  return { name, value: formatRate(rate), note: formatEstimate(rate) || "none was reviewed" };
}

/** Without a price, the tokens still let a reader work the cost out. */
function toCostFigure(
  per: string,
  cost: Scored["score"]["costPerChange"],
  usage: Scored["score"]["usage"],
  over: number,
): Overview["figures"][number] {
  const tokens = averageTokens(usage, over);
  if (cost.usd !== null || tokens === null || over === 0) {
    return { name: `Cost ${per}`, value: formatAverage(cost, over), note: formatCostRange(cost) };
  }
  return {
    name: `Tokens ${per}`,
    value: tokens.toLocaleString("en-US"),
    note: "at an unknown price",
  };
}

function averageTokens(usage: Scored["score"]["usage"], over: number): number | null {
  const tokens = sumOrUnknown([usage.inputTokens, usage.outputTokens]);
  return tokens === null ? null : Math.round(tokens / over);
}

function describeGate(configuration: Scored, names: Names): string {
  const gate = chooseGate(configuration);
  if (!gate) return "";
  const { failOn, bugsStopped, untouchedBlocked } = gate;
  const stopped = `As a required check, with \`${names.failOn} ${failOn}\`, it would have stopped ${formatCount(bugsStopped.count, "bug")} before the merge`;
  if (untouchedBlocked.of === 0) {
    return `${stopped}. No untouched change was reviewed, so its false alarms are unknown.`;
  }
  return `${stopped}, and blocked ${untouchedBlocked.count} of ${formatCount(untouchedBlocked.of, "change")} that no fix has touched.`;
}

function describePrice({ score: { costPerChange, usage, changes } }: Scored): string {
  if (costPerChange.usd !== null)
    return `A review cost ${formatCost(costPerChange.usd)} on average.`;
  const tokens = averageTokens(usage, changes);
  return tokens === null
    ? "What a review costs is unknown, since the model reported no usage."
    : `A review took ${formatCount(tokens, "token")} on average, at a price that isn't known.`;
}

/** It names a winner only if both the test bug by bug and the intervals allow it. */
function describeContest(
  a: Scored,
  b: Scored,
  comparison: NonNullable<Backtest["comparison"]>,
  names: Names,
): Answer {
  const { onlyA, onlyB, pValue } = comparison;
  const [ahead, behind] = onlyB > onlyA ? [b, a] : [a, b];
  const [best, other] = [ahead.score.caught, behind.score.caught];
  const isBeyondChance = pValue < SIGNIFICANT;
  const areApart = (best.interval?.[0] ?? 0) > (other.interval?.[1] ?? 1);
  const bugs = formatCount(best.of, "shipped bug");
  const counts = `${a.name} caught ${a.score.caught.count} of ${bugs} and ${b.name} caught ${b.score.caught.count}`;
  const odds = pValue < 0.001 ? "p<0.001" : `p=${pValue.toFixed(3)}`;
  const split = `${a.name} caught ${onlyA} that ${b.name} missed, and ${b.name} caught ${onlyB} that ${a.name} missed. Chance ${isBeyondChance ? "would rarely" : "could well"} give such a split (${odds})`;

  let headline = `${counts}: too close to name a winner.`;
  let verdict = onlyA + onlyB === 0 ? "They caught the same bugs." : `${split}.`;
  if (isBeyondChance && areApart) {
    headline = `${ahead.name} catches more: ${best.count} of ${bugs}, against ${other.count} for ${behind.name}.`;
  } else if (isBeyondChance) {
    headline = `${counts}.`;
    verdict = `${split}, which favours ${ahead.name}. But their intervals overlap, so test on more bugs before you choose.`;
  }
  return {
    headline,
    lead: [
      verdict,
      ...[a, b].map((each) => `${describeConfiguration(each)}. ${describeGate(each, names)}`),
    ],
    figures: [
      ...[a, b].map(({ name, score }) => toFigure(`Caught by ${name}`, score.caught)),
      ...[a, b].map(({ name, score: { costPerChange, changes } }) => ({
        name: `${name}'s cost for each change`,
        value: formatAverage(costPerChange, changes),
        note: formatCostRange(costPerChange),
      })),
    ],
  };
}
