import type { PruneResult, RunList, RunSummary } from "@revtrace/artifact-store";
import { formatCount } from "@revtrace/core/internal";
import {
  type Column,
  formatCost,
  formatDuration,
  renderTable,
  type TerminalOptions,
} from "@revtrace/report";
import { numeric } from "@revtrace/report/internal";
import { openEngine } from "../engine.ts";
import type { Cli } from "../io.ts";
import { type HistoryFlags, printAnswer } from "./answer.ts";

const NOT_APPLICABLE = "–";

const COLUMNS: Column[] = [
  { header: "Run (UTC)" },
  { header: "Status" },
  ...numeric("Findings", "Time", "Cost"),
  { header: "Change" },
];

export async function listRuns(cli: Cli, flags: HistoryFlags & { limit: number }): Promise<void> {
  await using runs = await openEngine(cli, flags).history.open();
  await printAnswer(cli, await runs.history.list({ limit: flags.limit }), flags, renderList);
}

export async function pruneRuns(
  cli: Cli,
  flags: HistoryFlags & { keep?: number; olderThan?: number; team?: boolean },
): Promise<void> {
  const { keep, olderThan: olderThanDays, team } = flags;
  const result = await openEngine(cli, flags).history.prune({ keep, olderThanDays, team });
  const whose = team ? " That covers the team's database too." : "";
  const spared = result.teamLeftAlone
    ? " The team's database was left alone; --team prunes it too."
    : "";
  await printAnswer(cli, result, flags, () => renderPruned(result) + whose + spared);
}

export async function reindex(cli: Cli, flags: HistoryFlags): Promise<void> {
  const { indexed, shared } = await openEngine(cli, flags).history.reindex();
  const sharing =
    shared === undefined ? "" : ` Shared ${formatCount(shared, "run")} of this machine's.`;
  const text = `Indexed ${formatCount(indexed, "run")}.${sharing}`;
  await printAnswer(cli, { schemaVersion: 1, indexed, shared }, flags, () => text);
}

function renderList({ total, runs }: RunList, screen: TerminalOptions): string {
  if (total === 0)
    return "No runs yet. Review a change, or look elsewhere with --repo or --state-dir.";
  const notes = [
    runs.length < total &&
      `The newest ${runs.length} of ${formatCount(total, "run")}; --limit lists more.`,
    runs.some(({ status }) => status === "interrupted") &&
      "`revtrace resume [RUN]` finishes an interrupted run.",
    runs.some(({ status }) => status === "waiting") &&
      "`revtrace resume RUN` lists the requests that a waiting run has for the calling agent.",
  ].filter(Boolean);
  return [renderTable(COLUMNS, runs.map(renderCells), screen), ...notes].join("\n");
}

function renderCells({
  runId,
  status,
  passed,
  findings,
  latencyMs,
  usage,
  label,
}: RunSummary): string[] {
  return [
    runId,
    // A review that completed and found a blocking defect must not read as a pass.
    status === "success" ? (passed ? "passed" : "blocked") : status,
    String(findings ?? NOT_APPLICABLE),
    latencyMs === null ? NOT_APPLICABLE : formatDuration(latencyMs),
    usage?.calls ? formatCost(usage.costUsd) : NOT_APPLICABLE,
    label,
  ];
}

function renderPruned({ removed, running, kept }: PruneResult): string {
  const spared = running.length === 0 ? "" : ` Still running: ${running.join(", ")}.`;
  return `Removed ${formatCount(removed.length, "run")} and kept ${formatCount(kept, "run")}.${spared}`;
}
