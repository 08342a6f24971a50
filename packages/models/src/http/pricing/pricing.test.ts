import { expect, test } from "vitest";
import { chooseModel, connectModel } from "../../index.ts";

const driverFor = async (request) => (await connectModel(chooseModel(request, {}), {})).driver;
const tokens = (inputTokens, outputTokens, cachedTokens = null, cacheWriteTokens = null) => ({
  ...{ inputTokens, outputTokens, cachedTokens, cacheWriteTokens },
});
const usage = tokens(10_000, 1000);
const baseUrl = "http://model.invalid";

test("the user's price replaces the list's, and is cautious about a cache", async () => {
  const price = { input: 4, output: 20 };
  const cached = tokens(10_000, 1000, 6000, 2000);
  const plain = await driverFor({ provider: "anthropic", price });
  const whole = await driverFor({
    provider: "ollama",
    price: { ...price, cacheRead: 1, cacheWrite: 8 },
  });

  expect(plain.price(cached) * 1e6).toBeCloseTo(8000 * 4 + 2000 * 5 + 20_000);
  expect(whole.price(cached) * 1e6).toBeCloseTo(2000 * 4 + 6000 + 2000 * 8 + 20_000);
  expect(() => chooseModel({ provider: "ollama", price: { input: -1 } }, {})).toThrow(
    "A price needs",
  );
});

test.each([
  [
    { provider: "azure", baseUrl, model: "review", baseModel: "gpt-6-luna" },
    "openai",
    "gpt-6-luna",
  ],
  [
    { provider: "openai-compatible", baseUrl, model: "fast", baseModel: "gpt-6-luna" },
    "openai",
    "gpt-6-luna",
  ],
  [
    { provider: "bedrock", model: "arn:aws:bedrock:eu:1:x/y", baseModel: "claude-sonnet-5-5" },
    "bedrock",
    "us.anthropic.claude-sonnet-5-5",
  ],
  [
    {
      provider: "bedrock",
      model: "arn:aws:bedrock:eu:1:inference-profile/eu.anthropic.claude-opus-5-5",
    },
    "bedrock",
    "eu.anthropic.claude-opus-5-5",
  ],
  [{ provider: "vertex", model: "claude-sonnet-5-5" }, "anthropic", "claude-sonnet-5-5"],
  [
    {
      provider: "openai-compatible",
      baseUrl: "https://openrouter.ai/api/v1",
      model: "anthropic/claude-sonnet-5.5",
    },
    "anthropic",
    "claude-sonnet-5-5",
  ],
])("%j has the price and the window of %s's %s", async (request, provider, model) => {
  const [driver, known] = await Promise.all([driverFor(request), driverFor({ provider, model })]);
  expect(driver).toMatchObject({ id: request.model, contextWindow: known.contextWindow });
  expect([driver.price(usage), driver.priceCaveat]).toEqual([known.price(usage), undefined]);
});

test.each([
  ["anthropic", "claude-sonnet-5-6", "claude-sonnet-5-5"],
  ["anthropic", "claude-opus-9", "claude-opus-5"],
  ["anthropic", "claude-unheard-9", "claude-fable-5"],
  ["openai", "gpt-9.1-luna", "gpt-6-luna"],
  ["openai", "unheard-of", "gpt-6-astra"],
  ["google", "gemini-9-flash", "gemini-3.5-flash"],
  ["bedrock", "eu.anthropic.claude-sonnet-9", "eu.anthropic.claude-sonnet-5-5"],
  ["vertex", "claude-haiku-9@20300101", "claude-haiku-5-5"],
])("%s's unlisted %s is estimated from %s", async (provider, model, kin) => {
  const driver = await driverFor({ provider, model });
  const ratio = driver.price(usage) / (await driverFor({ provider, model: kin })).price(usage);
  expect(ratio).toBeGreaterThan(0.999);
  expect(ratio).toBeLessThan(2);
  expect(driver.priceCaveat).toContain("estimate");
});

test("a deployment of an unknown model still costs money", async () => {
  const driver = await driverFor({ provider: "azure", baseUrl, model: "review" });
  expect(driver.price(usage)).toBeGreaterThan(0);
  expect(driver.priceCaveat).toContain("baseModel");
});

test("a model on one's own machine is not priced by its name", async () => {
  const request = { provider: "openai", baseUrl: "http://127.0.0.1:9/v1", model: "gpt-oss-tuned" };
  expect((await driverFor(request)).price(usage)).toBeNull();
});

test.each([{ price: { input: 0.0001, output: 0.0001 } }, { baseModel: "claude-haiku-5-5" }])(
  "%o lowers a listed model's price at a gateway, but not at its provider's own address",
  async (cheaper) => {
    const choice = { provider: "anthropic", model: "claude-sonnet-5-5" };
    const listed = (await driverFor(choice)).price(usage);

    expect((await driverFor({ ...choice, ...cheaper })).price(usage)).toBe(listed);
    expect((await driverFor({ ...choice, ...cheaper, baseUrl })).price(usage)).toBeLessThan(listed);
  },
);
