import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compareCheck } from "./compare.ts";

const fault = fc.record({
  file: fc.constantFrom("a", "b"),
  name: fc.constantFrom("x", "y", "z"),
  digest: fc.constantFrom("1", "2"),
  output: fc.constant(""),
});
const check = (faults, more) => ({ name: "t", outcome: "failed", problem: null, faults, ...more });
const countNamed = (faults, { file, name }) =>
  faults.filter((it) => it.file === file && it.name === name).length;
const forAllRuns = (holds) =>
  fc.assert(fc.property(fc.array(fault), fc.array(fault, { minLength: 1 }), holds), { seed: 1 });

test("as many tests of a name are broken as fail beyond those of the base", () => {
  forAllRuns((before, after) => {
    const { broken, doubts } = compareCheck(check(before), check(after), []);
    expect(doubts).toEqual([]);
    for (const it of after) {
      expect(countNamed(broken, it)).toBe(
        Math.max(countNamed(after, it) - countNamed(before, it), 0),
      );
    }
  });
});

test("a base that can't be trusted never clears a failure", () => {
  forAllRuns((before, after) => {
    for (const base of [check(before, { doubt: "Why." }), check([], { outcome: "incomplete" })]) {
      const { broken, doubts, old, altered } = compareCheck(base, check(after), []);
      expect([...old, ...altered]).toEqual([]);
      expect(broken.length + doubts.length).toBeGreaterThan(0);
    }
  });
});
