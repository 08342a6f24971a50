import { LANGUAGES } from "@revtrace/core/internal";
import { describe, expect, it } from "vitest";
import { createContextSource } from "../index.ts";
import { contextsOf, shownAs, snippetsFor, workspaceOf } from "./context.fixture.ts";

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
};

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
        expect(shownAs("caller", snippets)).toEqual({ [caller]: call });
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
