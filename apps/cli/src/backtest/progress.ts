import { formatCount, formatNumber } from "@revtrace/core/internal";
import type { BacktestOptions, BacktestProgress } from "@revtrace/eval";
import { formatCost } from "@revtrace/report";
import type { Cli } from "../io.ts";
import { openLiveArea, say } from "../stderr.ts";

const BAR_WIDTH = 24;
const COMMITS_BETWEEN_UPDATES = 100;

/** A bar in a terminal, and elsewhere a line for each change. */
export async function openProgress(
  cli: Cli,
): Promise<Pick<BacktestOptions, "onCommit" | "onProgress">> {
  const area = cli.env.TERM === "dumb" ? undefined : await openLiveArea(cli);
  return {
    onCommit(number, total) {
      if (number % COMMITS_BETWEEN_UPDATES === 0)
        area?.(`Reading commit ${formatNumber(number)} of ${formatNumber(total)}`);
    },
    onProgress(progress) {
      const { done, total } = progress;
      if (total === 0) return;
      const filled = Math.floor((BAR_WIDTH * done) / total);
      const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
      if (area) area(`${bar} ${done}/${total}  ${describeProgress(progress)}`);
      else if (done > 0) say(cli, `[${done}/${total}] ${describeProgress(progress)}`);
    },
  };
}

function describeProgress({ bugs, caught, costUsd, tokens }: BacktestProgress): string {
  const [byA, byB] = caught;
  const catches = byB === undefined ? `${byA} caught` : `A caught ${byA} and B ${byB}`;
  const spent = costUsd > 0 ? formatCost(costUsd) : formatCount(tokens, "token");
  const parts = [formatCount(bugs, "bug"), byA !== undefined && catches, tokens > 0 && spent];
  return parts.filter(Boolean).join(", ");
}
