import { parseDiff } from "@revtrace/core";
import { expect, test } from "vitest";
import { dropRepeatedLines } from "./unrepeated.ts";

const { files } = parseDiff("--- a/tax.py\n+++ b/tax.py\n@@ -4,2 +4,2 @@\n l4\n-old\n+l5\n");
const lines = (from, to, path = "tax.py") => ({
  path,
  startLine: from,
  text: Array.from({ length: to - from + 1 }, (_, at) => `l${from + at}`).join("\n"),
});

test.each([
  ["drops what the diff shows", [lines(4, 5)], []],
  ["cuts a start that the diff shows", [lines(5, 7)], [lines(6, 7)]],
  ["cuts an end that the diff shows", [lines(1, 4)], [lines(1, 3)]],
  ["keeps a snippet whole around the diff", [lines(3, 6)], [lines(3, 6)]],
  ["keeps the same lines of another file", [lines(4, 5, "b.py")], [lines(4, 5, "b.py")]],
  ["cuts what an earlier snippet shows", [lines(8, 9), lines(8, 11)], [lines(8, 9), lines(10, 11)]],
])("%s", (_, snippets, expected) => {
  expect(dropRepeatedLines(snippets, files)).toEqual(expected);
});
