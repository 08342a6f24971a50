import { Report } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { claim, diffOf, lensReply, reviewScript, startModelServer } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { createReviewer } from "../index.ts";
import { modelAt } from "../testing/harness.ts";
import { callingOnce, startPushes } from "../testing/pushes.ts";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const change = { base: { "a.py": "x = 0\n" }, edits: { "a.py": "x = 0\ny = 1 / x\n" } };
const bug = claim({ path: "a.py", line: 2, evidence: "y = 1 / x" });
const script = {
  logic: (request) => callingOnce("search", { text: "x" })(request) ?? lensReply(bug),
};
const workspace = {
  readFile: async () => null,
  readBaseLink: async () => null,
  listFiles: async () => [],
  search: async () => ({ matches: [], truncated: false }),
  exemptions: async () => new Map(),
};
const artifacts = { runId: "r", path: null, read: async () => undefined, write: async () => {} };
const storeWith = (methods) => Object.assign(new PRReviewETraceStore(), methods);

function raise() {
  throw new Error(`The disk is gone, ${TOKEN}.`);
}

describe.each([
  ["throws", raise],
  ["rejects", async () => raise()],
])("a review resolves to a report that doesn't pass when what it uses %s", (_, fail) => {
  test.each([
    ["exemptions", () => ({ workspace: { ...workspace, exemptions: fail } }), false],
    ["readFile", () => ({ workspace: { ...workspace, readFile: fail } }), true],
    ["search, for a model", () => ({ workspace: { ...workspace, search: fail } }), true],
    ["a context source", () => ({ context: { contextOf: fail, definitionsOf: fail } }), true],
    ["covers", () => ({ analyzers: [{ name: "a", covers: raise, analyze: fail }] }), false],
    ["reading the store", () => ({ etraceStore: storeWith({ getResults: fail }) }), false],
    ["writing the store", () => ({ etraceStore: storeWith({ putResults: fail }) }), true],
    ["reading artifacts", () => ({ artifacts: { ...artifacts, read: fail } }), false],
    ["writing artifacts", () => ({ artifacts: { ...artifacts, write: fail } }), true],
  ])("%s", async (_, options, isRead) => {
    const push = await startPushes();
    const { report, requests } = await push({ ...change, script, failOn: "never", ...options() });
    expect(Report.parse(report)).toMatchObject({
      status: isRead ? "partial" : "reviewer_failed",
      passed: false,
      reasons: expect.arrayContaining([expect.stringContaining("The disk is gone")]),
      usage: { calls: requests.length },
    });
    expect(report.findings).toHaveLength(isRead ? 1 : 0);
    expect(report.files.some(({ coverage }) => coverage === "reviewed")).toBe(isRead);
    expect(JSON.stringify(report)).not.toContain(TOKEN);
  });
});

test("a review whose lookup failed is not reused", async () => {
  const push = await startPushes();
  await push({ ...change, script, workspace: { ...workspace, search: raise } });
  expect((await push({ ...change, script, workspace })).coverage).toEqual({ "a.py": "reviewed" });
});

test("an abort rejects, whatever else fails", async () => {
  const controller = new AbortController();
  const exemptions = () => controller.abort(new Error("Stopped")) ?? raise();
  const options = { workspace: { ...workspace, exemptions }, signal: controller.signal };
  await expect((await startPushes())({ ...change, ...options })).rejects.toThrow("Stopped");
});

test("a diff that breaks off is reviewed as far as it goes, is partial, and is not cached", async () => {
  await using server = await startModelServer(reviewScript({ logic: () => lensReply(bug) }));
  const reviewer = createReviewer({
    model: modelAt(server),
    etraceStore: new PRReviewETraceStore(),
  });
  const whole = diffOf(change.base, { "a.py": `${change.edits["a.py"]}run(y)\n` });
  const diff = whole.slice(0, whole.indexOf("+run"));
  for (const _ of ["first", "again"]) {
    expect(await reviewer.review({ diff })).toMatchObject({
      status: "partial",
      reasons: expect.arrayContaining([expect.stringContaining("Make the diff again")]),
      warnings: [],
      findings: [{ line: 2 }],
      files: [{ path: "a.py", coverage: "failed" }],
      etrace: { reused: 0 },
    });
  }
});

test("an earlier finding stays open when a cut diff lacks its file", async () => {
  const whole = diffOf({}, { "a.py": "x = 0\n", "b.py": "y = 1 / x\n" });
  const earlier = [
    { ...bug, path: "b.py", id: "b", side: "new", source: "logic", origin: "introduced" },
  ];
  const diff = whole.slice(0, whole.indexOf("+x"));
  const report = await createReviewer({ model: "none" }).review({ diff, earlier });
  expect(report.earlier).toMatchObject([{ id: "b", outcome: "open" }]);
});
