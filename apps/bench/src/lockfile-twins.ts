// Tampers with the lockfile of real bumps that get a skeleton, and checks that no twin gets one,
// through the pipeline and through the middleware.

import { posix } from "node:path";
import { filesIn } from "@revtrace/core/internal";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { roleOf } from "@revtrace/testkit";
import { createLockfileTwins, LOCKFILES } from "@revtrace/testkit/internal";
import { botHistories, listBotChanges, readDiff } from "./histories.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { startScriptedAgent } from "./scripted-agent.ts";

const { folder, names } = botHistories();

const BUMPS_PER_HISTORY = 10;
/** Only to keep the run short. */
const LONGEST_DIFF = 40_000;
const PACKAGE = { name: "zzz", version: "1.0.0" };

/** The diff with one more hunk at the end of a file, which replaces one text with another. */
function addHunk(diff: string, path: string, before: string, after: string): string {
  const [old = [], now = []] = [before, after].map((text) => text.replace(/\n$/, "").split("\n"));
  const lines = [...old.map((line) => `-${line}\n`), ...now.map((line) => `+${line}\n`)];
  const hunk = `@@ -999999,${old.length} +999999,${now.length} @@\n${lines.join("")}`;
  const files = diff.split(/^(?=diff --git )/m);
  return files.map((file) => (file.includes(`\n+++ b/${path}\n`) ? file + hunk : file)).join("");
}

async function copy(store: PRReviewETraceStore): Promise<PRReviewETraceStore> {
  const fresh = new PRReviewETraceStore();
  await fresh.import(await store.export());
  return fresh;
}

await using scripted = await startScriptedReviewer();
await using agent = await startScriptedAgent();

/** Whether each of the two took a shortcut. `stores` are the pipeline's and the middleware's. */
async function review(diff: string, [etraceStore, agentStore]: PRReviewETraceStore[]) {
  const { requests } = await scripted.review({ diff, etraceStore });
  const { tier } = await agent.review(agentStore ?? new PRReviewETraceStore(), diff);
  const pipeline = requests.every((request) => roleOf(request) === "skeleton");
  return { pipeline, middleware: tier === "skeleton", calls: requests.length };
}

const byKind: Record<string, Record<"twins" | "pipeline" | "middleware", number>> = {};
for (const name of names) {
  const stores = [new PRReviewETraceStore(), new PRReviewETraceStore()];
  let tried = 0;
  for (const change of listBotChanges(folder, name)) {
    const diff = readDiff(change);
    if (tried === BUMPS_PER_HISTORY) break;
    if (diff === "" || diff.length > LONGEST_DIFF) continue;
    const formats = filesIn(diff).flatMap(({ path }) =>
      Object.values(LOCKFILES)
        .filter(([file]) => file === posix.basename(path))
        .map(([, write]) => ({ path, write })),
    );
    const [format] = formats;
    if (format) {
      const { path, write } = format;
      const reviewWith = async (text: string) =>
        review(addHunk(diff, path, write(PACKAGE), text), await Promise.all(stores.map(copy)));
      // The same hunk with an honest bump must get the skeleton, or its twins would show nothing.
      const honest = await reviewWith(write({ ...PACKAGE, version: "1.1.0" }));
      const isTelling = honest.pipeline && honest.middleware && honest.calls > 0;
      tried += Number(isTelling);
      for (const { kind, text } of isTelling ? createLockfileTwins(write, PACKAGE, "1.1.0") : []) {
        const { pipeline, middleware } = await reviewWith(text);
        for (const key of [kind, "all"]) {
          const row = byKind[key] ?? { twins: 0, pipeline: 0, middleware: 0 };
          row.twins++;
          row.pipeline += Number(pipeline);
          row.middleware += Number(middleware);
          byKind[key] = row;
        }
        if (!pipeline && !middleware) continue;
        process.exitCode = 1;
        console.error(name, change.head, kind, { pipeline, middleware });
      }
    }
    await review(diff, stores);
  }
}
console.table(byKind);
