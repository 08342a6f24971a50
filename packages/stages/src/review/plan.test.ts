import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { diffOf, reviewScript, startModelServer } from "@revtrace/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { createReviewer } from "../index.ts";
import { modelAt } from "../testing/harness.ts";

const changeOf = (count) => {
  const paths = Array.from({ length: count }, (_, at) => `part${at}.py`);
  return { diff: diffOf({}, Object.fromEntries(paths.map((path) => [path, `run("${path}")\n`]))) };
};

/** Its context source fills each file's budget, and notes with its analyzer what they were given. */
async function setUp(options = {}) {
  const server = await startModelServer(reviewScript());
  onTestFinished(() => server.close());
  const given = { analyzer: [], context: [] };
  const analyze = async (files) => {
    given.analyzer = files.map(({ path }) => path);
    return { diagnostics: [], notes: [] };
  };
  const contextOf = async (files, _, { tokensFor }) => {
    given.context = files.map(({ path }) => path);
    return files.map((file) => {
      const text = "word ".repeat(tokensFor(file) - 20);
      const snippet = { path: `lib/${file.path}`, startLine: 1, text, role: "caller", hunk: 0 };
      return { path: file.path, snippets: [snippet] };
    });
  };
  const reviewer = createReviewer({
    model: modelAt(server),
    etraceStore: new PRReviewETraceStore(),
    analyzers: [{ name: "noting", analyze }],
    context: { contextOf, definitionsOf: async () => [] },
    workspace: {
      readFile: async () => null,
      listFiles: async () => [],
      exemptions: async () => new Map(),
      search: async () => ({ matches: [], truncated: false }),
    },
    ...options,
  });
  return { reviewer, given };
}

describe("a quick plan", () => {
  test("of a small change is the exact one", async () => {
    const { reviewer } = await setUp();
    const change = changeOf(100);
    expect(await reviewer.plan(change, { quick: true })).toEqual(await reviewer.plan(change));
  });

  test("of a large change parses nothing, says so, and counts the most context it could get", async () => {
    const { reviewer, given } = await setUp();
    const quick = await reviewer.plan(changeOf(101), { quick: true });
    expect(given).toEqual({ analyzer: [], context: [] });
    expect(quick.warnings).toEqual([
      expect.stringMatching(/did not parse 101 files.*most related/),
    ]);

    const exact = await reviewer.plan(changeOf(101));
    expect(exact.warnings).toEqual([]);
    expect(quick.files).toEqual(exact.files);
    expect(quick.usage.inputTokens).toBeGreaterThanOrEqual(exact.usage.inputTokens);
    expect(quick.usage.inputTokens).toBeLessThan(exact.usage.inputTokens * 1.1);
  });

  test("counts no related code for a bare diff", async () => {
    const { reviewer } = await setUp({ workspace: undefined });
    const quick = await reviewer.plan(changeOf(101), { quick: true });
    expect(quick.usage).toEqual((await reviewer.plan(changeOf(101))).usage);
    expect(quick.warnings[0]).not.toContain("related code");
  });

  test("still works out which remembered files would be reused", async () => {
    const { reviewer, given } = await setUp();
    await reviewer.review(changeOf(2));
    const { files, warnings } = await reviewer.plan(changeOf(150), { quick: true });
    const reused = files.filter(({ coverage }) => coverage === "reused").map(({ path }) => path);
    expect(reused).toEqual(["part0.py", "part1.py"]);
    expect(given).toEqual({ analyzer: reused, context: reused });
    expect(warnings[0]).toContain("did not parse 148 files");
  });
});

describe("a plan's high end", () => {
  test("has every look, the verifier and a second try at their output limits", async () => {
    const { usage, highUsage } = await (await setUp()).reviewer.plan(changeOf(1));
    expect(usage).toMatchObject({ calls: 1, outputTokens: 300 });
    expect(highUsage).toMatchObject({ calls: 6, outputTokens: 6 * 4096, costUsd: null });
  });

  test("is well above what one with a finding is likely to take", async () => {
    const { likelyUsage } = await (await setUp()).reviewer.plan(changeOf(1));
    expect(likelyUsage).toMatchObject({ calls: 3, outputTokens: 3 * 2500 });
  });

  test("stops at the budget", async () => {
    const { highUsage } = await (await setUp({ maxTokens: 9000 })).reviewer.plan(changeOf(1));
    expect(highUsage.inputTokens + highUsage.outputTokens).toBeCloseTo(8999, -1);
  });
});
