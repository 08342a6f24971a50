import { parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { findTies, groupByTies, hashTies } from "./ties.ts";

const tiesIn = (files) => findTies(parseDiff(diffOf({}, files)).files, (path) => files[path]);

test.each([
  ["src/a.ts", 'import "./lib/b.js";', "src/lib/b.ts"],
  ["src/a.js", 'require("../lib");', "lib/index.js"],
  ["src/a.ts", 'import * as b from "@/lib/b";', "src/lib/b.tsx"],
  ["pkg/a.py", "from . import b", "pkg/b.py"],
  ["pkg/x/a.py", "from ..b import c", "pkg/b.py"],
  ["tests/a.py", "import pkg.b", "src/pkg/b/__init__.py"],
  ["cmd/a.go", 'import (\n\t"example.com/m/store"\n)', "store/b.go"],
  ["src/a.rs", "use crate::b::Thing;", "src/b/mod.rs"],
  ["a.py", "from pkg import (\n    z,  # Last.\n    b as d,\n)", "pkg/b.py"],
  ["a.py", "import os, b", "b.py"],
  ["a.py", "from b import *", "b.py"],
  ["src/a.rs", "pub(crate) use crate::{z, b::Thing};", "src/b.rs"],
  ["src/a.rs", "mod b;", "src/b.rs"],
  ["lib/a.rb", "require_relative 'b'", "lib/b.rb"],
  ["main/A.java", "import com.shop.B;", "main/java/com/shop/B.java"],
  ["src/a.ts", 'import "./b.css";', "src/b.css"],
  ["src/a.js", 'require("./b");', "src/b.json"],
  ["Shop.Web/A.cs", "using Shop.Money;", "src/Shop.Money/Extensions.cs"],
  ["Shop/Cart.cs", "partial class Cart", "Shop/Cart.Totals.cs"],
  ["Shop/A.cs", "  Stock stock;", "Shop/Stock.cs"],
  ["src/A.php", "use App\\Models\\User;", "app/Models/User.php"],
  ["src/A.php", "use Acme\\{Money\\Tax, Other};", "packages/x/src/Money/Tax.php"],
  ["web/a.php", "require_once __DIR__ . '/../inc/b.php';", "inc/b.php"],
  ["lib/a.rb", "require 'shop/b'", "lib/shop/b.rb"],
  ["app/jobs/a.rb", "Shop::OrderItem.first", "app/models/shop/order_item.rb"],
  ["a/A.kt", "import com.shop.money.rate", "b/src/main/kotlin/money/Taxes.kt"],
  ["a/A.java", "int due = TaxesKt.rate();", "a/Taxes.kt"],
  ["a/A.kt", "val stock: Stock", "a/Stock.java"],
  ["src/b.cpp", "#  include <shop/b.hpp>", "include/shop/b.hpp"],
])("%s is tied by `%s` to %s", (path, line, imported) => {
  const ties = tiesIn({ [path]: `${line}\n`, [imported]: "1\n", "other/c.py": "2\n" });
  expect(groupByTies([path, "other/c.py", imported], ties)).toEqual([
    [path, imported],
    ["other/c.py"],
  ]);
});

test.each([
  ["a/A.java", "import com.shop.B;", "b/src/main/java/com/shop/Other.java"],
  ["A.cs", "using System;", "Shop/System/Clock.cs"],
  ["a.go", 'import "errors"', "x/errors/errors.go"],
  ["a.rb", "# Stock is counted first.", "stock.rb"],
  ["a.rb", "Stock.first", "stock.py"],
])("%s is not tied by `%s` to %s", (path, line, other) => {
  expect(tiesIn({ [path]: `${line}\n`, [other]: "1\n" })).toEqual([]);
});

test("an include ties a header whose source file has changed too", () => {
  const files = { "src/a.c": '#include "b.h"\n', "include/b.h": "1\n", "src/b.c": "2\n" };
  expect(tiesIn(files)).toEqual([{ path: "src/a.c", to: ["include/b.h", "src/b.c"] }]);
});

test("of many files with the imported name, the nearest is tied", () => {
  const namesakes = ["w", "x", "y", "z"].map((folder) => [`${folder}/utils.py`, `# ${folder}\n`]);
  const files = { ...Object.fromEntries(namesakes), "x/jobs/a.py": "import utils\n" };
  expect(tiesIn(files)).toEqual([{ path: "x/jobs/a.py", to: ["x/utils.py"] }]);
});

test("of many packages with the imported name, the nearest is tied", () => {
  const namesakes = ["w", "x", "y", "z"].map((it) => [`${it}/utils/__init__.py`, `# ${it}\n`]);
  const files = { ...Object.fromEntries(namesakes), "x/jobs/a.py": "import utils\n" };
  expect(tiesIn(files)).toEqual([{ path: "x/jobs/a.py", to: ["x/utils/__init__.py"] }]);
});

test("a file is tied to one that declares a name which it uses", () => {
  const files = { "a.go": "var x = Price(1)\n", "b.go": "func Price(n int) int {\n" };
  expect(tiesIn(files)).toContainEqual({ path: "a.go", to: ["b.go"] });
});

test.each([
  [".kt", "fun List<Item>.total(): Int {"],
  [".rb", "def self.total(items)"],
  [".h", "#define total(items) 1"],
])("in %s, `%s` ties a file that calls `total`", (ending, line) => {
  const files = { [`a${ending}`]: `${line}\n`, [`b${ending}`]: "  show(total(all))\n" };
  expect(tiesIn(files)).toHaveLength(2);
});

test("files that each declare the same name, and prose, are not tied", () => {
  const files = { "a.py": "def main():\n", "b.py": "def main():\n", "README.md": "Call main.\n" };
  expect(tiesIn(files)).toEqual([]);
});

test("a file does not depend on one that only imports it", () => {
  expect(tiesIn({ "a.py": "import b\n", "b.py": "1\n" })).toEqual([{ path: "a.py", to: ["b.py"] }]);
});

test.each([
  ["run.py", 'wait(env["MAX_AGE"])', 2],
  ["run.py", "wait(timeout)", 0],
  ["run.yml", "wait: timeout", 2],
  ["run.yml", 'say: "hit the timeout"', 0],
])(
  "across languages and in prose, only a distinctive name ties: %s with %s",
  (path, line, ties) => {
    expect(tiesIn({ "ci.yml": "MAX_AGE: 5\ntimeout: 9\n", [path]: `${line}\n` })).toHaveLength(
      ties,
    );
  },
);

test.each([
  ["function total(items) {", 2],
  ["static int *total(int *items)", 2],
  ['total("a test", async () => {', 0],
  ['const total = require("total");', 0],
])("a change below `%s` gives %i ties to a file that calls `total`", (heading, ties) => {
  const body = (last) => `${heading}\n${"  step();\n".repeat(5)}  ${last};\n`;
  const diff = diffOf({ "a.js": body(1) }, { "a.js": body(2), "b.js": "show(total([]));\n" });
  expect(findTies(parseDiff(diff).files, () => undefined)).toHaveLength(ties);
});

test("a Go package's importers each take one tie, which follows all of its files", () => {
  const user = 'import "example.com/m/api"\n';
  const ties = tiesIn({
    "a/a.go": user,
    "b/b.go": `${user}\n`,
    "api/x.go": "1\n",
    "api/y.go": "2\n",
  });
  expect(ties).toEqual([
    { path: "a/a.go", to: ["api/"] },
    { path: "api/", to: ["api/x.go", "api/y.go"] },
    { path: "b/b.go", to: ["api/"] },
  ]);
  const withEdited = (edited) => hashTies(ties, (path) => `${path === edited}`).get("a/a.go");
  expect(withEdited("api/y.go")).not.toBe(withEdited("none"));
  expect(withEdited("b/b.go")).toBe(withEdited("none"));
});
