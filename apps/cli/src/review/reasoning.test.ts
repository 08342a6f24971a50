import { lensReply } from "@revtrace/testkit";
import { describe, test } from "vitest";
import { createScene, OFF_BY_ONE, unitSizedFiles, withReport } from "../testing/scene.ts";

const SEVERAL_UNITS = unitSizedFiles(...[..."stuvwxyz"].map((name) => `${name}.py`));
const ENV = { env: { ANTHROPIC_API_KEY: "k" } };
const review = async (scene, ...flags) =>
  withReport(
    await scene.run([...scene.modelFlags("anthropic"), "--format", "json", ...flags], ENV),
  );
const thinksToTheLimit = ({ body }) => ({
  ...{ text: "", ending: "cut_off" },
  usage: { outputTokens: body.max_tokens },
});
const listLimits = ({ server }) => server.requests.map(({ body }) => body.max_tokens);
const countMost = ({ server }) =>
  server.requests.reduce((sum, { inputTokens, body }) => sum + inputTokens + body.max_tokens, 0);

describe.concurrent("the budget", () => {
  test("holds when parallel replies all think to their limit", async ({ expect }) => {
    await using scene = await createScene({ logic: thinksToTheLimit });
    scene.repository.write(SEVERAL_UNITS);
    const { report, exitCode } = await review(
      scene,
      "--max-cost",
      "0.3",
      "--context-window",
      "16000",
    );
    expect(exitCode).toBe(3);
    expect(report.usage.costUsd).toBeGreaterThan(0.2);
    expect(report.usage.costUsd).toBeLessThanOrEqual(0.3);
    expect(report.reasons.join()).toContain("--max-cost");
  });

  test("pays for an ordinary review with less than one long reply costs", async ({ expect }) => {
    await using scene = await createScene({ logic: () => lensReply(OFF_BY_ONE) });
    const { report } = await review(scene, "--max-cost", "0.05");
    expect(report).toMatchObject({ status: "success", findings: [{ verdict: "verified" }] });
    expect(Math.max(...listLimits(scene))).toBeLessThan(5000);
  });

  const event = { type: "message_start", message: { content: [], usage: {} } };
  const raw = `event: message_start\ndata: ${JSON.stringify(event)}\n\n`;

  test("is charged in full for each stream that breaks", async ({ expect }) => {
    await using scene = await createScene({ logic: () => ({ raw }) });
    const { report } = await review(scene, "--max-tokens", "40000");
    expect(scene.server.requests).toHaveLength(2);
    expect(countMost(scene)).toBeLessThanOrEqual(40_000);
    expect(report.reasons.join()).toMatch(/broke off.*--max-tokens/);
    expect(report.usage.inputTokens + report.usage.outputTokens).toBeGreaterThan(countMost(scene));
  });

  test("is not spent on a minute of streams that break", async ({ expect }) => {
    await using scene = await createScene({ logic: () => ({ raw }) });
    const { report } = await review(scene);
    expect(scene.server.requests).toHaveLength(4);
    expect(report.usage.costUsd).toBeGreaterThan(1);
    expect(report.warnings.join()).toContain("4 attempts that timed out or broke off");
  });

  test("holds when the provider counts the last prompt higher", async ({ expect }) => {
    const logic = ({ inputTokens }) => ({
      ...lensReply(),
      usage: { inputTokens: Math.ceil(inputTokens * 1.4), outputTokens: 300 },
    });
    await using scene = await createScene({ logic });
    scene.repository.write(SEVERAL_UNITS);
    const plan = JSON.parse(
      (await scene.run([...scene.modelFlags("anthropic"), "--dry-run", "--format", "json"])).stdout,
    );
    const cap = plan.units[0].costUsd * 1.1;
    const { report } = await review(scene, "--max-cost", `${cap}`);
    expect(report.usage.costUsd ?? 0).toBeLessThanOrEqual(cap);
    expect(report.status).toBe("partial");
  });

  test("is charged in full for a call that times out", async ({ expect }) => {
    await using scene = await createScene({ logic: () => ({ hang: true }) });
    scene.repository.write(SEVERAL_UNITS);
    const flags = ["--max-tokens", "15000", "--timeout", "1", "--context-window", "16000"];
    const { report } = await review(scene, ...flags);
    expect(countMost(scene)).toBeLessThanOrEqual(15_000);
    expect(report.reasons.join()).toContain("--max-tokens");
  });

  test("is not charged for a request that was turned away", async ({ expect }) => {
    const busy = { status: 529, headers: { "retry-after": "0" } };
    await using scene = await createScene({
      logic: ({ index }) => (index < 2 ? busy : lensReply()),
    });
    expect((await review(scene, "--max-tokens", "30000")).report.status).toBe("success");
  });
});

test("a window that a refusal states has later units split unsent", async ({ expect }) => {
  const message = "prompt is too long: 9999 tokens > 4,000 maximum";
  const isTooLong = ({ inputTokens }) => inputTokens > 5000;
  await using scene = await createScene({
    logic: (request) => (isTooLong(request) ? { status: 400, message } : lensReply()),
  });
  scene.repository.write(SEVERAL_UNITS);
  const { report } = await review(scene, "--concurrency", "1");
  expect(report.status).toBe("success");
  expect(scene.server.requests.filter(isTooLong)).toHaveLength(1);
});

describe.concurrent("a reply that is cut off", () => {
  test("is asked for again, with twice the room", async ({ expect }) => {
    const logic = (request) => (request.index === 0 ? thinksToTheLimit(request) : lensReply());
    await using scene = await createScene({ logic });
    expect((await review(scene)).report.status).toBe("success");
    expect(listLimits(scene)).toEqual([25_000, 50_000]);
    expect(scene.server.requests[1].text).toBe(scene.server.requests[0].text);
  });

  test("twice has its unit split", async ({ expect }) => {
    const isWhole = ({ text }) => text.includes("cart.py") && text.includes("other()");
    await using scene = await createScene({
      logic: (request) => (isWhole(request) ? thinksToTheLimit(request) : lensReply()),
    });
    scene.repository.write({ "other.py": "other()\n" });
    expect((await review(scene)).report.status).toBe("success");
    expect(listLimits(scene)).toEqual([25_000, 50_000, 25_000, 25_000]);
  });

  test("can't be followed by a clean one, if it had begun a finding", async ({ expect }) => {
    const text = JSON.stringify(lensReply(OFF_BY_ONE).json).slice(0, -9);
    const logic = ({ index }) => (index === 0 ? { text, ending: "cut_off" } : lensReply());
    await using scene = await createScene({ logic });
    expect((await review(scene)).report.reasons.join()).toContain("left out the findings");
  });
});
