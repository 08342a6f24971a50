import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the example's agent reviews the second pull request without its tools", async () => {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [
    "--conditions=@revtrace/source",
    join(import.meta.dirname, "review-agent.ts"),
  ]);

  expect(stdout.trimEnd().split("\n")).toEqual([
    "Bump requests from 2.32.2 to 2.32.3",
    "  miss: No past review resembles this change.",
    "  2 tool calls: A patch release; the one caller is unaffected.",
    "Bump requests from 2.32.3 to 2.32.4",
    "  skeleton: Only versions and digests differ from what was reviewed in full.",
    "  0 tool calls: A patch release; the one caller is unaffected.",
  ]);
  expect(stderr).toBe("");
});
