import { LANGUAGES } from "@revtrace/core/internal";
import { describe, expect, it } from "vitest";
import { createContextSource } from "../index.ts";
import { contextsOf, repeated, shownAs, snippetsFor, workspaceOf } from "./context.fixture.ts";

/** Keeps a function's first line out of the hunk that changes its last. */
const gap = (indent, mark = "//") => `${indent}${mark} why\n`.repeat(5);

const ecmascript = (ending, type) => ({
  cart: `app/cart${ending}`,
  tax: `app/money/tax${ending}`,
  stock: `app/stock${ending}`,
  caller: `app/checkout${ending}`,
  head: `export function total(stock${type("Stock")}) {`,
  files: {
    [`app/cart${ending}`]: `import { rate } from "./money/tax.js";\nimport { Stock } from "./stock";\n\nexport function total(stock${type("Stock")}) {\n${gap("  ")}  return 0;\n}\n`,
    [`app/money/tax${ending}`]: `export const rate = (percent${type("number")}) => {\n  return percent;\n};\n`,
    [`app/stock${ending}`]: "export class Stock {\n  count() {\n    return 1;\n  }\n}\n",
    [`app/checkout${ending}`]: 'import { total as sum } from "./cart";\n\nconst due = sum(all);\n',
    [`app/decoy${ending}`]:
      "function rate() {}\nfunction total() {}\nclass Other {\n  count() {}\n}\ntotal();\n",
  },
  use: "rate(stock.count())",
  call: "const due = sum(all);",
});

const PROJECTS = {
  javascript: ecmascript(".js", () => ""),
  typescript: ecmascript(".ts", (type) => `: ${type}`),
  tsx: { ...ecmascript(".tsx", (type) => `: ${type}`), use: "<b>{rate(stock.count())}</b>" },
  python: {
    cart: "src/shop/cart.py",
    tax: "src/shop/money/tax.py",
    stock: "src/shop/stock.py",
    caller: "src/shop/checkout.py",
    head: "def total(stock: Stock):",
    files: {
      "src/shop/cart.py": `from shop.money import tax\nfrom .stock import Stock\n\ndef total(stock: Stock):\n${gap("    ", "#")}    return 0\n`,
      "src/shop/money/tax.py": "def rate(percent):\n    return percent\n",
      "src/shop/stock.py": "class Stock:\n    def count(self):\n        return 1\n",
      "src/shop/checkout.py": "from .cart import total\n\ndue = total(all)\n",
      "src/shop/decoy.py":
        "def rate(): pass\ndef total(): pass\nclass Other:\n    def count(self): pass\ntotal()\n",
    },
    use: "tax.rate(stock.count())",
    call: "due = total(all)",
  },
  go: {
    cart: "cart/cart.go",
    tax: "money/tax/rate.go",
    stock: "cart/stock.go",
    caller: "checkout/pay.go",
    head: "func Total(stock *Stock) int {",
    files: {
      "cart/cart.go": `package cart\n\nimport "example.com/shop/money/tax"\n\nfunc Total(stock *Stock) int {\n${gap("\t")}\treturn 0\n}\n`,
      "money/tax/rate.go": "package tax\n\nfunc Rate(percent int) int {\n\treturn percent\n}\n",
      "cart/stock.go": "package cart\n\nfunc (s *Stock) count() int {\n\treturn 1\n}\n",
      "checkout/pay.go":
        'package checkout\n\nimport "example.com/shop/cart"\n\nvar due = cart.Total(all)\n',
      "decoy/decoy.go":
        "package decoy\nfunc Rate() {}\nfunc Total() {}\nfunc (o Other) count() {}\nvar x = Total()\n",
    },
    use: "tax.Rate(stock.count())",
    call: "var due = cart.Total(all)",
  },
  rust: {
    cart: "src/cart.rs",
    tax: "src/money/tax.rs",
    stock: "src/stock/mod.rs",
    caller: "src/checkout.rs",
    head: "pub fn total(stock: &Stock) -> u32 {",
    files: {
      "src/cart.rs": `use crate::{money::tax::rate, stock::Stock};\n\npub fn total(stock: &Stock) -> u32 {\n${gap("    ")}    return 0;\n}\n`,
      "src/money/tax.rs": "pub fn rate(percent: u32) -> u32 {\n    percent\n}\n",
      "src/stock/mod.rs": "impl Stock {\n    pub fn count(&self) -> u32 {\n        1\n    }\n}\n",
      "src/checkout.rs": "fn pay() {\n    crate::cart::total(all);\n}\n",
      "src/decoy.rs":
        "fn rate() {}\nfn total() {}\nimpl Other {\n    fn count(&self) {}\n}\nfn x() { total() }\n",
    },
    use: "rate(stock.count())",
    call: "    crate::cart::total(all);",
  },
  java: {
    cart: "app/src/main/java/shop/Cart.java",
    tax: "lib/src/main/java/shop/money/Tax.java",
    stock: "app/src/main/java/shop/Stock.java",
    caller: "app/src/main/java/web/Checkout.java",
    head: "  int total(Stock stock) {",
    files: {
      "app/src/main/java/shop/Cart.java": `package shop;\n\nimport shop.money.Tax;\n\nclass Cart {\n  int total(Stock stock) {\n${gap("    ")}    return 0;\n  }\n}\n`,
      "lib/src/main/java/shop/money/Tax.java":
        "package shop.money;\nclass Tax {\n  static int rate(int percent) {\n    return percent;\n  }\n}\n",
      "app/src/main/java/shop/Stock.java":
        "package shop;\nclass Stock {\n  int count() {\n    return 1;\n  }\n}\n",
      "app/src/main/java/web/Checkout.java":
        "package web;\nimport shop.Cart;\nclass Checkout {\n  Cart basket;\n  int due = basket.total(all);\n}\n",
      "app/src/main/java/decoy/Tax.java":
        "package decoy;\nclass Tax {\n  int rate() {}\n  int count() {}\n  int total() {}\n  int x = total();\n}\n",
    },
    use: "Tax.rate(stock.count())",
    call: "  int due = basket.total(all);",
  },
  // With a class and a caller in Java.
  kotlin: {
    cart: "app/src/main/kotlin/shop/Cart.kt",
    tax: "lib/src/main/kotlin/money/Taxes.kt",
    stock: "app/src/main/java/shop/Stock.java",
    caller: "app/src/main/java/web/Checkout.java",
    head: "  fun total(stock: Stock): Int {",
    files: {
      "app/src/main/kotlin/shop/Cart.kt": `package shop\n\nimport shop.money.rate\n\nclass Cart {\n  fun total(stock: Stock): Int {\n${gap("    ")}    return 0\n  }\n}\n`,
      "lib/src/main/kotlin/money/Taxes.kt":
        "package shop.money\nfun rate(percent: Int): Int {\n  return percent\n}\n",
      "app/src/main/java/shop/Stock.java":
        "package shop;\nclass Stock {\n  int count() {\n    return 1;\n  }\n}\n",
      "app/src/main/java/web/Checkout.java":
        "package web;\nimport shop.Cart;\nclass Checkout {\n  Cart basket;\n  int due = basket.total(all);\n}\n",
      "app/src/main/kotlin/decoy/Taxes.kt":
        "package decoy\nfun rate() {}\nclass Other {\n  fun count() {}\n  fun total() {}\n  val x = total()\n}\n",
    },
    use: "rate(stock.count())",
    call: "  int due = basket.total(all);",
  },
  "c-sharp": {
    cart: "Shop.Core/Cart.cs",
    tax: "Shop.Money/Tax.cs",
    stock: "Shop.Core/Stock.cs",
    caller: "Shop.Web/Checkout.cs",
    head: "  int Total(Stock stock) {",
    files: {
      "Shop.Core/Cart.cs": `using Shop.Money;\n\nnamespace Shop.Core;\n\nclass Cart {\n  int Total(Stock stock) {\n${gap("    ")}    return 0;\n  }\n}\n`,
      "Shop.Money/Tax.cs":
        "namespace Shop.Money;\nclass Tax {\n  static int Rate(int percent) {\n    return percent;\n  }\n}\n",
      "Shop.Core/Stock.cs":
        "namespace Shop.Core {\nclass Stock {\n  int count() {\n    return 1;\n  }\n}\n}\n",
      "Shop.Web/Checkout.cs":
        "using Shop.Core;\nclass Checkout {\n  Cart basket;\n  int due = basket.Total(all);\n}\n",
      "Decoy/Tax.cs":
        "namespace Decoy;\nclass Tax {\n  int Rate() {}\n  int count() {}\n  int Total() {}\n  int x = Total();\n}\n",
    },
    use: "Tax.Rate(stock.count())",
    call: "  int due = basket.Total(all);",
  },
  php: {
    cart: "src/Cart.php",
    tax: "packages/money/src/Rules/Tax.php",
    stock: "src/Stock.php",
    caller: "app/Web/Checkout.php",
    head: "  function total(Stock $stock) {",
    files: {
      "src/Cart.php": `<?php\nnamespace Shop;\n\nuse Acme\\Finance\\Rules\\Tax;\n\nclass Cart {\n  function total(Stock $stock) {\n${gap("    ")}    return 0;\n  }\n}\n`,
      "packages/money/src/Rules/Tax.php":
        "<?php\nclass Tax {\n  static function rate($percent) {\n    return $percent;\n  }\n}\n",
      "src/Stock.php": "<?php\nclass Stock {\n  function count() {\n    return 1;\n  }\n}\n",
      "app/Web/Checkout.php":
        "<?php\nuse Shop\\Cart;\nclass Checkout {\n  private Cart $basket;\n  function pay() {\n    $this->basket->total($all);\n  }\n}\n",
      "src/Decoy/Tax.php":
        "<?php\nclass Tax {\n  function rate() {}\n  function count() {}\n  function total() { $this->total(); }\n}\n",
    },
    use: "Tax::rate($stock->count())",
    call: "    $this->basket->total($all);",
  },
  ruby: {
    cart: "app/models/cart.rb",
    tax: "lib/money/sales_tax.rb",
    stock: "app/models/stock.rb",
    caller: "app/jobs/checkout.rb",
    head: "  def total(stock)",
    files: {
      "app/models/cart.rb": `class Cart\n  def total(stock)\n${gap("    ", "#")}    return 0\n  end\nend\n`,
      "lib/money/sales_tax.rb":
        "module Money\n  class SalesTax\n    def self.rate!(percent)\n      percent\n    end\n  end\nend\n",
      "app/models/stock.rb": "class Stock\n  def count\n    1\n  end\nend\n",
      "app/jobs/checkout.rb": "class Checkout\n  def pay\n    @cart.total(all)\n  end\nend\n",
      "lib/decoy.rb":
        "class Other\n  def rate!; end\n  def count; end\n  def total; end\n  def x = total\nend\n",
    },
    use: "Money::SalesTax.rate!(stock.count)",
    call: "    @cart.total(all)",
  },
  // C, with a class in C++.
  cpp: {
    cart: "src/cart.c",
    tax: "src/money/tax.c",
    stock: "src/stock.cpp",
    caller: "src/checkout.c",
    head: "int total(Stock* stock) {",
    files: {
      "src/cart.c": `#include "money/tax.h"\n\nint total(Stock* stock) {\n${gap("  ")}  return 0;\n}\n`,
      "include/money/tax.h": "SHOP_API int rate(int percent);\n",
      "src/money/tax.c": "SHOP_API int rate(int percent) {\n  return percent;\n}\n",
      "src/stock.cpp": "int Stock::count() const {\n  return 1;\n}\n",
      "src/checkout.c": "void pay(void) {\n  FOR_EACH(all, carts) {\n    total(all);\n  }\n}\n",
      "src/decoy.cpp":
        "static int rate() {}\nstatic int total() {}\nint Other::count() {}\nint x = total();\n",
    },
    use: "rate(stock->count())",
    call: "    total(all);",
  },
};

it.each([
  [
    ".cs",
    "class Shape {\n  virtual int area() {}\n}",
    "class Box : Shapes.Shape {",
    "int area() {",
  ],
  [
    ".php",
    "<?php trait Shape {\n  function area() {}\n}",
    "<?php class Box { use Shape;",
    "function area() {",
  ],
  [
    ".kt",
    "open class Shape {\n  open fun area() {}\n}",
    "class Box : Shape() {",
    "override fun area() {",
  ],
  [
    ".hpp",
    "class Shape {\n  virtual int area() = 0;\n};",
    "class Box : public Shape {",
    "int area() {",
  ],
  [".rb", "module Shape\n  def area; end\nend", "class Box; include Shape", "def area"],
])("in %s, shows the method that a changed one overrides", async (ending, base, type, method) => {
  const [path, end] = [`Box${ending}`, { ".rb": "end\nend", ".hpp": "}\n};" }[ending] ?? "}\n}"];
  const files = { [`Shape${ending}`]: base, [path]: `${type}\n${method}\nreturn 0;\n${end}\n` };
  const snippets = await snippetsFor(files, [path, "return 0", "return 1"]);
  expect(snippets).toContainEqual(
    expect.objectContaining({ path: `Shape${ending}`, text: expect.stringContaining("area") }),
  );
});

it("finds a C macro, enumerator and function in a file that parses with errors", async () => {
  const files = {
    "a.c": "int run(void) {\n  return 0;\n}\n",
    "b.h":
      "struct s {\n  FIELDS\n#define LIMIT 3\n};\ntypedef enum {\n  MAP(X)\n  MODE_FAST,\n} mode;\n",
    "c.h": "void* other(char* buffer);\n",
    "b.c": "static BOOL WINAPI start(int mode,\n  int limit) {\n  each(q, struct s) {}\n}\n",
  };
  const snippets = await snippetsFor(files, ["a.c", "0", "start(MODE_FAST, LIMIT, buffer)"]);
  expect(shownAs("definition", snippets)).toEqual({
    "b.h": expect.stringMatching(/define LIMIT.*MODE_FAST/s),
    "b.c": expect.stringContaining("WINAPI start"),
  });
});

it("shows nearby lines for a script's code, which stands in no definition", async () => {
  const files = { "a.php": `<?php\n${repeated(30, (at) => `step(${at});`)}` };
  const snippets = await snippetsFor(files, ["a.php", "(15)", "()"]);
  expect(shownAs("nearby", snippets)["a.php"]).toContain("step(10)");
});

describe.each(LANGUAGES.filter(({ queries }) => queries).map(({ name }) => name))(
  "in %s",
  (name) => {
    const { files, cart, tax, stock, caller, head, use, call } = PROJECTS[name];
    const edit = (tokens?) => snippetsFor(files, [cart, "return 0", `return ${use}`], tokens);

    it("shows the enclosing function, less what the hunk shows", async () => {
      const text = shownAs("enclosing", await edit())[cart];
      expect(text).toContain(head);
      expect(text.match(/why/g)).toHaveLength(2);
      expect(text).not.toContain("return");
    });

    it("shows the function and the method that a changed line calls, and not their namesakes", async () => {
      const shown = shownAs("definition", await edit());
      expect(Object.keys(shown).sort()).toEqual([tax, stock].sort());
      expect(shown[tax]).toMatch(/rate.*\n.*percent/i);
      expect(shown[stock]).toMatch(/count.*\n.*1/);
    });

    it("shows what a deleted line called", async () => {
      const before = { ...files, [cart]: files[cart].replace("return 0", `return ${use}`) };
      const shown = shownAs("definition", await snippetsFor(before, [cart, use, "0"]));
      expect(shown[tax]).toMatch(/rate/i);
    });

    it("shows the callers when the body or the signature changes, or the function goes", async () => {
      const renamed = head.replace(/total/i, "other");
      for (const snippets of [
        await edit(),
        await snippetsFor(files, [cart, head, head.replace("stock", "store")]),
        await snippetsFor(files, [cart, head, renamed]),
      ]) {
        expect(shownAs("caller", snippets)).toEqual({ [caller]: expect.stringContaining(call) });
      }
      const [deleted] = await contextsOf(files, { [cart]: null });
      expect(shownAs("caller", deleted.snippets)[caller]).toContain(call);
    });

    it("finds a definition by its name", async () => {
      const found = await createContextSource().definitionsOf("Stock.count", workspaceOf(files));
      expect(found).toMatchObject([
        { path: stock, text: expect.stringMatching(/^.*count.*\n.*1/) },
      ]);
    });
  },
);
