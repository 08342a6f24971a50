import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { acceptAll, claim, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { largeFiles } from "../testing/harness.ts";
import { callingOnce, startPushes } from "../testing/pushes.ts";

const TOP = "# The cart.\n\n\n\n\n";
const cart = (top, last) =>
  `${top}def total(items):\n    n = len(items)\n    m = n\n    k = m\n${last}\n`;
const base = {
  "cart.py": cart(TOP, "    return sum(items[:n])"),
  "mail.py": "def send(to):\n    return post(to)\n",
  "limits.py": "MOST = 10\n",
};
const edits = {
  "cart.py": cart(TOP, "    return sum(items[:n - 1])"),
  "mail.py": "def send(to):\n    return post(to, retries=2)\n",
};
const mailEditedAgain = { ...edits, "mail.py": "def send(to):\n    return post(to, retries=3)\n" };
const offByOne = claim({ path: "cart.py", line: 10, evidence: "return sum(items[:n - 1])" });
const finding = (found = offByOne) => ({
  logic: ({ text }) => (text.includes("n - 1") ? lensReply(found) : undefined),
});

describe("a remembered review", () => {
  test("answers the same change with no call, and says what that saved", async () => {
    const push = await startPushes();
    const first = await push({ base, edits, script: finding() });
    const again = await push({ base, edits });
    expect(first.report.findings).toHaveLength(1);
    expect(again.roles).toEqual([]);
    expect(again.report).toMatchObject({
      status: "success",
      summary: first.report.summary,
      findings: first.report.findings,
      etrace: { reused: 2, miss: 0 },
    });
    expect(again.report.saved.inputTokens).toBeCloseTo(first.report.usage.inputTokens, -1);
  });

  test("still fails the gate", async () => {
    const push = await startPushes();
    await push({ base, edits, script: finding({ ...offByOne, severity: "critical" }) });
    const { report } = await push({ base, edits });
    expect(report).toMatchObject({ passed: false, usage: { calls: 0 } });
  });

  test("follows a rebase: the same ids on the new lines, on either side", async () => {
    const push = await startPushes();
    const deleted = { ...offByOne, evidence: "return sum(items[:n])", pattern: "dropped" };
    const script = { logic: () => lensReply(offByOne, deleted) };
    const first = await push({ base, edits, script });
    const moved = (files) => ({ ...files, "cart.py": `# One.\n# Two.\n${files["cart.py"]}` });
    const rebased = await push({ base: moved(base), edits: moved(edits) });
    expect(first.report.findings.map(({ side }) => side).sort()).toEqual(["new", "old"]);
    expect(rebased.roles).toEqual([]);
    expect(rebased.report.findings).toMatchObject(
      first.report.findings.map(({ id, side }) => ({ id, side, line: 12, endLine: 12 })),
    );
  });

  test("spares a file that only shared a unit with the one that was edited again", async () => {
    const push = await startPushes();
    await push({ base, edits, script: finding() });
    const { coverage, requests, report } = await push({ base, edits: mailEditedAgain });
    expect(coverage).toEqual({ "cart.py": "reused", "mail.py": "reviewed" });
    expect(requests.filter(({ text }) => text.includes("n - 1"))).toEqual([]);
    expect(report.findings).toMatchObject([{ path: "cart.py" }]);
  });

  test("of several units needs no call to join their summaries again", async () => {
    const push = await startPushes();
    const logic = ({ index }) => ({ json: { summary: `Part ${index}.`, findings: [] } });
    const change = { base: {}, edits: largeFiles("a.py", "b.py"), script: { logic } };
    expect((await push(change)).roles).toContain("summary");
    const { roles, report } = await push(change);
    expect([roles, report.summary]).toEqual([[], "A joined summary."]);
  });
});

describe("a file gets a full review again", () => {
  const reopened = ({ coverage, roles }) => {
    expect(coverage["cart.py"]).toBe("reviewed");
    expect(roles).toEqual(expect.arrayContaining(["logic"]));
    expect(roles).not.toContain("skeleton");
  };

  test.each([
    ["another model", { modelId: "newer" }],
    ["the model's name at another server", { servedAt: "other.example/v1" }],
    ["other code or settings behind its requests", { driverRevision: "next" }],
    ["another effort", { effort: "high" }],
    ["another config", { rules: { instructions: [{ text: "Mind the sums." }] } }],
    ["new guidelines", { base: { ...base, "AGENTS.md": "Mind the sums." } }],
    ["another title", { title: "Leave the last item out" }],
    ["another repository", { repository: "other" }],
    ["the cache off", { etrace: "off" }],
  ])("with %s", async (_, difference) => {
    const push = await startPushes();
    await push({ base, edits });
    reopened(await push({ base, edits, ...difference }));
  });

  test("when its context has changed, but not when that only moved", async () => {
    const push = await startPushes();
    const contextWith = (text, startLine) => ({
      contextOf: async () => [
        {
          path: "cart.py",
          snippets: [{ path: "limits.py", startLine, text, role: "definition", hunk: 0 }],
        },
      ],
      definitionsOf: async () => [],
    });
    const first = await push({ base, edits, context: contextWith("MOST = 10", 1) });
    expect(first.requests[0].text).toContain("MOST = 10");
    expect((await push({ base, edits, context: contextWith("MOST = 10", 9) })).roles).toEqual([]);
    reopened(await push({ base, edits, context: contextWith("MOST = 0", 1) }));
  });

  test.each([
    [
      "a file that it read has changed",
      "read_file",
      { path: "limits.py" },
      { "limits.py": "MOST = 0\n" },
    ],
    [
      "a file that it missed has appeared",
      "read_file",
      { path: "tax.py" },
      { "tax.py": "RATE = 1\n" },
    ],
    [
      "an empty search finds something",
      "search",
      { text: "total([" },
      { "shop.py": "total([1])\n" },
    ],
  ])("when %s", async (_, tool, args, inBase) => {
    const push = await startPushes();
    await push({ base, edits, script: { logic: callingOnce(tool, args) } });
    expect((await push({ base, edits })).roles).toEqual([]);
    reopened(await push({ base: { ...base, ...inBase }, edits }));
  });

  test("when a changed file that it imports is edited again", async () => {
    const push = await startPushes();
    const importing = (files) => ({ ...files, "cart.py": `import mail\n${files["cart.py"]}` });
    await push({ base: importing(base), edits: importing(edits) });
    reopened(await push({ base: importing(base), edits: importing(mailEditedAgain) }));
  });

  test.each([
    ["a file that it imports is only renamed", { "limits.py": null, "caps.py": "MOST = 10\n" }],
    ["vendored code that it imports changes", { "vendor/tax.py": "RATE = 2\n" }],
    ["vendored code that it calls changes", { "vendor/sums.py": "def add_up(items):\n" }],
  ])("when %s", async (_, later) => {
    const push = await startPushes();
    const using = { "cart.py": cart("import limits, tax\n", "    return add_up(items)") };
    await push({ base, edits: using });
    const unused = { "vendor/other.py": "x = 1\n" };
    expect((await push({ base, edits: { ...using, ...unused } })).roles).toEqual([]);
    reopened(await push({ base, edits: { ...using, ...later } }));
  });

  test("when a function that it calls joins the change", async () => {
    const push = await startPushes();
    const calling = { "cart.py": cart(TOP, "    return send(items)") };
    await push({ base, edits: calling });
    reopened(await push({ base, edits: { ...edits, ...calling } }));
  });

  test("when a file that its finding names is edited again", async () => {
    const push = await startPushes();
    const spanning = { ...offByOne, explanation: "The receipt in mail.py is then too low." };
    await push({ base, edits, script: finding(spanning) });
    reopened(await push({ base, edits: mailEditedAgain }));
  });

  test("when only a masked secret differs", async () => {
    const push = await startPushes();
    const withKey = (end) => ({
      "cart.py": cart(TOP, `    return pay("ghp_${"aB3x".repeat(8)}${end}")`),
    });
    await push({ base, edits: withKey("Zk19") });
    expect((await push({ base, edits: withKey("Zk19") })).roles).toEqual([]);
    reopened(await push({ base, edits: withKey("Qw72") }));
  });
});

describe("the cache never keeps", () => {
  test.each([
    ["a unit with a failed lens", { logic: () => ({ text: "No." }) }],
    ["a unit whose verifier failed", { ...finding(), verifier: () => ({ status: 500 }) }],
    ["a claim with no verdict", { ...finding(), verifier: (r) => acceptAll(r, { verdicts: [] }) }],
  ])("%s", async (_, script) => {
    const push = await startPushes();
    expect((await push({ base, edits, script })).report.passed).toBe(false);
    expect((await push({ base, edits })).report.etrace).toMatchObject({ reused: 0, miss: 2 });
  });

  test("a split file of which one part failed, though it keeps the other files", async () => {
    const push = await startPushes();
    const { a, b, c } = largeFiles("a", "b", "c");
    const change = { base: {}, edits: { "long.py": a + b, "other.py": c } };
    const logic = ({ text }) => (text.includes('"a", 0,') ? { status: 500 } : undefined);
    expect((await push({ ...change, script: { logic } })).report.status).toBe("partial");
    expect((await push(change)).coverage).toEqual({ "long.py": "reviewed", "other.py": "reused" });
  });

  test("a review whose checks did not finish", async () => {
    const push = await startPushes();
    const checks = { run: () => Promise.reject(new Error("No shell.")) };
    expect((await push({ base, edits, checks })).report.status).toBe("partial");
    expect((await push({ base, edits })).report.etrace.reused).toBe(0);
  });
});

test("a broken cache costs a warning and a full review", async () => {
  const push = await startPushes();
  const etraceStore = new PRReviewETraceStore({ savePath: `${import.meta.filename}/x.json` });
  const { report } = await push({ base, edits, etraceStore });
  expect(report).toMatchObject({ status: "success", usage: { calls: 1 } });
  expect(report.warnings).toEqual([expect.stringContaining("cache could not be written")]);
});

test("two reviews on one store get only their own warnings", async () => {
  const [push, pushMeanwhile] = [await startPushes(), await startPushes()];
  const etraceStore = new PRReviewETraceStore({ maxBytes: 20_000 });
  const { promise, resolve } = Promise.withResolvers();
  const context = { contextOf: () => promise, definitionsOf: async () => [] };
  const waiting = push({ base, edits, etraceStore, context });
  const long = { "a.py": `total = "${"many words ".repeat(20)}"\n`.repeat(100) };
  const { report } = await pushMeanwhile({ base: {}, edits: long, etraceStore });
  resolve([]);
  expect(report.warnings).toEqual([expect.stringContaining("not stored")]);
  expect((await waiting).report).toMatchObject({ status: "success", warnings: [] });
});
