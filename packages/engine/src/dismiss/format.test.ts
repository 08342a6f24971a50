import { Dismissal } from "@revtrace/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DismissalsText, MAX_FILE_CHARS } from "./format.ts";

const dismissal = (fields = {}) =>
  Dismissal.parse({
    ...{ id: "12e456789012", reason: "no", title: "A title", path: "b.py", line: 2, side: "new" },
    ...{ severity: "high", category: "correctness", pattern: "off_by_one", evidence: "  a\n\tb" },
    ...fields,
  });
const read = (text) => new DismissalsText(text, "d.yaml");

function written(...dismissals) {
  const file = read("");
  for (const one of dismissals) file.add(one);
  return file.toString();
}

const TWO = written(dismissal(), dismissal({ id: "dddd", path: "d.py" }));

test("whatever is written is read back, with either line end", async () => {
  const piece = fc.constantFrom(
    ..."a 1#:-|>'\"\\\t\n*&é",
    "=======",
    "---",
    "null",
    "\u2028",
    "\0",
  );
  const text = fc.string({ unit: piece });
  await fc.assert(
    fc.property(text, text, (title, evidence) => {
      const one = dismissal({ title, evidence });
      expect(read(written(one)).dismissals).toEqual([one]);
      expect(read(written(one).replaceAll("\n", "\r\n")).dismissals).toEqual([one]);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("an edit keeps the comments, the order, the byte order mark and the line ends", () => {
  const commented = TWO.replace("  - id: 12e", "  # First.\n  - id: 12e")
    .replace("  - id: dddd", "\n  # Ask Ops.\n  - id: dddd")
    .replace("reason: no", "reason: 'no' # Really.");
  const saved = `\uFEFF${commented.replaceAll("\n", "\r\n")}`;
  const file = read(saved);
  file.add(dismissal({ id: "cccc", path: "c.py" }));
  const added = read(file.toString());
  expect(added.dismissals.map(({ path }) => path)).toEqual(["b.py", "c.py", "d.py"]);
  added.remove(added.dismissals[1]);
  expect(added.toString()).toBe(saved);
});

test.each([
  "",
  "# Ours.",
  "version: 1\n",
  "version: 1\ndismissals:\n",
  "version: 1\ndismissals: []",
])("%j has no entries, and takes one", (text) => {
  const file = read(text);
  expect(file.dismissals).toEqual([]);
  file.add(dismissal());
  expect(read(file.toString()).dismissals).toEqual([dismissal()]);
});

test.each([
  ["severity: high", "severity: hihg", /line 12, dismissals\[0\]\.severity: Choose from critical/],
  ["reason: no", "reason:", /line 7, dismissals\[0\]\.reason: It is missing/],
  [
    "    side: new\n",
    "    side: new\n    note: x\n",
    /line 12, dismissals\[0\]\.note: Unknown key/,
  ],
  ["reason: no", "reason: a: b", /d\.yaml, line 7: /],
  ["version: 1", "version: 2", /line 4, version: .*Upgrade/],
  ["version: 1\n", "", /version: Give version: 1/],
  ["  - id: dddd", "<<<<<<< HEAD\n  - id: dddd", /line 18: A merge conflict/],
  ["version: 1", "#".repeat(MAX_FILE_CHARS), /Delete old entries/],
])("a fault in %j is named with its place", (good, bad, message) => {
  expect(() => read(TWO.replace(good, bad))).toThrow(message);
});

test("a line separator inside a value starts no merge conflict", () => {
  const one = dismissal({ evidence: "a\u2028======= b" });
  expect(read(written(one)).dismissals).toEqual([one]);
});

test("a long file of blank lines is an empty one", () => {
  expect(read("\n".repeat(MAX_FILE_CHARS / 4)).dismissals).toEqual([]);
});
