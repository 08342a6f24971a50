import { expect, it } from "vitest";
import { contextsOf, repeated, shownAs, snippetsFor } from "./context.fixture.ts";

/** The definitions shown for a new file. */
async function definitionsFor(path, text, files) {
  const [{ snippets }] = await contextsOf(files, { [path]: `${text}\n` });
  return shownAs("definition", snippets);
}

const JS = "export function parse(text) {}";
const PY = "def parse(text): pass";
const GO = "func Parse(text string) {}";
const RS = "pub fn parse(text: &str) {}";
const JAVA = "static void parse(String text) {}";

it.each([
  ["a.ts", 'import { parse as p } from "./lib/x"; \np();', "lib/x.ts", JS],
  ["a.ts", 'import * as x from "@/lib/x";\nx.parse();', "web/src/lib/x.ts", JS],
  ["a.ts", 'import { parse } from "@acme/core";\nparse();', "packages/core/src/deep/x.ts", JS],
  ["a.js", 'const { parse } = require("./x");\nparse();', "x.js", JS],
  ["a.js", 'const x = require("./x");\nx.parse();', "x/index.js", JS],
  ["a.ts", 'import { parse } from "@x/index";\nparse();', "src/x/index.ts", JS],
  ["a.ts", "parse();", "globals.d.ts", "declare function parse(): void;"],
  ["p/q/a.py", "from ..x import parse as p\np()", "p/x.py", PY],
  ["a.py", "import p.x as y\ny.parse()", "p/x/__init__.py", PY],
  ["a.py", "import p.x\np.x.parse()", "p/x.py", PY],
  ["a.py", "from p.x import *\nparse()", "p/x.py", PY],
  ["c/a.go", 'package c\nimport y "m.io/r/x"\nvar v = y.Parse()', "x/b.go", `package x\n${GO}`],
  ["c/a.go", 'package c\nimport "m.io/r/v2"\nvar v = r.Parse()', "b.go", `package r\n${GO}`],
  [
    "c/a.go",
    "package c\nvar v = T{Size: 1}",
    "c/b.go",
    "package c\ntype T struct {\n\tSize int\n}",
  ],
  ["src/a.rs", "use my_lib::x::{self, y};\nfn f() { x::parse(); }", "my-lib/src/x.rs", RS],
  ["src/a.rs", "use super::x::parse as p;\nfn f() { p(); }", "src/x.rs", RS],
  ["src/a.rs", "use crate::x::*;\nfn f() { assert!(parse()); }", "src/x.rs", RS],
  [
    "a/A.java",
    "import static b.B.parse;\nclass A { int v = parse(); }",
    "b/B.java",
    `class B {\n${JAVA}\n}`,
  ],
  [
    "a/A.java",
    "import b.*;\nclass A extends B { int v = parse(); }",
    "b/B.java",
    `class B {\n${JAVA}\n}`,
  ],
])("follows %s: %s", async (path, text, target, code) => {
  const shown = await definitionsFor(path, text, { [target]: code });
  expect(shown[target]).toMatch(/parse|Size/i);
});

it.each([
  ["a.ts", 'import { parse } from "node:path";\nparse();', "x.ts", JS],
  ["a.ts", "function f(parse) {\n  parse();\n}", "globals.d.ts", "declare function parse(): void;"],
  ["a.ts", "// parse()\nconst s = 'parse()';", "globals.d.ts", "declare function parse(): void;"],
  ["a.ts", "map.get(1);", "x.ts", "class Cache {\n  get(key) {}\n}"],
  [
    "a.ts",
    "reply.getBody();",
    "x.ts",
    "class A {\n  getBody() {}\n}\nclass B {\n  getBody() {}\n}",
  ],
  ["a.py", "parse()", "x.py", PY],
  ["a.py", "from x import parse\nparse()", "x.ts", JS],
  [
    "c/a.go",
    'package c\nimport "net/url"\nvar v = url.Parse()',
    "pkg/url/b.go",
    `package url\n${GO}`,
  ],
  [
    "c/a.go",
    'package c\nimport "time"\nvar v = time.Parse()',
    "pkg/time/b.go",
    `package time\n${GO}`,
  ],
  ["a.ts", 'import { parse } from "./vendor/x";\nparse();', "vendor/x.ts", JS],
  ["a.ts", 'import { parse } from "./x";\nparse();', "x.js", `${JS}${"f();".repeat(5000)}`],
])("takes no namesake for %s: %s", async (path, text, target, code) => {
  expect(await definitionsFor(path, text, { [target]: code })).toEqual({});
});

it("finds a definition in a team's own folder named vendor, and none in node_modules", async () => {
  const from = (folder) =>
    definitionsFor("a.ts", `import { parse } from "./${folder}/x";\nparse();`, {
      [`${folder}/x.ts`]: JS,
    });
  expect(await from("shop/vendor")).toEqual({ "shop/vendor/x.ts": JS });
  expect(await from("node_modules")).toEqual({});
});

it("follows a name through files that pass it on, even in a circle", async () => {
  const files = {
    "lib/index.ts": 'export * from "./index";\nexport * from "./api";\n',
    "lib/api.ts": 'export { parse as read } from "../deep/x";\n',
    "deep/x.ts": JS,
  };
  const shown = await definitionsFor("a.ts", 'import { read } from "./lib";\nread();', files);
  expect(shown).toEqual({ "deep/x.ts": JS });
});

it("finds a definition among many files whose lines start with its name", async () => {
  const users = Array.from({ length: 20 }, (_, n) => [`c/b${n}.go`, "func f() {\n\tParse(s)\n}"]);
  const files = { ...Object.fromEntries(users), "c/z.go": `package c\n${GO}` };
  const shown = await definitionsFor("c/a.go", "package c\nvar v = Parse()", files);
  expect(shown).toEqual({ "c/z.go": GO });
});

it("finds a name that is too common to search for, in the file's own package", async () => {
  const files = {
    "a/noise.go": `package a\n${repeated(2000, (n) => `func f${n}() { Parse() }`)}`,
    "c/b.go": `package c\n${GO}`,
  };
  expect(await definitionsFor("c/a.go", "package c\nvar v = Parse()", files)).toEqual({
    "c/b.go": GO,
  });
});

it.each([
  ["a.ts", "class A {\n  constructor(private db: Db) {}\n", "  f() { this.old; }\n}\n"],
  ["a.js", "class A {\n  constructor(x) {\n    this.db = x;\n  }\n", "  f() { this.old; }\n}\n"],
  ["a.py", "class A:\n  def __init__(self, x):\n    self.db = x\n", "  def f(self): self.old\n"],
])("finds a field that the constructor makes, in %s", async (path, top, bottom) => {
  const snippets = await snippetsFor({ [path]: top + "\n".repeat(9) + bottom }, [
    path,
    "old",
    "db",
  ]);
  expect(snippets.map(({ text }) => text).join()).toContain("db");
});

it("takes those who make an object for the callers of its constructor", async () => {
  const files = {
    "a.py": "class Pool:\n  def __init__(self, size):\n    pass\n",
    "b.py": "from a import Pool\npool = Pool(\n  4,\n)\nnext()\n",
  };
  const snippets = await snippetsFor(files, ["a.py", "size", "name, size"]);
  expect(shownAs("caller", snippets)).toEqual({ "b.py": "pool = Pool(\n  4,\n)" });
});

it("shows a call that is left in the file of a removed function, and none from generated code", async () => {
  const files = {
    "p/a.go": `package p\nfunc gone() {}\n${"\n".repeat(9)}var v = gone()\n`,
    "p/b.go": "// Code generated by a tool. DO NOT EDIT.\npackage p\nvar w = gone()\n",
  };
  const snippets = await snippetsFor(files, ["p/a.go", "func gone() {}\n", ""]);
  expect(shownAs("caller", snippets)).toEqual({ "p/a.go": "var v = gone()" });
});
