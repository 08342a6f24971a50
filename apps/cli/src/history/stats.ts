import type { RunStats } from "@revtrace/artifact-store";
import { formatCount } from "@revtrace/core/internal";
import {
  formatCost,
  formatDuration,
  formatTokens,
  plainText,
  renderTable,
  type TerminalOptions,
} from "@revtrace/report";
import { numeric } from "@revtrace/report/internal";
import { openEngine } from "../engine.ts";
import type { Cli } from "../io.ts";
import { type HistoryFlags, printAnswer } from "./answer.ts";

type Group = RunStats["groups"][number];
type Measures = Group["stages"][number];

const GROUPS_SHOWN = 3;
const PATTERNS_SHOWN = 10;
const FATES = ["fixed", "dismissed", "ignored", "unknown"] as const;

export async function showStats(cli: Cli, flags: HistoryFlags): Promise<void> {
  await printAnswer(cli, await openEngine(cli, flags).history.stats(), flags, renderStats);
}

function renderStats(stats: RunStats, screen: TerminalOptions): string {
  if (!stats.latest) {
    return "No finished runs yet. Review a change, or look elsewhere with --repo or --state-dir.";
  }
  const hiddenGroups = stats.groups.length - GROUPS_SHOWN;
  return [
    totals(stats),
    pace(stats.latest),
    recurring("pattern", stats.patterns, screen),
    recurring("file", stats.files, screen),
    ...(stats.outcomes.length > 0 ? [outcomeTable(stats.outcomes, screen)] : []),
    ...stats.groups.slice(0, GROUPS_SHOWN).map((group) => groupTable(group, screen)),
    ...(hiddenGroups > 0
      ? [`--format json has ${formatCount(hiddenGroups, "older group")} too.`]
      : []),
  ]
    .map((block) => block.trimEnd())
    .join("\n\n");
}

function totals({ finishedRuns, unfinishedRuns, cost }: RunStats): string {
  const unfinished = unfinishedRuns === 0 ? "" : ` (and ${unfinishedRuns} unfinished, not counted)`;
  const atLeast = cost.knownUsd === 0 ? "unknown" : `at least ${formatCost(cost.knownUsd)}`;
  const total =
    cost.totalUsd === null
      ? `${atLeast}; no price is known for ${formatCount(cost.unpricedRuns, "run")}`
      : formatCost(cost.totalUsd);
  return `${formatCount(finishedRuns, "finished run")}${unfinished}. Total cost: ${total}.`;
}

function pace(latest: NonNullable<RunStats["latest"]>): string {
  const { runId, latencyMs, usualLatencyMs, comparedWith, slowStage } = latest;
  const subject = `The latest run, ${plainText(runId)},`;
  if (latencyMs === null) return `${subject} was resumed, so its time isn't compared.`;
  const took = `${subject} took ${formatDuration(latencyMs)}`;
  if (latest.pace === "unknown") return `${took}. Too few runs like it came before to compare.`;

  const usual = `the usual ${formatDuration(usualLatencyMs)} (median of ${comparedWith} like runs)`;
  if (latest.pace === "usual") return `${took}, against ${usual}. That is no real delay.`;
  if (!slowStage) return `${took}, slower than ${usual}.\nNo one stage explains it.`;
  const { name, calls, usualCalls } = slowStage;
  const work =
    calls === 0 ? "" : `, with ${formatCount(calls, "model call")} (usually ${usualCalls})`;
  return [
    `${took}, slower than ${usual}.`,
    `The stage that lost the most time is ${plainText(name)}: ${formatDuration(slowStage.latencyMs)} instead of ${formatDuration(slowStage.usualLatencyMs)}${work}.`,
    `\`revtrace show ${plainText(runId)} --timeline\` draws it.`,
  ].join("\n");
}

function recurring(noun: string, items: RunStats["files"], screen: TerminalOptions): string {
  if (items.length === 0) return `No ${noun} has had more than one distinct finding.`;
  return renderTable(
    [{ header: `Recurring ${noun}` }, ...numeric("Distinct findings", "Runs with a new one")],
    items.map(({ name, findings, runs }) => [name, String(findings), String(runs)]),
    screen,
  );
}

function outcomeTable(outcomes: RunStats["outcomes"], screen: TerminalOptions): string {
  const toRow = (name: string, some: RunStats["outcomes"]): string[] => [
    name,
    ...FATES.map((fate) => String(some.reduce((sum, one) => sum + one[fate], 0))),
  ];
  const others = outcomes.slice(PATTERNS_SHOWN);
  return renderTable(
    [{ header: "Findings by pattern" }, ...numeric("Fixed", "Dismissed", "Ignored", "Unknown")],
    [
      ...outcomes.slice(0, PATTERNS_SHOWN).map((one) => toRow(one.pattern, [one])),
      ...(others.length > 0 ? [toRow(formatCount(others.length, "other"), others)] : []),
      toRow("all", outcomes),
    ],
    screen,
  );
}

function groupTable(group: Group, screen: TerminalOptions): string {
  const { model, calledModel, runs, stages } = group;
  const name = model ? plainText(`${model.provider} ${model.id}`) : "no model";
  const title = `${formatCount(runs, "run")} with ${name}${model && !calledModel ? " and no call" : ""}`;
  const tokens = calledModel ? ["Tokens in", "p95", "Tokens out", "p95"] : [];
  const columns = [{ header: "Stage" }, ...numeric("Runs", "Time", "p95", ...tokens)];
  const rows = [...stages, { ...group, name: "whole run" }].map((measures) =>
    renderCells(measures).slice(0, columns.length),
  );
  return `${title}, median and p95:\n${renderTable(columns, rows, screen)}`;
}

function renderCells({ name, runs, latencyMs, inputTokens, outputTokens }: Measures): string[] {
  const pair = (spread: Measures["latencyMs"], format: typeof formatTokens): string[] => [
    format(spread?.median ?? null),
    format(spread?.p95 ?? null),
  ];
  return [
    name,
    String(runs),
    ...pair(latencyMs, formatDuration),
    ...pair(inputTokens, formatTokens),
    ...pair(outputTokens, formatTokens),
  ];
}
