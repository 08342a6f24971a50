import { describe, expect, test } from "vitest";
import { extendConfig } from "./extend.ts";
import { parseLayer } from "./parse.ts";
import { parseReference } from "./reference.ts";

const SHA = "a".repeat(40);
const SHARED = `extends: acme/rules@${SHA}\n`;

function load(own: string, files: Record<string, string>) {
  return extendConfig("revtrace.yaml", parseLayer(own, "revtrace.yaml"), {
    readOwn: async (path) => files[`own ${path}`],
    readPinned: async (_pin, path) => files[path],
  });
}

test.each([
  [`acme/rules@${SHA}`, "acme", "revtrace.yaml"],
  [`acme/rules/teams/web.yml@${SHA}`, "acme", "teams/web.yml"],
  [`acme/platform/rules@${SHA}`, "acme/platform", "revtrace.yaml"],
  [`acme/platform/rules:teams/web.yaml@${SHA}`, "acme/platform", "teams/web.yaml"],
])("reads %s", (text, owner, path) => {
  expect(parseReference(text)).toEqual({ path, pin: { owner, repo: "rules", commit: SHA } });
});

test.each([
  "acme/rules",
  "acme/rules@main",
  "acme/rules@aaaaaaa",
  `https://example.com/acme/rules@${SHA}`,
  `acme/../rules@${SHA}`,
  `acme/rules:../x.yaml@${SHA}`,
  `acme/rules:.env@${SHA}`,
])("refuses %s, with the line and the form", (text) => {
  expect(() => parseLayer(`extends: ${text}`, "c")).toThrow(/line 1, extends: Give OWNER.*full id/);
});

describe("merging", () => {
  test("adds up rules, replaces by name, and lets no default overrule the shared config", async () => {
    const shared = `
failOn: low
effort: high
ignore: [gen/]
instructions: [{ text: Shared. }]
lenses: [testing, { name: sql, instructions: Locks. }]
checks: [{ name: a, command: x, format: sarif }, { name: b, command: x, format: sarif }]`;
    const own = `${SHARED}
effort: low
ignore: [tmp/]
instructions: [{ text: Own. }]
lenses: [{ name: testing, paths: [src/] }]
checks: [{ name: b, command: y, format: sarif }]
stageModels: { sql: big }`;
    expect(await load(own, { "revtrace.yaml": shared })).toMatchObject({
      failOn: "low",
      effort: "low",
      ignore: ["gen/", "tmp/"],
      instructions: [{ text: "Shared." }, { text: "Own." }],
      lenses: [{ name: "sql" }, { name: "testing", paths: ["src/"] }],
      checks: [{ command: "x" }, { name: "b", command: "y" }],
      stageModels: { sql: "big" },
    });
  });

  test("leaves out what was said of a provider or a model that is replaced", async () => {
    const files = {
      "revtrace.yaml": "provider: openai\nmodel: a\ncontextWindow: 9\nfallbackModels: [b]",
    };
    const moved = await load(`${SHARED}provider: ollama`, files);
    expect([moved.model, moved.fallbackModels]).toEqual([undefined, []]);
    const other = await load(`${SHARED}model: c`, files);
    expect([other.contextWindow, other.fallbackModels]).toEqual([undefined, ["b"]]);
  });

  test("takes a file once, and finds the files beside a shared one at its commit", async () => {
    const config = await load(`extends: [acme/rules/t/a.yaml@${SHA}, ./b.yaml]`, {
      "t/a.yaml": "extends: ../revtrace.yaml\nignore: [a]",
      "own b.yaml": `${SHARED}ignore: [b]`,
      "revtrace.yaml": "ignore: [base]",
    });
    expect(config.ignore).toEqual(["base", "a", "b"]);
  });
});

test.each([
  ["extends: ./revtrace.yaml", /extend each other/],
  ["extends: ../x.yaml", /outside its repository/],
  ["failOn: hihg", /acme\/rules:revtrace.yaml@a+, line 1, failOn.*\nMend the shared config/],
  ["baseUrl: http://example.com", /can't say where your key is sent/],
])("refuses a shared config with %s", async (text, message) => {
  await expect(load(SHARED, { "revtrace.yaml": text })).rejects.toThrow(message);
});

test("refuses an endless chain, and a model for a stage that no file has", async () => {
  const endless = new Proxy({}, { get: () => "extends: ./deeper/x.yaml" });
  await expect(load(SHARED, endless)).rejects.toThrow(/over 10 files/);
  const own = `${SHARED}stageModels: { sql: big }`;
  await expect(load(own, { "revtrace.yaml": "" })).rejects.toThrow(/stageModels.sql: No stage/);
});
