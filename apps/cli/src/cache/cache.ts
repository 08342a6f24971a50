import { formatCount } from "@revtrace/core/internal";
import type { CacheStats } from "@revtrace/engine";
import { NO_REPOSITORY } from "@revtrace/engine/internal";
import { plainText, renderTable, type TerminalOptions } from "@revtrace/report";
import { numeric } from "@revtrace/report/internal";
import { openEngine } from "../engine.ts";
import { type HistoryFlags, printAnswer } from "../history/answer.ts";
import type { Cli } from "../io.ts";

export async function showStatistics(cli: Cli, flags: HistoryFlags): Promise<void> {
  const stats = await openEngine(cli, flags).cache.stats();
  await printAnswer(cli, { schemaVersion: 1, ...stats }, flags, renderStatistics);
}

export async function clear(
  cli: Cli,
  paths: string[],
  flags: HistoryFlags & { all?: boolean; team?: boolean },
): Promise<void> {
  const { all, team } = flags;
  const result = await openEngine(cli, flags).cache.clear({ paths, all, team });
  const entries = formatCount(result.removed, "entry", "entries");
  const whose = team ? " from the team's database" : "";
  const spared = result.teamLeftAlone
    ? " The team's database, which reviews use, was left alone; --team clears it."
    : "";
  const text = `Removed ${entries}${whose}.${spared}`;
  await printAnswer(cli, { schemaVersion: 1, ...result }, flags, () => text);
}

function renderStatistics(stats: CacheStats, screen: TerminalOptions): string {
  const where = `The cache at ${plainText(stats.path)}`;
  if (stats.repositories.length === 0) return `${where} is empty.`;
  const numbers = numeric("E-traces", "Results", "Size");
  const rows = stats.repositories.map(({ repository, etraces, results, bytes }) => [
    `${repository === NO_REPOSITORY ? "diffs outside a repository" : repository}${repository === stats.repository ? " (here)" : ""}`,
    String(etraces),
    String(results),
    formatBytes(bytes),
  ]);
  return [
    `${where} holds ${formatCount(stats.etraces, "e-trace")} for hints and ${formatCount(stats.results, "result")} for reuse.`,
    renderTable([{ header: "Repository" }, ...numbers], rows, screen),
    `Past ${formatCount(stats.maxEntries, "entry", "entries")} or ${formatBytes(stats.maxBytes)}, the oldest are evicted.`,
  ].join("\n");
}

function formatBytes(bytes: number): string {
  const kibibytes = bytes / 1024;
  return kibibytes < 10_240 ? `${Math.ceil(kibibytes)} KiB` : `${Math.round(kibibytes / 1024)} MiB`;
}
