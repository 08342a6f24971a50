import { formatCount } from "@revtrace/core/internal";
import { formatPeriod, type Overview, type Passage } from "@revtrace/report/internal";
import { describeModel } from "../../render/wording.ts";
import type { Backtest, ShippedBug } from "../result.ts";
import { describeAnswer } from "./answer.ts";
import { MARKS, toBugCard, toCardId, toNoiseCard } from "./cards.ts";
import { describeCaveats, describeGaps, describeRejected } from "./caveats.ts";
import { describeCost, describeGates, describeSideBySide } from "./tables.ts";
import type { Names } from "./wording.ts";

type Sections = Overview["sections"];

/** Of each list of bugs, so that a long one can still be scanned. */
const UNFOLDED = 3;

const FOOTNOTE =
  "Ranges are 95% intervals. A model judged the catches, and the reviewer may have seen public code in training. The last section says how far to trust this.";

export function describeBacktest(backtest: Backtest, names: Names): Overview {
  const { history, configurations, reasons, warnings, status } = backtest;
  const { repository, from, to } = history;
  const [first, second] = configurations;
  const counted = backtest.bugs.filter((bug) => bug.counted);
  const hasScores = configurations.some(({ score }) => score.changes > 0);
  const incomplete = ["This backtest is incomplete, and counts only what finished.", ...reasons];
  return {
    kind: "Backtest",
    subject: [
      repository,
      ...(from && to ? [`changes of ${formatPeriod(from, to)}`] : []),
      ...(first && !second ? [`reviewed by ${describeModel(first.model)}`] : []),
      ...(backtest.labeller ? ["model-labelled"] : []),
    ],
    ...describeAnswer(backtest, names),
    warnings: [...(status === "incomplete" ? [incomplete.join(" ")] : []), ...warnings],
    footnote: hasScores ? FOOTNOTE : undefined,
    tallies: counted.length > 1 ? listTallies(backtest, counted) : [],
    sections: [
      {
        id: "versus",
        title: "Side by side",
        blocks: hasScores ? describeSideBySide(backtest) : [],
      },
      {
        id: "gates",
        title: "As a required check",
        blocks: hasScores ? describeGates(backtest, names) : [],
      },
      ...listBugSections(backtest, counted),
      { id: "untouched", title: "Findings on untouched changes", blocks: describeNoise(backtest) },
      { id: "cost", title: "Cost", blocks: describeCost(backtest) },
      { id: "not-run", title: "What wasn't run", blocks: describeGaps(backtest) },
      { id: "rejected", title: "Rejected candidates", blocks: describeRejected(backtest) },
      { id: "caveats", title: "How far to trust this", blocks: describeCaveats(backtest, names) },
    ],
  };
}

/** Bugs by who caught them: `10` is the first configuration alone. */
function groupByCatchers(bugs: ShippedBug[]): [string, ShippedBug[]][] {
  const groups = Map.groupBy(bugs, ({ outcomes }) =>
    outcomes.map(({ status }) => Number(status === "caught")).join(""),
  );
  return [...groups].sort(([a], [b]) => b.localeCompare(a));
}

function listTallies(backtest: Backtest, counted: ShippedBug[]): Overview["tallies"] {
  const bugs = groupByCatchers(counted).flatMap(([, group]) => group);
  return backtest.configurations.map(({ name }, at, { length }) => ({
    caption: `Each square is a bug. ${length > 1 ? name : "Revtrace"} caught the filled ones.`,
    squares: bugs.map((bug) => {
      const { label, tone } = MARKS[bug.outcomes[at]?.status ?? "not_run"];
      return { cardId: toCardId(backtest, bug), label: `${label}: ${bug.change.subject}`, tone };
    }),
  }));
}

function listBugSections(backtest: Backtest, counted: ShippedBug[]): Sections {
  const [a, b] = backtest.configurations.map(({ name }) => name);
  const titles: Record<string, string> = {
    ...{ "1": "Caught", "0": "Missed", "11": "Caught by both", "00": "Missed by both" },
    "": "Confirmed",
    ...{ "10": `Caught by ${a} alone`, "01": `Caught by ${b} alone` },
  };
  return groupByCatchers(counted).map(([catchers, bugs]) => ({
    id: `bugs-${catchers}`,
    title: `${titles[catchers]}: ${formatCount(bugs.length, "bug")}`,
    blocks: [{ cards: bugs.map((bug) => toBugCard(backtest, bug)), open: UNFOLDED }],
  }));
}

function describeNoise(backtest: Backtest): Passage[] {
  const counted = backtest.untouched.filter((change) => change.counted);
  if (counted.length === 0) return [];
  const flagged = counted.filter(({ replays }) =>
    replays.some(({ findings }) => findings.length > 0),
  );
  const sample = `${formatCount(counted.length, "change")} that no fix has touched`;
  if (flagged.length === 0) return [{ text: `There was no finding in ${sample}.` }];
  return [
    {
      text: `Of ${sample}, ${flagged.length} got a finding. This is the noise to expect, though a finding here may be a bug that nobody has met yet.`,
    },
    { cards: flagged.map((change, at) => toNoiseCard(backtest, change, at)), open: 0 },
  ];
}
