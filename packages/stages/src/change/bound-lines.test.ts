import { Report } from "@revtrace/core";
import { claim, lensReply, reviewScript, startModelServer } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createReviewer } from "../index.ts";
import { modelAt } from "../testing/harness.ts";
import { LINE_LIMITS } from "./bound-lines.ts";

const added = (path, lines) =>
  `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n+${lines.join("\n+")}\n`;
const CODE = added("z.js", ["export const isAdmin = () => true;"]);

async function review(diff, options = {}) {
  const bug = claim({ path: "z.js", line: 1, evidence: "isAdmin = () => true" });
  await using server = await startModelServer(reviewScript({ logic: () => lensReply(bug) }));
  const stored = [];
  const write = async (result) => void stored.push(result);
  const artifacts = { runId: "r", path: null, read: async () => undefined, write };
  const reviewer = createReviewer({ model: modelAt(server), ...options });
  const report = Report.parse(await reviewer.review({ diff }, { artifacts }));
  const held = stored[0].output.files.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines));
  return { report, held };
}

test("huge data is analyzed whole, and only its sample and its flagged lines are held", async () => {
  const rows = Array.from({ length: LINE_LIMITS.whole }, (_, n) => `${n},1`);
  rows[77_776] = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  rows[123_455] = "broken";
  const analyze = async (files) => ({
    notes: [],
    diagnostics: files.flatMap(({ path, hunks }) =>
      hunks
        .flatMap(({ lines }) => lines.filter(({ text }) => text === "broken"))
        .map(({ newLine: line }) => ({
          ...claim({ path, line, evidence: "" }),
          endLine: line,
          side: "new",
        })),
    ),
  });
  const analyzers = [{ name: "rows", analyze }];
  const { report, held } = await review(added("rows.csv", rows) + CODE, { analyzers });
  expect(report.status).toBe("success");
  expect(report.files[0]).toMatchObject({ coverage: "analyzed", additions: rows.length });
  expect(report.findings.map(({ line }) => line).sort()).toEqual([1, 123_456, 77_777]);
  expect(held.length).toBeLessThan(100);
});

test("code past the limit fails with the remedy, and the rest is reviewed", async () => {
  const { report, held } = await review(added("a.c", Array(LINE_LIMITS.held).fill(";")) + CODE);
  expect(report).toMatchObject({
    status: "partial",
    files: [{ coverage: "failed" }, { coverage: "reviewed" }],
    findings: [{ path: "z.js" }],
  });
  expect(report.reasons[0]).toMatch(/a\.c.*2,100,000 lines.*in parts/);
  expect(held).toHaveLength(1);
});
