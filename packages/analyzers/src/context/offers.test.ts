import { expect, it } from "vitest";
import { createContextSource } from "../index.ts";
import { repeated, shownAs, snippetsFor, workspaceOf } from "./context.fixture.ts";

const steps = (count, indent = "  ") => repeated(count, (n) => `${indent}step(${n});`);
const textOf = (snippets) => snippets.map(({ text }) => text).join("\n");

it("shows the rest of a long function, and still leaves room for what it calls", async () => {
  const files = {
    "a.js": `import { LIMIT } from "./b";\nfunction f() {\n${steps(120)}}\n`,
    "b.js": "export const LIMIT = 7;\n",
  };
  const edit = ["a.js", "(60)", "(LIMIT)"];
  const roomy = textOf(await snippetsFor(files, edit));
  expect(roomy.match(/step/g)).toHaveLength(120 - 7);
  const tight = textOf(await snippetsFor(files, edit, 200));
  expect(tight).toContain("step(56)");
  expect(tight).toContain("LIMIT = 7");
});

it.each([
  [
    "ts",
    "export class Base {\n  save() {\n    inBase();\n  }\n}\n",
    'import { Base } from "./base";\nexport class Mid extends Base {}\n',
    'import { Mid } from "./mid";\nexport class Own extends Mid {\n  save() {\n    old();\n  }\n}\n',
    'import { Own } from "./own";\nclass Sub extends Own {\n  save() {\n    inSub();\n  }\n}\n',
  ],
  [
    "py",
    "class Base:\n  def save(self):\n    inBase()\n",
    "from base import Base\nclass Mid(Base): pass\n",
    "from mid import Mid\nclass Own(Mid):\n  def save(self):\n    old()\n",
    "from own import Own\nclass Sub(Own):\n  def save(self):\n    inSub()\n",
  ],
  [
    "java",
    "class Base {\n  void save() {\n    inBase();\n  }\n}\n",
    "class Mid extends Base {}\n",
    "class Own extends Mid {\n  void save() {\n    old();\n  }\n}\n",
    "class Sub extends Own {\n  void save() {\n    inSub();\n  }\n}\n",
  ],
])("shows the overridden and the overriding method in %s", async (ending, base, mid, own, sub) => {
  const other = base.replace("Base", "Other").replace("inBase", "inOther");
  const files = Object.fromEntries(
    Object.entries({ base, mid, own, sub, other }).map(([name, text]) => [
      `${name}.${ending}`,
      text,
    ]),
  );
  const text = textOf(await snippetsFor(files, [`own.${ending}`, "old", "fresh"]));
  expect(text.match(/in[A-Z]\w+/g)).toEqual(["inBase", "inSub"]);
});

it("shows what callers do with the result, and one test after them", async () => {
  const user = `import { load } from "./a";\nfunction g() {\n${steps(9)}  const row = load();\n  other();\n  row.id;\n${steps(9)}}\n`;
  const test = 'import { load } from "./a";\nexpect(load()).toBe(1);\n';
  const files = {
    "a.js": "export function load() {\n  return 1;\n}\n",
    "a.test.js": test,
    "b.test.js": test,
    "far/away.js": user.replace("./a", "../a"),
  };
  const snippets = await snippetsFor(files, ["a.js", "1", "null"]);
  expect(snippets.map(({ path, text }) => [path, text])).toEqual([
    ["far/away.js", "  const row = load();\n  other();\n  row.id;"],
    ["a.test.js", "expect(load()).toBe(1);"],
  ]);
});

it("shows the readers of a constant whose value changes", async () => {
  const files = { "a.py": "LIMIT = 1\n", "b.py": "from a import LIMIT\nwait(LIMIT)\n" };
  const snippets = await snippetsFor(files, ["a.py", "1", "0"]);
  expect(shownAs("caller", snippets)).toEqual({ "b.py": "wait(LIMIT)" });
});

it("takes no plain member for the one that its receiver doesn't point at", async () => {
  const files = {
    "a.ts": `import { Bag } from "./b";\nclass Row {\n  id = 1;\n}\n${"\n".repeat(9)}old(Bag);\n`,
    "b.ts": "export class Bag {\n  iter() {}\n}\n",
  };
  expect(await snippetsFor(files, ["a.ts", "old", "list.iter(user.id)"])).toEqual([]);
  const pointed = await snippetsFor(files, ["a.ts", "old", "bag.iter(row.id)"]);
  expect(textOf(pointed)).toMatch(/iter\(\).*id = 1/s);
});

it.each([
  ["prose", "a.md", steps(30), "(15)", "()"],
  ["data", "a.json", steps(30), "(15)", "()"],
  ["a comment", "a.js", `function f() {\n${steps(9)}  // old\n${steps(9)}}\nf();\n`, "old", "new"],
  ["an import", "a.swift", `${repeated(9, (n) => `import M${n}`)}${steps(9)}`, "M4", "N"],
])("spends nothing on a change to %s", async (_, path, text, old, replacement) => {
  expect(await snippetsFor({ [path]: text }, [path, old, replacement])).toEqual([]);
});

it("leaves the licence and the imports out of nearby lines", async () => {
  const text = `${repeated(9, () => "// Licence")}import A\n${steps(5, "")}`;
  expect(textOf(await snippetsFor({ "a.swift": text }, ["a.swift", "(4)", "()"]))).toBe("step(0);");
});

it("shows no licence beside a new import in a script", async () => {
  const text = `<?php\n/*\n${repeated(9, () => "Licence")}*/\nuse A;\n${steps(9)}`;
  expect(await snippetsFor({ "a.php": text }, ["a.php", "use A;", "use B;"])).toEqual([]);
});

it("takes a bare name for a member only of the class that it stands in, or of a base", async () => {
  const files = {
    "Box.java": `class Box extends Shape {\n  Order order;\n  int f() { return old; }\n}\n`,
    "Shape.java": "class Shape {\n  int SIZE;\n}\n",
    "Order.java": "enum Order {\n  NAME\n}\n",
  };
  const snippets = await snippetsFor(files, ["Box.java", "old", "SIZE + NAME"]);
  expect(shownAs("definition", snippets)).toEqual({ "Shape.java": "  int SIZE;" });
});

it("finds definitions and no uses, the product's before a test's", async () => {
  const workspace = workspaceOf({
    "a.test.js": "function parse() {}\n",
    "b.js": 'const { parse } = require("./z/lib");\nfunction f() {\n  const o = { parse: 1 };\n}\n',
    "z/lib.js": "class Reader {\n  parse() {}\n}\n",
  });
  const found = await createContextSource().definitionsOf("parse", workspace);
  expect(found.map(({ path }) => path)).toEqual(["z/lib.js", "a.test.js"]);
});
