import { expect, test } from "vitest";
import { chooseMatches, keepOldEnough, shuffle } from "./sample.ts";

const day = (number) => new Date(Date.UTC(2026, 0, number)).toISOString();
const change = (head, more = {}) => ({
  base: "",
  head,
  date: day(1),
  subject: "Add",
  pr: null,
  ...more,
});

test("a seed fixes the order, and a longer history keeps it", () => {
  const heads = Array.from({ length: 20 }, (_, at) => `commit ${at}`);
  const draw = (some, seed) => shuffle(some, seed, String);
  const longer = draw([...heads, "new"].toReversed(), 1);
  expect(longer.filter((head) => head !== "new")).toEqual(draw(heads, 1));
  expect(draw(heads, 2)).not.toEqual(draw(heads, 1));
});

test("an untouched change must have lasted as long as the median bug", () => {
  const candidates = [3, 11, 90].map((fixed) => ({ fixDate: day(fixed) }));
  const rounds = [{ change: change("buggy"), candidates, bugs: [] }];
  const untouched = [change("young", { date: day(91) }), change("old", { date: day(90) })];
  expect(keepOldEnough(untouched, rounds, day(100))).toMatchObject([{ head: "old" }]);

  const quick = [{ ...rounds[0], candidates: [{ fixDate: day(1.5) }] }];
  expect(keepOldEnough([change("new")], quick, day(1))).toHaveLength(1);
});

test("each change takes the nearest in size, language and kind that is left", () => {
  const sizes = { buggy: 100, tiny: 2, fix: 100, near: 120, go: 100 };
  const shapes = new Map(
    Object.entries(sizes).map(([head, lines]) => [
      head,
      { lines, language: head === "go" ? "go" : "c" },
    ]),
  );
  const pool = [
    change("tiny"),
    change("go"),
    change("fix", { subject: "Fix a crash" }),
    change("near"),
  ];
  const matches = chooseMatches(Array(5).fill(change("buggy")), pool, shapes);
  expect(matches.map((match) => match?.head)).toEqual(["near", "fix", "go", "tiny", undefined]);
});
