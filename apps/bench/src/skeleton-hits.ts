// Replays histories through the pipeline, and measures the bots' changes that get a skeleton hint.

import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { roleOf } from "@revtrace/testkit";
import { historiesFolder, listHistory, openWorkspace, readDiff } from "./histories.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { percent, sum } from "./statistics.ts";

const folder = historiesFolder();

await using scripted = await startScriptedReviewer();
const results: Record<string, Record<string, string | number>> = {};
for (const name of ["reviewdog", "httpx"] as const) {
  const etraceStore = new PRReviewETraceStore();
  const changes = listHistory(folder, name);
  const hits: { calls: number; cached: number; uncached: number }[] = [];
  const others = { reused: 0, "need no model": 0 };
  for (const change of changes) {
    const run = {
      diff: readDiff(change),
      title: change.title,
      workspace: await openWorkspace(change),
    };
    const { report, requests, inputTokens } = await scripted.review({ ...run, etraceStore });
    if (!change.byBot) continue;
    if (requests.length === 0) {
      others[report.etrace.reused > 0 ? "reused" : "need no model"]++;
    } else if (requests.every((request) => roleOf(request) === "skeleton")) {
      const uncached = (await scripted.review({ ...run, etrace: "off" })).inputTokens;
      hits.push({ calls: requests.length, cached: inputTokens, uncached });
    }
  }
  const bots = changes.filter((change) => change.byBot).length;
  results[name] = {
    "bots' changes": bots,
    "skeleton hits": `${hits.length} (${percent(hits.length, bots)})`,
    ...others,
    "most calls in a hit": Math.max(...hits.map((hit) => hit.calls)),
    "tokens, of uncached": percent(
      sum(hits.map((h) => h.cached)),
      sum(hits.map((h) => h.uncached)),
    ),
    "in the worst hit": percent(Math.max(...hits.map((hit) => hit.cached / hit.uncached)), 1),
    "hits over 60%": hits.filter((hit) => hit.cached > hit.uncached * 0.6).length,
  };
}
console.table(results);
