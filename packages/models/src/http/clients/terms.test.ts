import { startModelServer } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { connectTo, TARGETS } from "../../connection.fixture.ts";

const ANSWER = { json: {} };
const COMPATIBLE = { provider: "openai-compatible" };
const NONE = [undefined, undefined, undefined];
const LEVELS = ["low", "medium", "high"];
const limitsOf = (server) => server.requests.map(({ maxOutputTokens }) => maxOutputTokens);

test.each([
  ["openai", "gpt-6.1-sol", LEVELS],
  ["openai", "gpt-5.3-codex", LEVELS],
  ["openai", "gpt-5-pro", [undefined, undefined, "high"]],
  ["openai", "gpt-4.1", NONE],
  ["anthropic", "claude-sonnet-5-5", LEVELS],
  ["anthropic", "claude-haiku-4-5", NONE],
  ["google", "gemini-flash-latest", ["LOW", "MEDIUM", "HIGH"]],
  ["google", "gemini-2.5-flash", [1024, 8192, 16_384]],
  ["google", "gemini-2.0-flash", NONE],
  ["groq", "openai/gpt-oss-120b", LEVELS],
  ["groq", "llama-3.3-70b-versatile", NONE],
  ["mistral", "mistral-medium-latest", ["none", "high", "high"]],
  ["mistral", "codestral-latest", NONE],
  ["ollama", "gpt-oss:20b", LEVELS],
  ["ollama", "qwen3:8b", [false, false, undefined]],
  ["ollama", "qwen2.5-coder:7b", NONE],
  ["openai-compatible", "anthropic/claude-sonnet-5.5", LEVELS],
  ["openai-compatible", "default", NONE],
])("%s's %s is sent the efforts as %j", async (provider, model, sent) => {
  await using server = await startModelServer(() => ANSWER);
  const { ask } = await connectTo(server, { provider, model });
  for (const effort of LEVELS) await ask("Review.", { effort });
  expect(server.requests.map(({ effort }) => effort)).toEqual(sent);
});

test("a model on Ollama doesn't think its small output limit away", async () => {
  await using server = await startModelServer(() => ({ ...ANSWER, thinking: "hm ".repeat(5000) }));
  const { ask } = await connectTo(server, { provider: "ollama", model: "qwen3:8b" });
  expect([(await ask()).text, (await ask("Review.", { effort: "medium" })).text]).toEqual([
    "",
    "{}",
  ]);
});

describe.each(TARGETS)("$provider over $protocol", (target) => {
  test("takes a call's own output limit, up to the ceiling", async () => {
    await using server = await startModelServer(() => ANSWER);
    const { ask, driver } = await connectTo(server, target);
    for (const maxOutputTokens of [undefined, 600, 1e9]) await ask("Review.", { maxOutputTokens });
    expect(limitsOf(server)).toEqual([driver.maxOutputTokens, 600, driver.outputCeiling]);
  });
});

describe("a refusal is learned from once", () => {
  test.each([
    ["openai", "gpt-5", "Unrecognized request argument supplied: reasoning_effort"],
    ["anthropic", "claude-haiku-5-5", "output_config.effort: Extra inputs are not permitted"],
    ["google", "gemini-flash-latest", "Thinking level is not supported for this model."],
    ["ollama", "gpt-oss", '"gpt-oss" does not support thinking'],
  ])("of the effort, on %s", async (provider, model, message) => {
    await using server = await startModelServer(({ effort }) =>
      effort ? { status: 400, message } : ANSWER,
    );
    const { ask, waits } = await connectTo(server, { provider, model });
    await ask("Review.", { effort: "low" });
    await ask("Review.", { effort: "low" });
    expect([server.requests.length, waits]).toEqual([3, []]);
  });

  test.each([
    ["review-deployment", "max_tokens", "max_completion_tokens"],
    ["gpt-5", "max_completion_tokens", "max_tokens"],
  ])("of the limit's name, for %s, by calls that overlap too", async (model, refused, taken) => {
    await using server = await startModelServer(({ body }) =>
      refused in body ? { status: 400, message: `Unsupported parameter: '${refused}'.` } : ANSWER,
    );
    const { ask } = await connectTo(server, { ...COMPATIBLE, model });
    await Promise.all([ask(), ask()]);
    await ask();
    expect(server.requests).toHaveLength(5);
    expect(server.requests[4].body[taken]).toBe(8192);
  });

  test.each([
    "max_tokens is too large: 8192. This model supports at most 4096 completion tokens.",
    "max_tokens: 8192 > 4096, which is the maximum for claude-3-haiku-20240307",
    "Error code: 400 - the valid range of max_tokens is [1, 4,096]",
    "maxOutputTokens is 8192, but the range is from 1 (inclusive) to 4097 (exclusive)",
  ])("of the most output: %s", async (message) => {
    await using server = await startModelServer(({ maxOutputTokens }) =>
      maxOutputTokens > 4096 ? { status: 400, message } : ANSWER,
    );
    const { ask } = await connectTo(server, COMPATIBLE);
    await ask();
    await ask();
    expect(limitsOf(server)).toEqual([8192, 4096, 4096]);
  });

  test.each([
    (n, out) =>
      `The maximum context length is 8192 tokens. However, you requested ${n + out} tokens`,
    (n) =>
      `'max_tokens' is too large. The maximum context length is 8192 tokens and your request has ${n} input tokens`,
    () =>
      "The maximum context length is 8192 tokens, and your prompt contains at least 1 input tokens",
    (n, out) => `input length and \`max_tokens\` exceed context limit: ${n} + ${out} > 8192`,
  ])("of the window (%#)", async (word) => {
    await using server = await startModelServer(({ inputTokens, maxOutputTokens }) =>
      inputTokens + maxOutputTokens > 8192
        ? { status: 400, message: word(inputTokens, maxOutputTokens) }
        : ANSWER,
    );
    const { ask } = await connectTo(server, COMPATIBLE);
    await ask("variable ".repeat(2000));
    await ask("variable ".repeat(2500));
    expect(server.requests).toHaveLength(3);
  });

  test("of Groq's tokens a minute, unless the prompt alone is over them", async () => {
    await using server = await startModelServer(() => ANSWER, { tokensPerMinute: 8000 });
    const { ask } = await connectTo(server, { provider: "groq" });
    await ask("word ".repeat(2000));
    await ask("word ".repeat(5000));
    await expect(ask("word ".repeat(9000))).rejects.toThrow("413");
    expect(limitsOf(server)).toEqual([16_384, 4000, expect.any(Number), 512]);
  });
});

test.each([
  [400, "Unsupported parameter: 'max_tokens' or 'max_completion_tokens'", 2],
  [400, "The upstream refused this content", 1],
  [400, "Blocked for its words: 'stream = open(path)'", 3],
  [500, "The stream was reset", 1],
])(
  "a %i that no change mends is passed on, and teaches nothing: %s",
  async (status, message, requests) => {
    await using server = await startModelServer(() => ({ status, message }));
    const { model } = await connectTo(server, COMPATIBLE);
    await expect(model.invoke("Review.")).rejects.toMatchObject({ status });
    expect(server.requests).toHaveLength(requests);

    await model.invoke("Review.").catch(() => {});
    expect(server.requests[requests].body).toEqual(server.requests[0].body);
  },
);

test("Gemini is told not to store a request, unless the server has no such field", async () => {
  const unknown = { status: 400, message: 'Unknown name "store": Cannot find field.' };
  await using server = await startModelServer(({ index }) => (index === 1 ? unknown : ANSWER));
  const { ask } = await connectTo(server, { provider: "google" });
  await ask();
  await ask();
  expect(server.requests.map(({ body }) => body.store)).toEqual([false, false, undefined]);
});
