import { expect, it } from "vitest";
import { isCodePath } from "./code.ts";
import { findMentions, rateFix, readHeading } from "./messages.ts";

it.each([
  "Merge pull request #7 from ann/topic\n\nAdd tax",
  "Merge pull request 'Add tax' (#7) from topic into main",
  "Merge branch 'topic' into 'main'\n\nAdd tax\n\nSee merge request shop/cart!7",
  "Merged in topic (pull request #7)\n\nAdd tax",
  "Merged PR 7: Add tax",
  "Add tax (#7)",
  "Add tax\n\nPR-URL: https://example.com/shop/cart/pull/7",
])("reads the pull request of %j", (message) => {
  expect(readHeading(message)).toMatchObject({ title: "Add tax", pr: 7 });
});

it.each([
  ["fix(cart): count every item", true],
  ["Avoid a crash on an empty cart", true],
  ["Count every item\n\nFixes #12", true],
  ["[Fix #12] Fix an error for Lint/Void", true],
  ["Add a prefix to fixtures", false],
  ["Fix a typo", false],
  ["Fix tests", false],
  ["docs: fix the example", false],
  ["[Fix #12] Add new option", false],
])("takes %j for a fix: %s", (message, isFix) => {
  expect(rateFix(message) > 0).toBe(isFix);
});

it.each([
  ["Fix it (#9)\n\nSee #4.", [{ name: "#4", role: "names" }]],
  ["Fix a regression in https://example.com/a/b/pull/4", [{ name: "#4", role: "blames" }]],
  ["Undo\n\nReverts shop/cart#4", [{ name: "#4", role: "reverts" }]],
  ['Revert "Add tax"', [{ name: "Add tax", role: "reverts" }]],
  ["Fix it\n\n(cherry picked from commit 1234abcd)", []],
])("finds what %j points at", (message, mentions) => {
  expect(findMentions(message)).toEqual(mentions);
});

it.each([
  ["src/main/java/com/example/Cart.java", true],
  ["app/vendor/payout.rb", true],
  ["install.sh", true],
  ["examples/shop/src/cart.js", false],
  ["vendor/left/pad.go", false],
  [".github/workflows/ci.yml", false],
  ["logo.png", false],
])("takes %s for code: %s", (path, isCode) => {
  expect(isCodePath(path)).toBe(isCode);
});
