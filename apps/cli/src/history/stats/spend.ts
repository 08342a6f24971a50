import type { RunStats } from "@revtrace/artifact-store";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import { formatCost } from "@revtrace/report";
import { numeric, type Passage } from "@revtrace/report/internal";

type Cost = RunStats["spend"];

/** A sum with a part that has no price is a floor, and never passes for the whole. */
export function formatSum({ totalUsd, knownUsd }: Cost, over = 1): string {
  if (over === 0) return "–";
  if (totalUsd !== null) return formatCost(totalUsd / over);
  return knownUsd === 0 ? "unknown" : `at least ${formatCost(knownUsd / over)}`;
}

export function describeTotalCost({ spend, fixes }: RunStats): string {
  const withFixes =
    fixes.runs > 0 ? `, with ${formatCount(fixes.runs, "run")} of \`revtrace fix\`` : "";
  const unpriced = formatCount(spend.unpricedRuns, "run");
  const caveat = spend.unpricedRuns > 0 ? `; no price is known for ${unpriced}` : "";
  return `Total cost: ${formatSum(spend)}${withFixes}${caveat}.`;
}

function describeSaving({ files, inputTokens, outputTokens, cost }: RunStats["saved"]): string {
  if (files === 0) return "The cache has reused no file's review yet.";
  const tokens =
    inputTokens === null || outputTokens === null
      ? "an unknown number of tokens"
      : formatCount(inputTokens + outputTokens, "token");
  const isUnknown = cost.totalUsd === null && cost.knownUsd === 0;
  const worth = isUnknown ? "whose price is unknown" : `worth ${formatSum(cost)}`;
  return `The cache spared ${formatCount(files, "file")} a second review. That saved ${tokens}, ${worth}.`;
}

export function describeSpend(stats: RunStats): Passage[] {
  const { finishedRuns, cost, unfinishedRuns, unfinishedCost, fixes, spend, saved } = stats;
  const toRow = (name: string, runs: number, sum: Cost): string[] => [
    name,
    formatNumber(runs),
    formatSum(sum, runs),
    formatSum(sum),
  ];
  return [
    {
      columns: [{ header: "Spent on" }, ...numeric("Runs", "Each", "Cost")],
      rows: [
        toRow("Reviews", finishedRuns, cost),
        ...(unfinishedRuns > 0
          ? [toRow("Unfinished reviews", unfinishedRuns, unfinishedCost)]
          : []),
        toRow("Fixes", fixes.runs, fixes.cost),
        toRow("Total", finishedRuns + unfinishedRuns + fixes.runs, spend),
      ],
      totalled: true,
    },
    { text: describeSaving(saved) },
    {
      note: "A reused file is counted at its share of what its first review took, at that day's price. Hints that shorten a review, and the provider's own prompt cache, are not counted as savings.",
    },
  ];
}
