import { InputError } from "@revtrace/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  chooseModel,
  connectModel,
  findKey,
  MODEL_VARIABLES,
  ModelChoice,
  Provider,
} from "./index.ts";

describe("chooseModel", () => {
  test.each([
    ["OPENAI_API_KEY", "openai"],
    ["ANTHROPIC_API_KEY", "anthropic"],
    ["GOOGLE_API_KEY", "google"],
    ["GEMINI_API_KEY", "google"],
    ["GROQ_API_KEY", "groq"],
    ["MISTRAL_API_KEY", "mistral"],
  ])("lets %s alone pick %s", (variable, provider) => {
    const env = { OPENAI_API_KEY: "", GROQ_API_KEY: " ", [variable]: "secret\n" };
    const choice = chooseModel({}, env);
    expect(ModelChoice.parse(choice)).toMatchObject({ provider, baseUrl: null });
    expect(JSON.stringify(choice)).not.toContain("secret");
    expect(findKey(choice, env)).toEqual({ variable });
  });

  test("needs a provider for the keys of several", () => {
    const env = { OPENAI_API_KEY: "a", GEMINI_API_KEY: "b" };
    expect(() => chooseModel({}, env)).toThrow(/OPENAI_API_KEY, GEMINI_API_KEY.*openai\|google/);
    expect(chooseModel({ provider: "Google" }, env).provider).toBe("google");
    expect(chooseModel({}, { GOOGLE_API_KEY: "a", GEMINI_API_KEY: "b" }).provider).toBe("google");
  });

  test("chooses nothing for none, or without a key and a provider", () => {
    expect(chooseModel({ provider: "none" }, { OPENAI_API_KEY: "a" })).toBeUndefined();
    expect(chooseModel({ model: "m", baseUrl: "http://host/v1" }, {})).toBeUndefined();
  });

  test("applies OpenAI's variables to OpenAI alone, below the request", () => {
    const env = { OPENAI_MODEL: "inherited", OPENAI_BASE_URL: "http://inherited/v1" };
    const request = { provider: "openai", model: "asked", baseUrl: "http://asked" };
    expect(chooseModel({ provider: "openai" }, env)).toMatchObject({
      id: "inherited",
      baseUrl: "http://inherited/v1",
    });
    expect(chooseModel(request, env)).toMatchObject({ id: "asked", baseUrl: "http://asked" });
    expect(JSON.stringify(chooseModel({ provider: "groq" }, env))).not.toContain("inherited");
  });

  test.each([
    ["openai-compatible", " http://host:8080/v1/ ", "http://host:8080/v1"],
    ["openai-compatible", "https://host/api/v1/chat/completions", "https://host/api/v1"],
    ["anthropic", "https://host/v1/", "https://host"],
    ["google", "https://host/v1beta", "https://host"],
    ["groq", "https://host", "https://host/openai/v1"],
    ["ollama", "http://host:11434/v1", "http://host:11434"],
    ["ollama", "0.0.0.0", "http://127.0.0.1:11434"],
    ["ollama", ":9000", "http://127.0.0.1:9000"],
    ["ollama", "host:80", "http://host"],
    ["ollama", "[::1]", "http://[::1]:11434"],
  ])("reads %s at %j", (provider, baseUrl, expected) => {
    expect(chooseModel({ provider, baseUrl }, {}).baseUrl).toBe(expected);
  });

  test.each([
    [{ provider: "claude" }, "Choose one of openai, anthropic"],
    [{ provider: "openai-compatible" }, "`baseUrl`"],
    [{ provider: "openai", baseUrl: "localhost:8080" }, "not an HTTP URL"],
    [{ provider: "openai", baseUrl: "https://me:hunter2@host" }, "password"],
    [{ provider: "ollama", contextWindow: 0.5 }, "`contextWindow`"],
  ])("refuses %j", (request, text) => {
    expect(() => chooseModel(request, {})).toThrow(InputError);
    expect(() => chooseModel(request, {})).toThrow(text);
    expect(() => chooseModel(request, {})).not.toThrow("hunter2");
  });

  test("makes a storable choice or an InputError of any base URL", async () => {
    const urls = fc.oneof(fc.string(), fc.webUrl({ authoritySettings: { withUserInfo: true } }));
    const property = fc.property(
      fc.constantFrom(...Provider.options),
      urls,
      (provider, baseUrl) => {
        let choice: ModelChoice | undefined;
        try {
          choice = chooseModel({ provider, baseUrl }, {});
        } catch (error) {
          return error instanceof InputError;
        }
        return !choice?.baseUrl || new URL(ModelChoice.parse(choice).baseUrl).username === "";
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("reads exactly the listed variables", async () => {
    const read = new Set();
    const env = new Proxy({}, { get: (_, name) => void read.add(name) });
    for (const provider of [undefined, ...Provider.options]) {
      try {
        chooseModel({ provider }, env);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
      const choice = chooseModel({ provider, baseUrl: "http://model.invalid" }, env);
      if (choice) await connectModel(choice, env);
    }
    await connectModel(chooseModel({ provider: "bedrock" }, env), env);
    const ofChains = /^(AWS|AZURE)_(.*(SECRET|PASSWORD|KEY_ID)|(SESSION|CONTAINER_\w+)_TOKEN)/;
    expect(new Set([...read].filter((name) => !ofChains.test(name)))).toEqual(
      new Set(MODEL_VARIABLES),
    );
  });
});

describe("findKey", () => {
  test("needs a key for hosted providers only", () => {
    expect(() => findKey({ provider: "google" }, {})).toThrow("GOOGLE_API_KEY or GEMINI_API_KEY");
    for (const provider of ["ollama", "openai-compatible", "mock"]) {
      expect(findKey({ provider }, { OPENAI_API_KEY: "a" })).toBeUndefined();
    }
  });

  test.each(["Bearer hunter2", '"hunter2"', "hunter2\nmore", "hunter2…"])("refuses %j", (key) => {
    const find = () => findKey({ provider: "openai" }, { OPENAI_API_KEY: key });
    expect(find).toThrow(/^OPENAI_API_KEY holds/);
    expect(find).not.toThrow("hunter2");
  });
});
