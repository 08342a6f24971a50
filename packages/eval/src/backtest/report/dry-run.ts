import { formatCount, formatNumber } from "@revtrace/core/internal";
import { formatCost, renderJson, type TerminalOptions } from "@revtrace/report";
import { type Block, numeric, renderBlocks } from "@revtrace/report/internal";
import { mapEnds } from "../../estimate.ts";
import { describeConfiguration, describeModel, formatTotalTokens } from "../../render/wording.ts";
import { totalUsage } from "../../scoring/score.ts";
import type { BacktestPlan } from "../dry-run.ts";
import { formatCommit } from "./wording.ts";

const HEADERS = ["Landed", "Change", "Fix", "Traced by", "What the fix says"];

export function renderBacktestPlan(
  plan: BacktestPlan,
  format: "terminal" | "markdown" | "json",
  screen: TerminalOptions = {},
): string {
  if (format === "json") return renderJson(plan);
  const blocks = [
    { heading: "Backtest: dry run" },
    ...describeCandidates(plan),
    ...describeCost(plan),
  ];
  return renderBlocks(blocks, format, screen);
}

function describeCandidates({ repo, commits, candidates, changes }: BacktestPlan): Block[] {
  if (candidates.length === 0 && changes.suspected > 0) return [];
  const found = `${formatCount(candidates.length, "candidate")} in ${formatCount(commits, "commit")} of ${repo}.`;
  if (candidates.length === 0) return [{ text: found }];
  const name = (commit: string, pr: number | null): string =>
    pr === null ? formatCommit(commit) : `#${pr}`;
  const rows = candidates.map((each) => [
    each.date.slice(0, 10),
    name(each.head, each.pr),
    name(each.fix, each.fixPr),
    each.tracedBy[0] ?? "",
    each.fixSubject,
  ]);
  return [
    { columns: HEADERS.map((header) => ({ header })), rows },
    {
      text: `${found} The likeliest are first. A fix of a change from before those commits is not among them.`,
    },
  ];
}

function describeCost({ candidates, changes, labeller, configurations }: BacktestPlan): Block[] {
  if (changes.suspected === 0) return [];
  const isLabelled = candidates.length > 0;
  const steps = [
    ...(isLabelled ? [{ ...labeller, name: "Labelling" }] : []),
    ...configurations.map((each) => ({ ...each, name: `${each.name}'s reviews` })),
  ];
  const total = { name: "Total", ...mapEnds((end) => totalUsage(steps.map((step) => step[end]))) };
  const rows = [...steps, total].map(({ name, usage, likelyUsage, highUsage }) => [
    name,
    formatNumber(usage.calls),
    formatTotalTokens(usage),
    ...[usage, likelyUsage, highUsage].map(({ costUsd }) => formatCost(costUsd)),
  ]);
  const reviews = `The reviews are of ${formatCount(changes.suspected, "suspected change")} and ${formatCount(changes.untouched, "untouched one")}${isLabelled ? ", and fewer for each that the labeller rejects" : ""}. The judge adds a short call for each finding on a bug's change.`;
  const measures = numeric("Calls", "Tokens", "Cost", "With findings", "High end");
  return [
    {
      items: [
        ...(isLabelled && labeller.model ? [`Labeller: ${describeModel(labeller.model)}`] : []),
        ...configurations.map(describeConfiguration),
      ],
    },
    { columns: [{ header: "Step" }, ...measures], rows, totalled: true },
    {
      text: `No model was called, and the figures are scaled up from a sample. The cost is for short replies that find nothing, the next column for some reasoning and findings, and the high end for every call at its output limit. A backtest stops at its budget, whatever these say. ${configurations.length > 0 ? reviews : ""}`,
    },
  ];
}
