import { parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import * as fc from "fast-check";
import { estimateTokenCount } from "tokenx";
import { expect, test } from "vitest";
import { renderFile } from "../change/render-diff.ts";
import { computeTokenLimits } from "../runtime/budget/token-limits.ts";
import { packParts } from "./schedule.ts";
import { sliceFile, splitFile } from "./split.ts";

const ROOM = { unitTokens: 120, maxDiffTokens: 200, asideTokens: 0 };

function fileWith(path, hunkSizes) {
  let number = 0;
  const toCodeLine = () => ({
    kind: "added",
    text: `value = ${++number}`,
    oldLine: null,
    newLine: number,
  });
  const hunks = hunkSizes.map((length) => ({
    section: "def f():",
    lines: Array.from({ length }, toCodeLine),
  }));
  return { path, previousPath: null, change: "modified", oldMode: null, newMode: null, hunks };
}
const linesOf = (file) => file.hunks.flatMap((hunk) => hunk.lines);

test("every line is in exactly one unit, in order, and every unit fits", async () => {
  const hunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 5 });
  await fc.assert(
    fc.property(fc.array(hunkSizes, { maxLength: 6 }), (sizes) => {
      const files = sizes.map((ofFile, index) => fileWith(`${index}`, ofFile));
      const units = packParts(
        files.map((file) => splitFile(file, ROOM).parts),
        ROOM.unitTokens,
      );
      const sliced = units.map((unit) =>
        unit.map((part) => sliceFile(files[Number(part.path)], part)),
      );
      expect(sliced.flat().flatMap(linesOf)).toEqual(files.flatMap(linesOf));
      expect(new Set(units.flat().map((part) => part.path)).size).toBe(files.length);
      for (const unit of sliced) {
        expect(estimateTokenCount(unit.map(renderFile).join("\n"))).toBeLessThanOrEqual(
          ROOM.unitTokens,
        );
      }
    }),
    { seed: 3 },
  );
});

test("a hunk that fits in a unit is not split", () => {
  const { parts } = splitFile(fileWith("a", [10, 10]), ROOM);
  expect(parts.map(({ from, to }) => [from, to])).toEqual([
    [0, 10],
    [10, 20],
  ]);
});

test("a changed line that no prompt can hold is named, and the others are still read", () => {
  const [file] = parseDiff(diffOf({}, { "a.js": `a\n${"x, ".repeat(500)}\nb\n` })).files;
  const { parts, overlongLine } = splitFile(file, ROOM);
  expect(overlongLine).toBe(2);
  expect(parts.flatMap((part) => linesOf(sliceFile(file, part))).map(({ text }) => text)).toEqual([
    "a",
    "b",
  ]);
});

test("a window too small for any diff is refused", () => {
  expect(
    computeTokenLimits({ contextWindow: 4096, maxOutputTokens: 1024 }).unitTokens,
  ).toBeLessThan(2048);
  expect(() => computeTokenLimits({ contextWindow: 1024, maxOutputTokens: 256 })).toThrow(
    /`contextWindow`/,
  );
});
