import { expect, test } from "vitest";
import { formatCount, shorten } from "./wording.ts";

test("counts with grouped digits and the right plural", () => {
  expect(formatCount(1, "file")).toBe("1 file");
  expect(formatCount(0, "file")).toBe("0 files");
  expect(formatCount(1_234_567, "entry", "entries")).toBe("1,234,567 entries");
});

test("shortens only what is too long, and leaves no half of a character", () => {
  expect(shorten("abcd", 4)).toBe("abcd");
  expect(shorten("abcde", 4)).toBe("abc…");
  expect(shorten("ab😀cd", 4).isWellFormed()).toBe(true);
});
