import type { PruneResult, RunList, RunSummary } from "@revtrace/artifact-store";
import {
  type Column,
  formatCost,
  formatDuration,
  renderTable,
  type TerminalOptions,
} from "@revtrace/report";
import { z } from "zod";
import { noTeamError, type RemovalFlags, sparesTeam } from "../team/removal.ts";
import { counted, numeric } from "@revtrace/engine/internal";
import { type HistoryOptions, printAnswer } from "./answer.ts";
import { type OpenRuns, openRuns } from "@revtrace/engine/internal";

const Scoped = z.object({ cacheScope: z.string() });

const NOT_APPLICABLE = "–";

const COLUMNS: Column[] = [
  { header: "Run (UTC)" },
  { header: "Status" },
  ...numeric("Findings", "Time", "Cost"),
  { header: "Change" },
];

export async function listRuns(options: HistoryOptions & { limit: number }): Promise<void> {
  await using runs = await openRuns(options);
  await printAnswer(await runs.history.list({ limit: options.limit }), options, renderList);
}

export async function pruneRuns(
  options: HistoryOptions & { keep?: number; olderThan?: number } & RemovalFlags,
): Promise<void> {
  const teamLeftAlone = sparesTeam(options, process.env);
  await using runs = await openRuns({ ...options, local: !options.team });
  if (options.team && !runs.team) throw noTeamError();
  const result = await runs.history.prune({ keep: options.keep, olderThanDays: options.olderThan });
  const whose = runs.team ? " That covers the team's database too." : "";
  const spared = teamLeftAlone ? " The team's database was left alone; --team prunes it too." : "";
  const answer = { ...result, ...(teamLeftAlone && { teamLeftAlone }) };
  await printAnswer(answer, options, () => renderPruned(result) + whose + spared);
}

export async function reindex(options: HistoryOptions): Promise<void> {
  await using runs = await openRuns(options);
  const shared = runs.team && (await shareOwnRuns(runs, options));
  const result = { schemaVersion: 1, indexed: await runs.history.reindex(), shared };
  const sharing =
    shared === undefined ? "" : ` Shared ${counted(shared, "run")} of this machine's.`;
  await printAnswer(
    result,
    options,
    ({ indexed }) => `Indexed ${counted(indexed, "run")}.${sharing}`,
  );
}

/** A state folder may also hold other repositories' runs, from `--pr` or `--state-dir`. */
async function shareOwnRuns({ team }: OpenRuns, options: HistoryOptions): Promise<number> {
  await using own = await openRuns({ ...options, local: true });
  let shared = 0;
  for (const { runId } of (await own.history.list()).runs) {
    const run = await own.open(runId);
    const scope = Scoped.safeParse(run.manifest.request).data?.cacheScope;
    if (scope === team?.repository && (await team?.share(run))) shared++;
  }
  return shared;
}

function renderList({ total, runs }: RunList, screen: TerminalOptions): string {
  if (total === 0)
    return "No runs yet. Review a change, or look elsewhere with --repo or --state-dir.";
  const notes = [
    runs.length < total &&
      `The newest ${runs.length} of ${counted(total, "run")}; --limit lists more.`,
    runs.some(({ status }) => status === "interrupted") &&
      "`revtrace resume [RUN]` finishes an interrupted run.",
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
  return `Removed ${counted(removed.length, "run")} and kept ${counted(kept, "run")}.${spared}`;
}
