import { basename } from "node:path";
import { findOrigin } from "@revtrace/engine/internal";
import { renderJson } from "@revtrace/report";
import { type OverviewFormat, renderOverview } from "@revtrace/report/internal";
import { openEngine, type StateFlags } from "../../engine.ts";
import type { Cli } from "../../io.ts";
import { writeOutput } from "../../output.ts";
import { screenFor } from "../answer.ts";
import { describeStats } from "./describe.ts";

interface StatsFlags extends StateFlags {
  format?: OverviewFormat | "json";
  output?: string;
  since?: string;
  all?: boolean;
}

export async function showStats(cli: Cli, flags: StatsFlags): Promise<void> {
  const { format = "terminal", output, since, all } = flags;
  const engine = openEngine(cli, flags);
  const stats = await engine.history.stats({ since, all });
  if (format === "json") return writeOutput(cli, renderJson(stats), output);
  const repository = await engine.findRepository();
  const name = repository
    ? (await findOrigin(repository))?.name || basename(repository.root)
    : "No repository";
  const text = await renderOverview(describeStats(stats, name), format, screenFor(cli, output));
  return writeOutput(cli, text, output);
}
