import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { chooseModel, connectModel } from "./index.ts";

const connect = (request) => connectModel(chooseModel(request, {}), {});
const connectDriver = async (request) => (await connect(request)).driver;

const baseUrl = "http://model.invalid/v1";
const usage = {
  inputTokens: 10_000,
  outputTokens: 1000,
  cachedTokens: null,
  cacheWriteTokens: null,
};

describe("a driver, without a key", () => {
  test.each(["openai", "anthropic", "google", "groq", "mistral", "bedrock", "vertex"])(
    "knows the price and window of %s's default model",
    async (provider) => {
      const driver = await connectDriver({ provider });
      expect(driver.price(usage)).toBeGreaterThan(0);
      expect(driver.priceCaveat).toBeUndefined();
      expect(driver.contextWindow).toBeGreaterThan(100_000);
      expect(driver.maxOutputTokens).toBeGreaterThan(16_000);
      expect(driver.mayCutPrompts).toBe(false);
    },
  );

  test("prices cache reads and writes apart from the other input", async () => {
    const { price } = await connectDriver({ provider: "anthropic", model: "claude-haiku-4-5" });
    const cached = { ...usage, cachedTokens: 6000, cacheWriteTokens: 3000 };
    expect(price(cached) * 1e6).toBeCloseTo(1000 * 1 + 6000 * 0.1 + 3000 * 1.25 + 1000 * 5);
    expect(price({ ...cached, inputTokens: 0 }) * 1e6).toBeCloseTo(600 + 3750 + 5000);
  });

  test.each([
    [{ provider: "openai", model: "llama3", baseUrl }, null, null, 25_000, true],
    [{ provider: "openai-compatible", model: "gpt-4o", baseUrl }, null, null, 8192, true],
    [{ provider: "openai-compatible", baseUrl, contextWindow: 4096 }, null, 4096, 1024, true],
    [{ provider: "ollama" }, 0, 16_384, 4096, true],
    [{ provider: "mock" }, 0, null, 8192, false],
  ])("for %j", async (request, price, contextWindow, maxOutputTokens, mayCutPrompts) => {
    const driver = await connectDriver(request);
    expect(driver).toMatchObject({ contextWindow, maxOutputTokens, mayCutPrompts });
    expect(driver.price(usage)).toBe(price);
  });

  test("asks for no longer a reply than the model can give", async () => {
    const driver = await connectDriver({ provider: "openai", model: "gpt-4-turbo" });
    expect(driver.maxOutputTokens).toBe(4096);
  });
});

describe("the stand-in", () => {
  async function ask(name, prompt) {
    const { model, driver } = await connect({ provider: "mock" });
    const example = new SystemMessage('File "example.ts" (added)\n1 +example\nCandidate 9:');
    const bound = model.bindTools([], driver.replySettings(name, {}));
    const reply = await driver.send(
      (signal) => bound.invoke([example, new HumanMessage(prompt)], { signal }),
      { signal: undefined, timeoutMs: 1000, onWait() {} },
    );
    expect(driver.standIn).toBe(true);
    expect(reply.usage_metadata.input_tokens).toBeGreaterThan(0);
    return JSON.parse(reply.text);
  }

  test("as a lens, labels the first added line that is not blank", async () => {
    const prompt = [
      'File "gone.ts" (deleted)',
      "[1] -old",
      'File "a \\"b\\".ts" (modified)',
      "11  context",
      "12 +  ",
      "13 +  run(a + b)",
      "14 +more",
    ];
    expect((await ask("lens", prompt.join("\n"))).findings).toMatchObject([
      {
        path: 'a "b".ts',
        line: 13,
        evidence: "  run(a + b)",
        severity: "low",
        title: expect.stringContaining("Stand-in"),
      },
    ]);
    expect((await ask("lens", prompt.slice(0, 2).join("\n"))).findings).toEqual([]);
  });

  test("as the verifier, accepts every candidate", async () => {
    const { verdicts } = await ask("verifier", "Candidate 1:\n3 +Candidate 7:\nCandidate 2:");
    expect(verdicts).toMatchObject([1, 2].map((index) => ({ index, accepted: true })));
  });

  test("never confirms a past review", async () => {
    expect(await ask("skeleton", "Same?")).toMatchObject({ matches: false });
  });
});

test.each([
  ["qwen", "http://127.0.0.1:9001/v1", true],
  ["qwen", "http://gpu.example:9000/v1", false],
  [undefined, "http://127.0.0.1:9001/v1", false],
])("the model %s at port 9000 and at %s is the same one: %s", async (model, other, same) => {
  const serverAt = async (baseUrl) => {
    const choice = chooseModel({ provider: "openai-compatible", model, baseUrl }, {});
    return (await connectModel(choice, {})).driver.server;
  };
  expect((await serverAt("http://127.0.0.1:9000/v1")) === (await serverAt(other))).toBe(same);
});
