import type { CacheExplanation, EngineReviewOptions } from "@revtrace/engine";
import { plainText } from "@revtrace/report";
import { openEngine } from "../engine.ts";
import { type HistoryFlags, printAnswer } from "../history/answer.ts";
import type { Cli } from "../io.ts";
import { type ChangeFlags, chooseSource } from "../review/source.ts";

const TIER_WIDTH = 10;

export async function explain(
  cli: Cli,
  flags: ChangeFlags & EngineReviewOptions & HistoryFlags,
): Promise<void> {
  const answer = await openEngine(cli, flags).cache.explain(chooseSource(cli, flags), flags);
  await printAnswer(cli, { schemaVersion: 1, ...answer }, flags, ({ files }) =>
    files.length === 0 ? "The change is empty." : files.map(renderFile).join("\n"),
  );
}

/** Not a table, which would cut the reason. */
function renderFile({ path, tier, similarity, why }: CacheExplanation["files"][number]): string {
  const nearness = similarity === null ? "" : ` (similarity ${similarity.toFixed(2)})`;
  return [
    `${(tier ?? "no model").padEnd(TIER_WIDTH)}${plainText(path)}${nearness}`,
    `${" ".repeat(TIER_WIDTH)}${plainText(why)}`,
  ].join("\n");
}
