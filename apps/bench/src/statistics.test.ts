import { expect, test } from "vitest";
import { atPercentile, median, percentile } from "./statistics.ts";

test("takes a median by value, and between the middle two", () => {
  expect(median([1000, 9, 80])).toBe(80);
  expect(median([4, 1, 100, 2])).toBe(3);
});

test("takes a percentile by rank, and refuses an empty list", () => {
  expect([0, 25, 50, 51, 100].map((at) => atPercentile([..."abcd"], at))).toEqual([..."aabcd"]);
  expect(() => atPercentile([], 50)).toThrow("nothing to choose");
});

test("sorts by value before it takes a percentile, and rounds it", () => {
  expect([50, 95].map((rank) => percentile([100.26, 9, 80], rank))).toEqual([80, 100.3]);
});
