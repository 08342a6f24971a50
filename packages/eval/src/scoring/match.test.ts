import { parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gradeFindings, nearbyPairs } from "./match.ts";
import { isWithinReach, locateFinding } from "./place.ts";
import { findingAt, grade, labelAt } from "./samples.fixture.ts";

const byPlace = (findings, expected, rejected = []) =>
  gradeFindings(findings.length, nearbyPairs(findings, { expected, rejected }, []));

describe("by place", () => {
  test.each([
    [7, 7, "unlabelled"],
    [8, 8, "hit"],
    [11, 11, "hit"],
    [14, 14, "hit"],
    [15, 15, "unlabelled"],
    [1, 30, "hit"],
  ])("lines %i to %i against 10 to 12: %s", (line, endLine, outcome) => {
    const grades = byPlace([findingAt(line, { endLine })], [labelAt(10, { endLine: 12 })]);
    expect(grades[0].outcome).toBe(outcome);
  });

  test("the same line of another file is no match", () => {
    expect(byPlace([findingAt(5, { path: "b.py" })], [labelAt(5)])).toEqual([grade("unlabelled")]);
  });

  test("a finding that spans two labels matches one", () => {
    const grades = byPlace([findingAt(1, { endLine: 20 })], [labelAt(5), labelAt(15)]);
    expect(grades).toEqual([grade("hit", 0)]);
  });

  test("of two findings the closer takes the label, and the other is a duplicate", () => {
    const grades = byPlace([findingAt(6), findingAt(5)], [labelAt(5)]);
    expect(grades).toEqual([grade("duplicate"), grade("hit", 0)]);
  });

  test("a wide finding leaves a narrow one its only label", () => {
    const findings = [findingAt(1, { endLine: 20 }), findingAt(5)];
    expect(byPlace(findings, [labelAt(5), labelAt(15)])).toEqual([
      grade("hit", 1),
      grade("hit", 0),
    ]);
  });

  test("the category settles a tie", () => {
    const labels = [labelAt(5), labelAt(5, { category: "security" })];
    expect(byPlace([findingAt(5, { category: "security" })], labels)).toEqual([grade("hit", 1)]);
  });

  test("a rejected comment is a known false alarm, and contests a hit on its lines", () => {
    const findings = [findingAt(5), findingAt(6), findingAt(20), findingAt(21)];
    expect(byPlace(findings, [labelAt(5)], [labelAt(5), labelAt(20)])).toEqual([
      { outcome: "hit", label: 0, contested: true },
      grade("rejected", 0),
      grade("rejected", 1),
      grade("duplicate"),
    ]);
  });
});

test("the hits are one to one, and as many as any assignment has", async () => {
  const most = (pairs) =>
    pairs.reduce((best, pair, at) => {
      const rest = pairs
        .slice(at + 1)
        .filter(({ finding, label }) => finding !== pair.finding && label !== pair.label);
      return Math.max(best, 1 + most(rest));
    }, 0);
  const pair = fc.record({ finding: fc.nat(4), list: fc.constant("expected"), label: fc.nat(4) });
  await fc.assert(
    fc.property(fc.array(pair, { maxLength: 14, size: "max" }), (pairs) => {
      const hits = gradeFindings(5, pairs).flatMap(({ outcome, label }, finding) =>
        outcome === "hit" ? { finding, list: "expected", label } : [],
      );
      expect(pairs).toEqual(expect.arrayContaining(hits));
      expect(new Set(hits.map(({ label }) => label)).size).toBe(hits.length);
      expect(hits).toHaveLength(most(pairs));
    }),
    { seed: 5, numRuns: 300 },
  );
});

describe("on a diff", () => {
  const lines = Array.from({ length: 60 }, (_, at) => `line ${at + 1}\n`).join("");
  const after = `${"new\n".repeat(10)}${lines}`
    .replace("line 20\n", "")
    .replace("line 40\nline 41\n", "one\ntwo\nthree\n");
  const { files } = parseDiff(diffOf({ "a.py": lines }, { "a.py": after }));

  test.each([
    ["the line that follows", 20, 30, 30],
    ["what replaced it", 41, 49, 51],
  ])("a deleted line stands on %s", (_, line, startLine, endLine) => {
    const place = locateFinding(findingAt(line, { side: "old" }), files);
    expect(place).toEqual({ path: "a.py", startLine, endLine });
  });

  test("a deleted line's old number matches nothing", () => {
    const labels = { expected: [labelAt(20), labelAt(30)], rejected: [] };
    expect(nearbyPairs([findingAt(20, { side: "old" })], labels, files)).toEqual([
      { finding: 0, list: "expected", label: 1 },
    ]);
  });

  test("a label far from every hunk is out of reach", () => {
    const labels = [labelAt(15), labelAt(16), labelAt(5, { path: "b.py" })];
    expect(labels.map((label) => isWithinReach(label, files))).toEqual([true, false, false]);
  });
});

test("a finding matches a label at any of its places, and one at each", () => {
  const findings = [findingAt(1, { otherPlaces: [findingAt(20), findingAt(40)] })];
  expect(byPlace(findings, [labelAt(20)])).toEqual([grade("hit", 0)]);
  expect(byPlace(findings, [labelAt(20), labelAt(21), labelAt(40)])).toMatchObject([
    { outcome: "hit", label: 0, otherLabels: [2] },
  ]);
});
