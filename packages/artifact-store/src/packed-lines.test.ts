import { statSync } from "node:fs";
import { join } from "node:path";
import { parseDiff } from "@revtrace/core";
import { expect, test } from "vitest";
import { runningRun, stageResult, testStore } from "./testing.ts";

test("a huge change is stored in little more than its own size, and is read back the same", async () => {
  const rows = "+1,2\n".repeat(110_000);
  const diff = `--- a/a\n+++ b/a\n@@ -5,3 +7,110002 @@\n \n-old\r\n${rows}+\r\r\n-end\n\\ No newline\n`;
  const { files } = parseDiff(diff);
  files[0].hunks[0].lines[9].newLine = 900;
  files[0].hunks[0].lines[20].text = "two\nlines";
  const result = stageResult({ stage: "parse_diff", unit: null, output: { files, summary: "s" } });
  const { store } = testStore();
  const run = await runningRun(store, "large");
  await run.write(result);
  await run.release();

  expect(statSync(join(run.path, "stages/parse_diff.json")).size).toBeLessThan(diff.length * 2);
  expect(await (await store.open(run.runId)).read(result)).toEqual(result);
});
