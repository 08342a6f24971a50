import { formatCount } from "@revtrace/core/internal";
import { formatCost } from "@revtrace/report";
import { numeric, type Passage } from "@revtrace/report/internal";
import { NOTHING } from "../../render/wording.ts";
import type { Backtest, BacktestScore } from "../result.ts";
import { formatAverage, formatCostRange, formatDays, type Names, toMeter } from "./wording.ts";

export function describeSideBySide({ configurations }: Backtest): Passage[] {
  if (configurations.length < 2) return [];
  const toRow = <Cell>(name: string, read: (score: BacktestScore) => Cell): (string | Cell)[] => [
    name,
    ...configurations.map(({ score }) => read(score)),
  ];
  const rows = [
    toRow("Bugs caught", ({ caught }) => toMeter(caught, "good")),
    toRow("Untouched changes with a finding", (score) =>
      toMeter(score.untouchedFlagged, "incomplete"),
    ),
    toRow(
      "Findings for each untouched change",
      (score) => score.findingsPerUntouchedChange?.toFixed(2) ?? NOTHING,
    ),
    toRow("Median life of a bug caught", (score) => formatDays(score.medianDaysLived.caught)),
    toRow("Median life of a bug missed", (score) => formatDays(score.medianDaysLived.missed)),
  ];
  return [
    {
      columns: [{ header: "Measure" }, ...numeric(...configurations.map(({ name }) => name))],
      rows,
    },
  ];
}

/** Two configurations take turns, so that their bars lie next to each other. */
export function describeGates({ configurations }: Backtest, names: Names): Passage[] {
  const rows = (configurations[0]?.score.gates ?? []).flatMap(({ failOn }, at) =>
    configurations.flatMap(
      ({
        name,
        score: {
          gates: { [at]: gate },
        },
      }) =>
        gate
          ? [
              [
                configurations.length > 1 ? `${failOn}, ${name}` : failOn,
                toMeter(gate.bugsStopped, "good"),
                toMeter(gate.untouchedBlocked, "incomplete"),
                toMeter(gate.bugsBlocked, "neutral"),
              ],
            ]
          : [],
    ),
  );
  const measures = numeric(
    "Bugs stopped",
    "Untouched changes blocked",
    "Bugs blocked for any reason",
  );
  return [
    {
      text: `\`${names.failOn}\` is the severity at which a finding blocks a merge. A lower one stops more bugs, and holds up more of the other work.`,
    },
    { columns: [{ header: names.failOn }, ...measures], rows },
    {
      note: "A bug is stopped when the finding about it blocks its change. The last column also counts a block for another finding, which would not have named the bug.",
    },
  ];
}

export function describeCost({ configurations, labeller, judge, spent }: Backtest): Passage[] {
  const rows = configurations.flatMap(({ name, score }) => {
    const by = configurations.length > 1 ? `, ${name}` : "";
    const { costPerChange, costPerBugCaught, changes, caught } = score;
    return [
      [
        `For each change${by}`,
        formatAverage(costPerChange, changes),
        formatCostRange(costPerChange) || NOTHING,
        String(changes),
      ],
      [
        `For each bug caught${by}`,
        formatAverage(costPerBugCaught, caught.count),
        formatCostRange(costPerBugCaught) || NOTHING,
        String(caught.count),
      ],
    ];
  });
  const parts = [
    ...(labeller ? [`labelling ${formatCost(labeller.usage.costUsd)}`] : []),
    ...configurations.map(
      ({ name, spent }) =>
        `${configurations.length > 1 ? `${name}'s ` : ""}reviews ${formatCost(spent.costUsd)}`,
    ),
    ...(configurations.length > 0 ? [`judging ${formatCost(judge.usage.costUsd)}`] : []),
  ];
  const payers = [labeller?.usage, judge.usage, ...configurations.map((each) => each.spent)];
  const isPriced = spent.costUsd !== null || payers.some((usage) => usage?.costUsd);
  const averages: Passage[] = [
    { columns: [{ header: "Reviews" }, ...numeric("Cost", "95% interval", "Over")], rows },
    {
      note: "Changes with a bug are far commoner in this sample than in daily work, so in use each bug caught will cost more. To budget, multiply the cost for each change by your number of changes.",
    },
  ];
  return [
    ...(configurations.some(({ score }) => score.changes > 0) ? averages : []),
    {
      text: `The backtest itself took ${formatCount(spent.calls, "model call")}. Its cost ${isPriced ? `was ${formatCost(spent.costUsd)}: ${parts.join(", ")}` : "is unknown"}.`,
    },
  ];
}
