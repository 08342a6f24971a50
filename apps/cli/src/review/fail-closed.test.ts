import { lensReply, roleOf } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import {
  createScene,
  OFF_BY_ONE,
  SMALL_WINDOW,
  unitSizedFiles,
  withReport,
} from "../testing/scene.ts";

const CLEAN = '{"summary": "Fine.", "findings": []}';
const findsTheBug = ({ text }) => (text.includes("cart.py") ? lensReply(OFF_BY_ONE) : undefined);

describe.concurrent("when both lenses get", () => {
  test.for([
    ["401", { status: 401 }, /key/i, 2],
    ["429 every time", { status: 429, headers: { "retry-after": "0" } }, /429/, 10],
    ["500 every time", { status: 500, headers: { "retry-after": "0" } }, /500/, 10],
    ["no answer", { hang: true }, /--timeout/, 2],
    ["an empty reply", { text: "" }, /empty/, 4],
    ["prose", { text: "Looks good to me!" }, /prose/, 4],
    ["a cut-off reply that parses", { text: CLEAN, ending: "cut_off" }, /cut off/, 4],
    ["a refusal", { text: "I can't help with that.", ending: "refused" }, /refused/, 4],
    ["a reply off the schema", { json: { issues: [] } }, /schema/, 4],
  ])("%s, the reviewer has failed", async ([name, reply, cause, mostCalls], { expect }) => {
    await using scene = await createScene({ logic: () => reply });
    const { report, exitCode } = await scene.review("--timeout", name === "no answer" ? "1" : "50");
    expect(exitCode).toBe(3);
    expect(report).toMatchObject({
      status: "reviewer_failed",
      passed: false,
      files: [{ coverage: "failed" }],
    });
    expect(report.reasons.join()).toMatch(cause);
    expect(report.headline).not.toMatch(/no verified defects/i);
    expect(scene.server.requests.length).toBeLessThanOrEqual(mostCalls);
  });
});

test("a bad reply gets one repair, and JSON is read from prose, a fence or after thoughts", async () => {
  await using scene = await createScene({
    security: ({ messages }) => ({
      text: messages.length === 1 ? "Hm." : `Here:\n\`\`\`json\n${CLEAN}\n\`\`\``,
    }),
    logic: () => ({ text: `<think>{"findings": [</think>${CLEAN}` }),
  });
  const { report, exitCode } = await scene.review("--effort", "high");
  expect([exitCode, report.status, report.usage.calls]).toEqual([0, "success", 4]);
});

test.each([
  ["errors", { status: 400 }, /400/],
  [
    "omits a verdict",
    { json: { verdicts: [], needsRetry: false, feedback: "" } },
    /no single verdict/,
  ],
])("a verifier that %s leaves the finding unverified", async (_, reply, cause) => {
  await using scene = await createScene({ logic: findsTheBug, verifier: () => reply });
  const { report, exitCode } = await scene.review();
  expect(exitCode).toBe(3);
  expect(report).toMatchObject({
    status: "verifier_failed",
    findings: [{ verdict: "unverified" }],
  });
  expect(report.reasons.join()).toMatch(cause);
  expect(scene.server.requests.length).toBeLessThanOrEqual(4);
});

test("one failing unit of several makes the review partial, and the rest is kept", async () => {
  await using scene = await createScene({
    logic: (request) => (request.text.includes("y.py") ? { text: "No." } : findsTheBug(request)),
  });
  scene.repository.write(unitSizedFiles("x.py", "y.py", "z.py"));
  const { report, exitCode } = await scene.review(...SMALL_WINDOW);
  expect([exitCode, report.status]).toEqual([3, "partial"]);
  expect(report.files.filter((file) => file.coverage !== "reviewed")).toMatchObject([
    { path: "y.py", coverage: "failed" },
  ]);
  expect(report.findings).toMatchObject([{ path: "cart.py", verdict: "verified" }]);

  const allowed = await scene.review(...SMALL_WINDOW, "--etrace=off", "--allow-incomplete");
  expect([allowed.exitCode, allowed.report.status, allowed.report.passed]).toEqual([
    0,
    "partial",
    false,
  ]);
});

test("--concurrency 1 reviews every unit, one call at a time", async () => {
  await using scene = await createScene({ logic: findsTheBug });
  scene.repository.write(unitSizedFiles("x.py", "y.py", "z.py"));
  const { report } = await scene.review(...SMALL_WINDOW, "--concurrency", "1");
  expect(report).toMatchObject({ status: "success", findings: [{ path: "cart.py" }] });
  expect(scene.server.requests.map(roleOf).filter((role) => role === "logic")).toHaveLength(3);
  expect(scene.server.peakConcurrency).toBe(1);
});

test.each([
  ["a bad key stops the calls at once", { status: 401 }, 1],
  ["a provider that only fails is given up on", { raw: "<html>Down</html>" }, 8],
])("%s", async (_, reply, calls) => {
  await using scene = await createScene({ logic: () => reply });
  scene.repository.write(unitSizedFiles(..."abdefghi".split("").map((name) => `${name}.py`)));
  const { report } = await scene.review(...SMALL_WINDOW, "--concurrency", "1");
  expect(report.status).toBe("reviewer_failed");
  expect(scene.server.requests).toHaveLength(calls);
});

test("a prompt that the server cut short is a failed unit", async () => {
  const cut = () => ({ ...lensReply(), usage: { inputTokens: 1024 } });
  await using scene = await createScene({ logic: cut });
  scene.repository.write(unitSizedFiles("x.py", "y.py"));
  const { report } = await scene.review();
  expect(report.status).toBe("reviewer_failed");
  expect(report.reasons.join()).toMatch(/cut the prompt short.*--context-window/);
});

describe("a budget", () => {
  test("of tokens stops the run as partial, even when the server counts none", async () => {
    const uncounted = () => ({ ...lensReply(), usage: null });
    await using scene = await createScene({ logic: uncounted });
    scene.repository.write(unitSizedFiles("x.py", "y.py", "z.py"));
    const { report, exitCode } = await scene.review(...SMALL_WINDOW, "--max-tokens", "6000");
    expect([exitCode, report.status]).toEqual([3, "partial"]);
    expect(report.reasons.join()).toContain("--max-tokens");
    expect(report.usage).toMatchObject({ inputTokens: null, costUsd: null });
    const sent = scene.server.requests.reduce((sum, request) => sum + request.inputTokens, 0);
    expect(sent).toBeLessThan(6000);
  });

  test("of two dollars is on by default", async () => {
    const dear = () => ({ ...lensReply(OFF_BY_ONE), usage: { outputTokens: 1_000_000 } });
    await using scene = await createScene({ logic: dear });
    const flags = [...scene.modelFlags("anthropic"), "--format", "json"];
    const { report } = withReport(await scene.run(flags, { env: { ANTHROPIC_API_KEY: "k" } }));
    expect(report).toMatchObject({ status: "partial", findings: [{ verdict: "unverified" }] });
    expect(report.reasons.join()).toMatch(/\$2 ran out.*--max-cost/);
  });
});
