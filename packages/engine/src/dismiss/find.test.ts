import { expect, test } from "vitest";
import { idStartingWith } from "./find.ts";

test("a start must name one id", () => {
  const ids = ["abcd11", "abcd11-2", "abcd22"];
  expect(["abcd11", "abcd2", "ffff"].map((start) => idStartingWith(start, ids))).toEqual([
    "abcd11",
    "abcd22",
    undefined,
  ]);
  expect(() => idStartingWith("abcd", ids)).toThrow("starts 3 ids");
  expect(() => idStartingWith("", ids)).toThrow("too short");
});
