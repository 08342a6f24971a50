import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("all three observers watch the example's graph", async () => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [
    "--conditions=@revtrace/source",
    join(import.meta.dirname, "observers.ts"),
  ]);

  expect(stdout.trimEnd().split("\n")).toEqual([
    "result: Observers are useful.",
    "metrics: 8 events, 0 errors, 0 undelivered",
    "order: draft → review.critique → review.revise → finalize",
    "spans: draft, review.critique, review.revise, finalize, invoke_workflow write_note",
  ]);
  expect(stderr.replace(/\d+ ms/g, "N ms").match(/^\[step.*/gm)).toEqual([
    "[step 0] draft started",
    "[step 0] draft completed in N ms, changed text, edits",
    "[step 1] review.critique started",
    "[step 1] review.critique completed in N ms, changed objections",
    "[step 2] review.revise started",
    "[step 2] review.revise completed in N ms, changed text",
    "[step 3] finalize started",
    "[step 3] finalize completed in N ms, changed text, edits",
  ]);
});
