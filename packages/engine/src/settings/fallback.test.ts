import { expect, test } from "vitest";
import { Config } from "../config/schema.ts";
import { resolveSettings } from "./settings.ts";

const KEY = { GROQ_API_KEY: "secret" };

test.each([
  [{}, {}, {}, "mock"],
  [{}, {}, KEY, "groq"],
  [{}, { provider: "groq" }, KEY, "groq"],
  [{}, { provider: "anthropic" }, KEY, "mock"],
  [{}, { provider: "ollama" }, {}, "ollama"],
  [
    { baseUrl: "http://host" },
    { provider: "openai-compatible" },
    { REVTRACE_API_KEY: "secret" },
    "openai-compatible",
  ],
  [{}, { provider: "none" }, {}, "none"],
  [{ provider: "groq" }, {}, {}, "groq"],
])("with a fallback, options %j, config %j and env %j choose %s", (options, config, env, name) => {
  const given = { ...options, fallbackProvider: "mock" };
  const { model } = resolveSettings(given, Config.parse(config), env).resolved;
  expect(model.provider ?? model).toBe(name);
});
