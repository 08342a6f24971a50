import { InputError } from "@revtrace/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_CONFIG_CHARS, parseConfig } from "./parse.ts";
import { Config } from "./schema.ts";

const parse = (text) => parseConfig(text, "team.yaml");

test.each([
  ["failOn: high\nignroe: [a]", "line 2, ignroe: Unknown key. Did you mean ignore?"],
  ["fail-on: high", "line 1, fail-on: Unknown key. Did you mean failOn?"],
  ["colour: red", "line 1, colour: Unknown key. Choose from extends, ignore, sensitive,"],
  ["__proto__: {}", "line 1, __proto__: Unknown key."],
  ["\nfailOn: HIGH", "line 2, failOn: Did you mean high?"],
  ["effort: heroic", "line 1, effort: Choose from low, medium, high."],
  ["ignore: dist", "line 1, ignore: Give a list."],
  ["ignore:\n  - a\n  - 7", "line 3, ignore[1]: Give text."],
  ["maxRetries: often", "line 1, maxRetries: Give a whole number, or unlimited."],
  ["maxCost: -1", "line 1, maxCost: Too small"],
  ["maxCost: $2", "line 1, maxCost: Give a number."],
  ['maxCost: "1.5"', "line 1, maxCost: Give a number, without quotes."],
  ["failOn:\u00A0high\neffort: low", /line 1: .*no-break spaces/s],
  ["- ignore", "line 1: Give a mapping of keys to values."],
  ["lenses: [tests]", "line 1, lenses[0]: Use one of maintainability, testing, performance, or"],
  ["lenses: [{name: testng}]", "line 1, lenses[0].name: Did you mean testing?"],
  ["lenses: [{name: testing, paths: src}]", /^[^\n]*lenses\[0\]\.paths: Give a list\.$/],
  ["lenses:\n  - name: a", "line 2, lenses[0].instructions: It is missing. Give text."],
  [
    "lenses:\n  - {name: verify, instructions: x}",
    "line 2, lenses[0].name: A stage has that name.",
  ],
  [
    "instructions:\n  - text: a\n    path: [b]",
    "line 3, instructions[0].path: Unknown key. Did you mean paths?",
  ],
  [
    "stageModels:\n  verifier: a",
    "line 2, stageModels.verifier: No stage of that name calls a model. Did you mean verify?",
  ],
  [
    "stageModels:\n  verify:\n    modle: a",
    "line 3, stageModels.verify.modle: Unknown key. Did you mean model?",
  ],
  [
    "stageModels:\n  verify:\n    model: a\n    baseUrl: b",
    "line 4, stageModels.verify.baseUrl: A config can't say where",
  ],
  ["stageModels:\n  verify: [a]", "line 2, stageModels.verify: Give a model's id"],
  ["base_url: x", "line 1, base_url: A config can't say where your key is sent."],
  ["runChecks: true", "line 1, runChecks: A config can't turn on"],
  ["ignore:\n  - *.lock", "line 2: Put a value that starts with * or ! in quotes."],
  ["ignore:\n  - a\n  - !keep.js", /line 3: .*in quotes/],
  ["model: !!js/function x", "line 1: Unresolved tag"],
  ["effort: low\neffort: high", "line 2: Map keys must be unique."],
  ["lenses:\n\t- a", "line 2: Tabs are not allowed"],
  ["effort: low\n---\neffort: high", "line 2: A second document"],
])("%j is refused with its place and cure", (text, message) => {
  expect(() => parse(text)).toThrow(InputError);
  expect(() => parse(text)).toThrow(
    typeof message === "string" ? `team.yaml, ${message}` : message,
  );
});

test.each(["", "# Nothing yet\n", "---\n", "ignore:\n  # - dist\n"])("%j sets nothing", (text) => {
  expect(parse(text)).toEqual(Config.parse({}));
});

test("line ends, a byte order mark and anchors change nothing", () => {
  const text =
    "ignore: &both [a]\nsensitive: *both\ninstructions:\n  - text: |\n      One\n      Two\n";
  expect(parse(text)).toMatchObject({ sensitive: ["a"], instructions: [{ text: "One\nTwo\n" }] });
  for (const end of ["\r\n", "\r"]) {
    expect(parse(`\uFEFF${text.replaceAll("\n", end)}`)).toEqual(parse(text));
  }
});

test("a file that is too long, too deep or expands without end is refused", () => {
  expect(() => parse("#".repeat(MAX_CONFIG_CHARS + 1))).toThrow("is over");
  expect(() => parse(`ignore: ${"[".repeat(20_000)}${"]".repeat(20_000)}`)).toThrow(InputError);
  const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  expect(() => parse(["k0: &a0 [x]", ...levels].join("\n"))).toThrow("fewer aliases");
});

test("any text gives a config, or an input error that names the file", async () => {
  const keys = [...Object.keys(Config.shape), "name", "paths", "verify", "constructor"];
  const marks = [
    ": ",
    ":\n  ",
    "\n",
    "\n  - ",
    "[",
    "]",
    "{",
    "}",
    ", ",
    "&a ",
    "*a",
    "!",
    "? ",
    "1",
    "~",
  ];
  const pieces = fc.array(fc.oneof(fc.constantFrom(...keys), fc.constantFrom(...marks)));
  const property = fc.property(pieces, (parts) => {
    try {
      expect(Config.safeParse(parse(parts.join(""))).success).toBe(true);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^team\.yaml/);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
});
