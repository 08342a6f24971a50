import { expect, test } from "vitest";
import { foldPlaces } from "./fold.ts";
import { mergeRepeats, toMerged } from "./merge.ts";

const mergeAndRank = (findings, same = null) =>
  foldPlaces(
    mergeRepeats(findings.map(toMerged), () => same),
    {},
  ).map((one) => one.finding);

const finding = (fields) => ({
  ...{ id: "a", path: "a.py", side: "new", line: 1, endLine: 1, severity: "medium" },
  ...{ pattern: "p", title: "T", explanation: "E", verdict: "verified", ...fields },
});

test("findings are ranked by severity, then by place", () => {
  const ranked = mergeAndRank([
    finding({ id: "c", line: 9, endLine: 9 }),
    finding({ id: "b" }),
    finding({ id: "a", path: "z.py", severity: "critical" }),
  ]);
  expect(ranked.map(({ id }) => id)).toEqual(["a", "b", "c"]);
});

test("the same bug on overlapping lines is one finding, the most severe", () => {
  const wide = finding({ id: "b", endLine: 3, severity: "high" });
  expect(mergeAndRank([finding({ line: 2, endLine: 2 }), wide])).toEqual([wide]);
});

test("two on one line are one finding or two, by the verifier's word", () => {
  const both = [finding({ id: "abcd" }), finding({ id: "abcd", pattern: "q", title: "Other" })];
  expect(mergeAndRank(both, true)).toEqual([both[0]]);
  expect(new Set(mergeAndRank(both, false).map(({ id }) => id)).size).toBe(2);
});

test("without that word, both are explained", () => {
  const [merged, ...rest] = mergeAndRank([
    finding({}),
    finding({ pattern: "q", explanation: "Other" }),
  ]);
  expect(rest).toEqual([]);
  expect(merged.explanation).toBe("E\n\nAlso: T. Other");
});

test("an unverified claim never raises a verified finding's severity", () => {
  const claimed = finding({ severity: "critical", verdict: "unverified" });
  expect(mergeAndRank([claimed, finding({})])).toEqual([finding({})]);
});
