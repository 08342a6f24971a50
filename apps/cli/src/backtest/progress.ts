import { formatCount } from "@revtrace/core/internal";
import type { BacktestProgress } from "@revtrace/eval";
import { formatCost } from "@revtrace/report";
import type { Cli } from "../io.ts";
import { openLiveArea, say } from "../stderr.ts";

const BAR_WIDTH = 24;

/** A bar in a terminal, and elsewhere a line for each change. */
export async function openProgress(cli: Cli): Promise<(progress: BacktestProgress) => void> {
  const area = cli.env.TERM === "dumb" ? undefined : await openLiveArea(cli);
  return (progress) => {
    const { done, total } = progress;
    if (total === 0) return;
    const filled = Math.floor((BAR_WIDTH * done) / total);
    const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    if (area) area(`${bar} ${done}/${total}  ${describeProgress(progress)}`);
    else if (done > 0) say(cli, `[${done}/${total}] ${describeProgress(progress)}`);
  };
}

function describeProgress({ bugs, caught, costUsd, tokens }: BacktestProgress): string {
  const [byA, byB] = caught;
  const catches = byB === undefined ? `${byA} caught` : `A caught ${byA} and B ${byB}`;
  const spent = costUsd > 0 ? formatCost(costUsd) : formatCount(tokens, "token");
  return `${formatCount(bugs, "bug")}, ${catches}${tokens > 0 ? `, ${spent}` : ""}`;
}
