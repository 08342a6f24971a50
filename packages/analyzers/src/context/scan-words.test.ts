import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Declared, findDeclared, hashWord, LOOKS_BITS, scanWords } from "./scan-words.ts";

it.each([
  ["likely", "export function total(a) {"],
  ["likely", "func (c *Cart) total() int {\r\n"],
  ["likely", "  public List<int> total(int a)\n  {"],
  ["likely", "int Cart::total(int a,"],
  ["likely", "  def self.total"],
  ["likely", "fun <T> List<T>.total() = 0"],
  ["likely", "  attr_reader :count, :total"],
  ["likely", "  total?: number;"],
  ["maybe", "  char **total;"],
  ["maybe", "  private int $total;"],
  ["maybe", "    this.total = 0;"],
  ["no", "  return total(a);"],
  ["no", "  x = f(total.a, cart.total());"],
  ["no", "  // The function total"],
])("rates as %s a declaration in: %s", (looks, text) => {
  expect(findDeclared("total", text)).toBe(Declared[looks]);
});

it("lists each word once, however many there are", () => {
  const words = fc.array(fc.stringMatching(/^[a-zé_]{1,4}$/), { maxLength: 1500, size: "max" });
  fc.assert(
    fc.property(words, (all) => {
      const text = all.map((word, at) => word + [" ", "(", ".", "\n"][at % 4]).join("");
      const listed = Array.from(scanWords(text), (entry) => entry >>> LOOKS_BITS);
      expect(listed.sort()).toEqual([...new Set(all.map(hashWord))].sort());
    }),
    { seed: 1, numRuns: 10 },
  );
});
