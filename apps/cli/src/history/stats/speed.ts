import type { RunStats } from "@revtrace/artifact-store";
import { formatCount, formatNumber } from "@revtrace/core/internal";
import { formatDuration, formatTokens } from "@revtrace/report";
import { numeric, type Passage } from "@revtrace/report/internal";

type Group = RunStats["groups"][number];
type Measures = Group["stages"][number];

const GROUPS_SHOWN = 3;

export function describeSpeed({ latest, groups }: RunStats): Passage[] {
  const hidden = groups.length - GROUPS_SHOWN;
  return [
    ...(latest ? [{ text: describePace(latest) }] : []),
    ...groups.slice(0, GROUPS_SHOWN).flatMap(describeGroup),
    ...(hidden > 0
      ? [{ note: `\`--format json\` has ${formatCount(hidden, "older group")} too.` }]
      : []),
  ];
}

function describePace(latest: NonNullable<RunStats["latest"]>): string {
  const { runId, latencyMs, usualLatencyMs, comparedWith, slowStage } = latest;
  const subject = `The latest run, ${runId},`;
  if (latencyMs === null) return `${subject} was resumed, so its time isn't compared.`;
  const took = `${subject} took ${formatDuration(latencyMs)}`;
  if (latest.pace === "unknown") return `${took}. Too few runs like it came before to compare.`;

  const usual = `the usual ${formatDuration(usualLatencyMs)} (median of ${comparedWith} like runs)`;
  if (latest.pace === "usual") return `${took}, against ${usual}. That is no real delay.`;
  if (!slowStage) return `${took}, slower than ${usual}. No one stage explains it.`;
  const { name, calls, usualCalls } = slowStage;
  const work =
    calls === 0 ? "" : `, with ${formatCount(calls, "model call")} (usually ${usualCalls})`;
  return [
    `${took}, slower than ${usual}.`,
    `The stage that lost the most time is ${name}: ${formatDuration(slowStage.latencyMs)} instead of ${formatDuration(slowStage.usualLatencyMs)}${work}.`,
    `\`revtrace show ${runId} --timeline\` draws it.`,
  ].join(" ");
}

function describeGroup(group: Group): Passage[] {
  const { model, calledModel, runs, stages } = group;
  const name = model ? `${model.provider} ${model.id}` : "no model";
  const title = `${formatCount(runs, "run")} with ${name}${model && !calledModel ? " and no call" : ""}`;
  const tokens = calledModel ? ["Tokens in", "p95", "Tokens out", "p95"] : [];
  const columns = [{ header: "Stage" }, ...numeric("Runs", "Time", "p95", ...tokens)];
  const rows = [...stages, { ...group, name: "whole run" }].map((measures) =>
    renderCells(measures).slice(0, columns.length),
  );
  return [{ text: `${title}, median and p95:` }, { columns, rows, totalled: true }];
}

function renderCells({ name, runs, latencyMs, inputTokens, outputTokens }: Measures): string[] {
  const pair = (spread: Measures["latencyMs"], format: typeof formatTokens): string[] => [
    format(spread?.median ?? null),
    format(spread?.p95 ?? null),
  ];
  return [
    name,
    formatNumber(runs),
    ...pair(latencyMs, formatDuration),
    ...pair(inputTokens, formatTokens),
    ...pair(outputTokens, formatTokens),
  ];
}
