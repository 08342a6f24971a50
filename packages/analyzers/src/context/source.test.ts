import { generateKeyPairSync } from "node:crypto";
import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { createContextSource, grammarFiles } from "../index.ts";
import {
  contextsOf,
  countTokens,
  repeated,
  shownAs,
  snippetsFor,
  workspaceOf,
} from "./context.fixture.ts";

const steps = (count) => repeated(count, (n) => `  step(${n});`);
const SHOP = {
  "cart.ts": `import { rate, round } from "./tax";\n\nexport function total(items) {\n${steps(20)}  return 0;\n}\n`,
  "tax.ts": `export function rate(\n  region,\n) {\n${steps(4)}}\n\nexport function round(n) {\n${steps(40)}}\n`,
  "pay.ts": 'import { total } from "./cart";\ntotal([]);\n',
};
const EDIT = ["cart.ts", "return 0", "return round(rate())"];
const placesOf = (snippets) =>
  snippets.map(({ role, path, startLine }) => `${role} ${path}:${startLine}`);
const textsOf = (snippets) => snippets.map(({ path, text }) => [path, text]);

it("ranks the enclosing function, then definitions, then callers", async () => {
  const snippets = await snippetsFor(SHOP, EDIT);
  expect(placesOf(snippets)).toEqual([
    "enclosing cart.ts:3",
    "definition tax.ts:10",
    "definition tax.ts:1",
    "caller pay.ts:2",
  ]);
  expect(snippets[1].text).toBe("export function round(n) {");
  expect(snippets[2].text).toContain("step(3)");
});

it("keeps to signatures when the budget is tight", async () => {
  expect(textsOf(await snippetsFor(SHOP, EDIT, 60))).toEqual([
    ["cart.ts", "export function total(items) {"],
    ["tax.ts", "export function round(n) {"],
    ["tax.ts", "export function rate(\n  region,\n) {"],
  ]);
});

it("puts the callers of a changed signature before definitions", async () => {
  const snippets = await snippetsFor(SHOP, ["cart.ts", "(items)", "(items = rate())"], 20);
  expect(placesOf(snippets)).toEqual(["caller pay.ts:2"]);
});

it("shows the lines near a hunk in a long function, and a short class whole", async () => {
  const long = await snippetsFor({ "a.js": `function f() {\n${steps(200)}}\n` }, [
    "a.js",
    "(100)",
    "()",
  ]);
  expect(long.map(({ startLine, text }) => [startLine, text.split("\n").length])).toEqual([
    [1, 1],
    [74, 25],
    [106, 25],
  ]);
  const fields = `class A:\n${repeated(15, (n) => `  f${n} = ${n}`)}`;
  const shown = shownAs("enclosing", await snippetsFor({ "a.py": fields }, ["a.py", "= 0", "= 1"]));
  expect(shown["a.py"]).toMatch(/^ {2}f4 = 4\n.*f14 = 14$/s);
});

it.each([
  ["another language", "a.lua", ""],
  ["a huge file", "a.js", "// padding\n".repeat(50_000)],
])("gives %s nearby lines", async (_, path, rest) => {
  const snippets = await snippetsFor({ [path]: steps(60) + rest }, [path, "(30)", "()"]);
  expect(placesOf(snippets)).toEqual([`nearby ${path}:18`, `nearby ${path}:35`]);
});

it("gives a file the same context whichever files are asked about with it", async () => {
  const base = { ...SHOP, "noise.ts": repeated(1500, (n) => `export const a${n} = loud.noise();`) };
  const edits = {
    "a.ts": "loud.noise();\nitem.makeSound();\n",
    "cart.ts": SHOP["cart.ts"].replace(EDIT[1], EDIT[2]),
    "z.ts": "export class Item {\n  makeSound() {}\n}\nloud.noise();\n",
  };
  const together = await contextsOf(base, edits);
  expect(together.map(({ snippets }) => snippets.length)).toEqual([1, 4, 0]);
  for (const context of together) {
    expect(await contextsOf(base, edits, { only: context.path })).toEqual([context]);
  }
});

it("gives the same texts when code only moves, or is saved with CRLF and a BOM", async () => {
  const expected = textsOf(await snippetsFor(SHOP, EDIT));
  for (const save of [
    (text) => `// A note.\n\n${text}`,
    (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  ]) {
    const files = Object.fromEntries(
      Object.entries(SHOP).map(([path, text]) => [path, save(text)]),
    );
    expect(textsOf(await snippetsFor(files, EDIT))).toEqual(expected);
  }
});

it("masks a private key even where a snippet holds neither of its markers", async () => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = privateKey.export({ type: "pkcs8", format: "pem" });
  const keyLines = key.split("\n").filter((line) => /^[^-]{40}/.test(line));
  const files = {
    "a.yaml": `${key}a: 1\n`,
    "keys.py": `def load():\n  return """\n${"\n".repeat(45)}${key}"""\n`,
  };
  const snippets = [
    ...(await snippetsFor(files, ["a.yaml", "a: 1", "a: 2"])),
    ...(await createContextSource().definitionsOf(
      "load",
      workspaceOf({ "keys.py": files["keys.py"] }),
    )),
  ];
  expect(snippets).toHaveLength(2);
  for (const { text } of snippets) {
    expect(text).toContain("[REDACTED:private_key]");
    expect(keyLines.filter((line) => text.includes(line))).toEqual([]);
  }
});

it("shows only real lines, once and within the budget, however broken the code", async () => {
  const pieces = [
    "f(",
    ")",
    "{",
    "}",
    "a.b",
    "class A ",
    "def f():",
    "fn f() ",
    "func f() ",
    "é語😀",
    '"',
    "\n",
    "\n",
    "\n  ",
  ];
  const code = fc
    .array(fc.constantFrom(...pieces), { minLength: 150, maxLength: 300 })
    .map((all) => all.join(""));
  const endings = [".ts", ".js", ".py", ".go", ".rs", ".java", ".txt"];
  const each = (text, name) => Object.fromEntries(endings.map((ending) => [name + ending, text]));
  let seen = 0;
  await fc.assert(
    fc.asyncProperty(code, code, fc.nat(300), async (top, bottom, tokens) => {
      const base = { ...each(`${top}old${bottom}`, "a"), ...each(bottom, "b") };
      const edits = each(`${top} f(a.b) ${bottom}`, "a");
      for (const { snippets } of await contextsOf(base, edits, { tokens })) {
        const lines = snippets.flatMap(({ path, startLine, text }) =>
          text.split("\n").map((line, at) => ({ path, number: startLine + at, line })),
        );
        for (const { path, number, line } of lines) {
          expect((edits[path] ?? base[path]).split("\n")[number - 1]).toBe(line);
        }
        expect(new Set(lines.map(({ path, number }) => path + number)).size).toBe(lines.length);
        expect(countTokens(snippets.map(({ text }) => text).join(""))).toBeLessThanOrEqual(tokens);
        seen += lines.length;
      }
    }),
    { seed: 1, numRuns: 8 },
  );
  expect(seen).toBeGreaterThan(50);
});

it("bounds the definitions of a name, and leaves local variables out", async () => {
  const many = Array.from({ length: 9 }, (_, n) => [
    `${n}.js`,
    `function run() {\n${steps(99)}}\n`,
  ]);
  const workspace = workspaceOf({
    ...Object.fromEntries(many),
    "l.js": "function f() {\n  let x;\n}",
  });
  const source = createContextSource();
  const found = await source.definitionsOf("run()", workspace);
  expect(found.map(({ text }) => text.split("\n").length)).toEqual([60, 60, 60, 60]);
  for (const name of ["x", "step", "", ".*"]) {
    expect(await source.definitionsOf(name, workspace)).toEqual([]);
  }
});

it("loads grammars and queries from the given folder", async () => {
  using folder = createTempFolder();
  for (const file of grammarFiles()) copyFileSync(file, join(folder.path, basename(file)));
  writeFileSync(join(folder.path, "go.scm"), "(package_clause (_) @name) @value");
  const source = createContextSource({ grammarFolder: folder.path });
  expect(await source.definitionsOf("p", workspaceOf({ "a.go": "package p" }))).toHaveLength(1);
});
