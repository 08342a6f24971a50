import { formatCount, formatNumber } from "@revtrace/core/internal";
import { formatCost, renderJson, type TerminalOptions } from "@revtrace/report";
import { type Block, renderBlocks } from "@revtrace/report/internal";
import { describeModel, formatTotalTokens } from "../../render/wording.ts";
import { totalUsage } from "../../scoring/score.ts";
import type { BacktestPlan } from "./dry-run.ts";

export function renderBacktestPlan(
  plan: BacktestPlan,
  format: "terminal" | "markdown" | "json",
  screen: TerminalOptions = {},
): string {
  if (format === "json") return renderJson(plan);
  const blocks = describePlan(plan);
  return renderBlocks(blocks, format, screen);
}

function describePlan({
  repo,
  commits,
  candidates,
  model,
  labelling,
  reviews,
}: BacktestPlan): Block[] {
  const heading = { heading: "Backtest: dry run" };
  const summary = {
    text: `${formatCount(candidates.length, "candidate")} in ${formatCount(commits, "commit")} of ${repo}.`,
  };
  if (candidates.length === 0) return [heading, summary];
  const name = (commit: string, pr: number | null): string =>
    pr === null ? commit.slice(0, 8) : `#${pr}`;
  const steps = Object.entries({
    Labelling: labelling,
    "Reviews, if all are confirmed": reviews,
    Total: totalUsage([labelling, reviews]),
  });
  return [
    heading,
    {
      columns: ["Landed", "Change", "Fix", "Traced by", "What the fix says"].map((header) => ({
        header,
      })),
      rows: candidates.map((each) => [
        each.date.slice(0, 10),
        name(each.head, each.pr),
        name(each.fix, each.fixPr),
        each.tracedBy[0] ?? "",
        each.fixSubject,
      ]),
    },
    summary,
    {
      columns: [
        { header: "Step" },
        ...["Calls", "Tokens", "Cost"].map((header) => ({ header, align: "right" as const })),
      ],
      rows: steps.map(([step, usage]) => [
        step,
        formatNumber(usage.calls),
        formatTotalTokens(usage),
        formatCost(usage.costUsd),
      ]),
    },
    {
      text: `No model was called. The likeliest candidates are first, and the labeller will reject some. The cost is scaled up from a sample${model && labelling.costUsd !== null ? `, at the prices of ${describeModel(model)}` : ""}. It is for short replies: reasoning, findings and the judge add to it.`,
    },
  ];
}
