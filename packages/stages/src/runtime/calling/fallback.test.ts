import { diffOf, lensReply, reviewScript, startModelServer } from "@revtrace/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createReviewer } from "../../index.ts";
import { CART_DIFF, largeFiles, modelAt, OFF_BY_ONE, reviewWith } from "../../testing/harness.ts";
import { startPushes } from "../../testing/pushes.ts";
import { defaultDriver } from "./default-driver.ts";

const REFUSAL = { text: "", ending: "refused" };

async function startSpare(script = {}, driver = {}) {
  const server = await startModelServer(reviewScript(script));
  onTestFinished(() => server[Symbol.asyncDispose]());
  const model = modelAt(server);
  return { server, model, driver: { ...defaultDriver(model), id: "spare", ...driver } };
}

test.each([
  ["is down", { status: 503 }, /503/],
  ["is out of quota", { status: 429, code: "insufficient_quota" }, /429/],
  ["refuses", REFUSAL, /refused/],
])("a fallback reads what the main model can't because it %s", async (_, reply, reason) => {
  const spare = await startSpare({ logic: () => lensReply(OFF_BY_ONE) });
  const { report } = await reviewWith({ logic: () => reply }, { fallbackModels: [spare] });
  expect(report).toMatchObject({ status: "success", findings: [{ verdict: "verified" }] });
  expect(report.readers).toMatchObject([
    { id: "scripted", fallback: false, stages: ["verify"], files: ["cart.py"] },
    { id: "spare", fallback: true, stages: ["logic"], files: ["cart.py"] },
  ]);
  expect(report.warnings.join()).toMatch(/fallback spare read cart.py.*scripted gave no answer/);
  expect(report.warnings.join()).toMatch(reason);
});

test("only the main model's work is cached", async () => {
  const push = await startPushes();
  const change = { base: {}, edits: largeFiles("a.py", "b.py") };
  const logic = ({ text }) => (text.includes('"b.py", 0,') ? REFUSAL : undefined);

  const first = await push({ ...change, script: { logic }, fallbackModels: [await startSpare()] });
  expect(first.report.status).toBe("success");

  expect((await push(change)).coverage).toEqual({ "a.py": "reused", "b.py": "reviewed" });
});

test("what a firewall blocks goes to no other model", async () => {
  const spare = await startSpare();
  const logic = () => ({ status: 403 });
  const { report } = await reviewWith({ logic }, { fallbackModels: [spare] });
  expect([report.status, spare.server.requests]).toEqual(["reviewer_failed", []]);
});

test("a file that every model refuses fails alone, with each reason", async () => {
  const refusing = (reply) => ({
    logic: ({ text }) => (text.includes("odd.py") ? reply : undefined),
  });
  const fallbackModels = [await startSpare(refusing({ status: 400 }))];
  const diff = CART_DIFF + diffOf({}, { "odd.py": "run()\n" });
  const { report } = await reviewWith(refusing(REFUSAL), { diff, fallbackModels });
  expect(report.reasons).toEqual([
    expect.stringMatching(/^Not reviewed: odd.py. The model refused.*spare failed too.*400/),
  ]);
});

test("a fallback is held to the budget", async () => {
  const spare = await startSpare({}, { price: () => 5 });
  const { report } = await reviewWith({ logic: () => REFUSAL }, { fallbackModels: [spare] });
  expect(report.reasons.join()).toMatch(/\$2/);
  expect([report.passed, spare.server.requests]).toEqual([false, []]);
});

test("a fallback is sent no prompt that is over its window", async () => {
  const spare = await startSpare({}, { contextWindow: 8000 });
  const options = { diff: diffOf({}, largeFiles("a.py")), fallbackModels: [spare] };
  const { report } = await reviewWith({ logic: () => ({ status: 401 }) }, options);
  expect(report.status).toBe("success");
  expect(Math.max(...spare.server.requests.map((one) => one.inputTokens))).toBeLessThan(9000);
});

test("a stand-in is no fallback", async () => {
  const fallbackModels = [await startSpare({}, { standIn: true })];
  expect((await reviewWith({}, { fallbackModels })).report.status).toBe("input_error");
});

test.each([
  [undefined, 1],
  [3, 3],
])("a local server with a concurrency of %s gets %i at once", async (concurrency, expected) => {
  const allArrived = Promise.withResolvers();
  const logic = async ({ index }) => {
    if (index + 1 === expected) setTimeout(allArrived.resolve, 100);
    await allArrived.promise;
  };
  const { server, ...local } = await startSpare({ logic }, { oneAtATime: true });
  const diff = diffOf({}, largeFiles("a.py", "b.py", "c.py"));
  await createReviewer({ ...local, concurrency }).review({ diff });
  expect(server.peakConcurrency).toBe(expected);
});
