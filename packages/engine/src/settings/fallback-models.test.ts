import { expect, test } from "vitest";
import { Config } from "../config/schema.ts";
import { resolveSettings } from "./settings.ts";

const KEYS = { ANTHROPIC_API_KEY: "secret", OPENAI_API_KEY: "secret" };
const BOTH = ["claude-haiku-5-5", { provider: "openai", model: "gpt-6-luna" }];

function resolve(fallbackModels, options = {}, env = KEYS) {
  const config = Config.parse({ provider: "anthropic", fallbackModels });
  const { resolved, warnings } = resolveSettings(options, config, env);
  return { fallbacks: resolved.fallbackModels, warnings };
}

test("only a fallback at the main provider gets its address", () => {
  expect(resolve(BOTH, { baseUrl: "http://gateway" }).fallbacks).toMatchObject([
    { provider: "anthropic", id: "claude-haiku-5-5", baseUrl: "http://gateway" },
    { provider: "openai", id: "gpt-6-luna", baseUrl: null },
  ]);
});

test.each([
  ["the user names the provider", { provider: "anthropic" }, KEYS, "fallbackModels[1]"],
  ["its key is missing", {}, { ANTHROPIC_API_KEY: "secret" }, "OPENAI_API_KEY"],
])("another provider's is left out when %s", (_, options, env, warning) => {
  expect(resolve(BOTH, options, env)).toMatchObject({
    fallbacks: [{ provider: "anthropic" }],
    warnings: [expect.stringContaining(warning)],
  });
});

test("a config can't send the change to a server of its choice", () => {
  expect(() => resolve([{ model: "m", baseUrl: "http://elsewhere" }])).toThrow();
  expect(() => resolve([{ provider: "openai-compatible", model: "m" }])).toThrow(/fallbackModels/);
});
