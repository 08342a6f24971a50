import { expect, test } from "vitest";
import { chooseModel, connectModel } from "../../index.ts";

const KEY = { REVTRACE_API_KEY: "secret", OPENAI_API_KEY: "secret", MISTRAL_API_KEY: "secret" };

// Connecting makes no request.
test.each([
  ["ollama", undefined, undefined, {}, true],
  ["ollama", "https://gpu.example.com", "qwen3", {}, true],
  ["ollama", undefined, "gpt-oss:120b-cloud", {}, false],
  ["openai-compatible", "http://127.0.0.1:8080/v1", undefined, KEY, true],
  ["openai-compatible", "http://[::1]:8080/v1", "gpt-oss-20b", {}, true],
  ["openai-compatible", "http://localhost:4000", "anthropic/claude-sonnet-5-5", {}, false],
  ["openai-compatible", "http://192.168.1.5:8080/v1", "qwen3", {}, true],
  ["openai-compatible", "http://llama:8080/v1", "qwen3", {}, true],
  ["openai-compatible", "http://10.0.0.5/v1", "qwen3", KEY, false],
  ["openai-compatible", "https://models.example.com/v1", "qwen3", {}, false],
  ["openai", "http://localhost:1234/v1", "my-own-model", KEY, true],
  ["openai", "http://localhost:4000/v1", undefined, KEY, false],
  ["mistral", "http://localhost:4000/v1", undefined, KEY, false],
])("%s at %s, with %s and %j: one call at a time is %s", async (...row) => {
  const [provider, baseUrl, model, env, expected] = row;
  const { driver } = await connectModel(chooseModel({ provider, baseUrl, model }, env), env);
  expect(driver.oneAtATime).toBe(expected);
});
