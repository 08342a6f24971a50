import { ChatAnthropic } from "@langchain/anthropic";
import { concat } from "@langchain/core/utils/stream";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { ChatOllama } from "@langchain/ollama";
import { ChatOpenAICompletions, ChatOpenAIResponses } from "@langchain/openai";
import { startModelServer } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";

const fields = { model: "m", apiKey: "key", maxRetries: 0 };
const openAi = (baseURL) => ({ ...fields, configuration: { baseURL } });

// Our clients are tested against the scripted server, so the providers' own SDKs vouch for it.
describe.each([
  ["chat", "openai", (url) => new ChatOpenAICompletions(openAi(url))],
  ["responses", "openai", (url) => new ChatOpenAIResponses(openAi(url))],
  ["anthropic", "anthropic", (url) => new ChatAnthropic({ ...fields, anthropicApiUrl: url })],
  ["google", "google", (baseUrl) => new ChatGoogleGenerativeAI({ ...fields, baseUrl })],
  ["ollama", "ollama", (baseUrl) => new ChatOllama({ ...fields, baseUrl })],
])("the SDK for %s", (protocol, provider, create) => {
  test("reads the scripted server, whole and streamed", async () => {
    const usage = { inputTokens: 90, outputTokens: 7 };
    await using server = await startModelServer(() => ({ text: "Hi", usage }));
    const model = create(server.baseUrl(provider));

    const whole = await model.invoke("Hello");
    const streamed = (await Array.fromAsync(await model.stream("Hello"))).reduce(concat);

    for (const reply of [whole, streamed]) {
      expect(reply.text).toBe("Hi");
      expect(reply.usage_metadata).toMatchObject({ input_tokens: 90, output_tokens: 7 });
    }
    expect(server.requests).toMatchObject(Array(2).fill({ protocol, text: "Hello" }));
  });

  test("reads its errors", async () => {
    await using server = await startModelServer(() => ({ status: 401, message: "Wrong key" }));
    await expect(create(server.baseUrl(provider)).invoke("Hello")).rejects.toThrow("Wrong key");
  });
});
