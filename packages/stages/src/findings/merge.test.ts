import { expect, test } from "vitest";
import { mergeAndRank } from "./merge.ts";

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

test("two bugs on one line are both explained", () => {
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
