import { expect, test } from "vitest";
import { describePage } from "./results.ts";

test.each([
  ["many lines", "A line of code.\n".repeat(5000)],
  ["one long line", `short\n${"🙂".repeat(40_000)}`],
])("the pages of a request with %s hold all of it, and each names the next", (_, text) => {
  const pages = [1, 2, 3].map((page) => describePage(text, page).split(/\n\[Page .* page (\d).*$/));
  expect(pages.map(([shown]) => shown).join("")).toBe(text);
  expect(pages.map(([, next]) => next)).toEqual(["2", "3", undefined]);
  expect(pages.every(([shown]) => shown.isWellFormed())).toBe(true);
  expect(() => describePage(text, 4)).toThrow("last page is 3");
});

test("a page ends between paragraphs where it can", () => {
  const page = describePage("Claim: one line.\nWhy: another, longer line.\n\n".repeat(1000), 1);
  expect(page).toMatch(/longer line\.\n\n\n\[Page 1 of 2/);
});
