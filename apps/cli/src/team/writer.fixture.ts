// One of many runners. It says when it has loaded, and starts writing when its stdin ends.
import { text } from "node:stream/consumers";
import { openSharedRunStore } from "@revtrace/artifact-store/postgres";
import { stoppedReport } from "@revtrace/core";
import { CodebaseMemory } from "@revtrace/etrace-cache/postgres";

const [url = "", repository = "", name = "", stateDir = "", rounds = ""] = process.argv.slice(2);
// The runners share a few cores, and it is not their speed that is tested.
const options = { url, repository, timeoutMs: 60_000 };
await using cache = new CodebaseMemory(options);
await using runs = openSharedRunStore(stateDir, options);
console.log("loaded");
await text(process.stdin);

async function remember(title: string): Promise<void> {
  const prSignature = `--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x\n+${title}\n`;
  await cache.store({ prSignature, title, review: { findings: [] } });
  await cache.putResults([{ key: title, repository, paths: ["a.py"], value: title }]);
}

async function share(): Promise<void> {
  const run = await runs.create({ label: name, request: {} });
  await run.finish({ ...stoppedReport("reviewer_failed", "No model."), runId: run.runId });
  await runs.share(run);
}

for (let round = 0; round < Number(rounds); round++) {
  await Promise.all([remember(`${name} ${round}`), remember(`everyone ${round}`), share()]);
}
