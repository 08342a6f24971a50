import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ratio, serialRoundTrips } from "./figures.ts";

const calls = (text) =>
  [...text.matchAll(/(\d+)-(\d+)/g)].map(([, from, to]) => ({ startedAt: +from, endedAt: +to }));

test.each([
  ["no calls", "", 0],
  ["calls made together", "0-20 1-21 2-22", 1],
  ["two lenses, then a verifier", "0-20 1-21 22-42", 2],
  ["a conversation, in any order", "42-62 0-20 21-41", 3],
  ["a chain beside one long call", "0-100 1-21 22-42 43-63", 3],
  ["calls that each overlap the next", "0-20 15-35 30-50", 2],
])("counts the round trips of %s", (_, intervals, expected) => {
  expect(serialRoundTrips(calls(intervals))).toBe(expected);
});

test("finds the chain that trying every chain finds", async () => {
  const longest = (all, from) =>
    Math.max(0, ...all.filter((c) => c.startedAt >= from).map((c) => 1 + longest(all, c.endedAt)));
  const call = fc
    .tuple(fc.nat(40), fc.integer({ min: 1, max: 15 }))
    .map(([startedAt, length]) => ({ startedAt, endedAt: startedAt + length }));
  await fc.assert(
    fc.property(fc.array(call, { maxLength: 9 }), (all) => {
      expect(serialRoundTrips(all)).toBe(longest(all, 0));
    }),
    { seed: 1 },
  );
});

test("gives no ratio to nothing, or of what wasn't measured", () => {
  expect([ratio(1, 4), ratio(0, 4)]).toEqual([0.25, 0]);
  for (const [ours, theirs] of [
    [1, 0],
    [0, 0],
    [undefined, 1],
    [1, undefined],
  ])
    expect(ratio(ours, theirs)).toBeUndefined();
});
