import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { createTempFolder } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseLabels, readLabels } from "./read-labels.ts";

const LABEL = { path: "a.py", startLine: 2, endLine: 3, category: "defect", comment: "Naïve." };
const ROW = { repo: "o/n", pr: 1, base: "a".repeat(40), head: "b".repeat(40), expected: [LABEL] };
const line = (fields = {}) => JSON.stringify({ ...ROW, ...fields });
const labelled = (fields) => line({ expected: [{ ...LABEL, ...fields }] });
const TEXT = `${line({ extra: true })}\n\n${line({ pr: undefined, head: "c".repeat(40) })}\n`;

test("reads rows with their names and lines, and takes a defect for correctness", () => {
  expect(parseLabels(TEXT, "f")).toMatchObject([
    { name: "o/n#1", place: "f, line 1", expected: [{ category: "correctness" }], rejected: [] },
    { name: "o/n@ccccccc", place: "f, line 3" },
  ]);
});

test.each([
  ["a byte order mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["Latin-1", Buffer.from(TEXT, "latin1")],
])("reads a file with %s as it does a clean one", async (_, bytes) => {
  using folder = createTempFolder();
  const file = join(folder.path, "labels.jsonl");
  writeFileSync(file, bytes);
  expect(await readLabels(file, ".")).toEqual(parseLabels(TEXT, file));
});

test.each([
  ['{"repo": ', /It is not JSON/],
  ["7", /The row: .*object/],
  [line({ expected: undefined }), /expected: It is missing/],
  [line({ repo: "../n" }), /repo: Give it as owner\/name/],
  [line({ repo: "o/.." }), /repo: Give it as owner\/name/],
  [line({ base: "main" }), /base: Give a commit's hash/],
  [labelled({ endLine: 1 }), /expected\[0\]\.endLine: It comes before startLine/],
  [labelled({ category: "style" }), /expected\[0\]\.category: .*"security"/],
  [labelled({ comment: " " }), /expected\[0\]\.comment/],
  [line({ pr: 2 }), /Line 1 has the same change/],
])("names the line of %s", (bad, message) => {
  const parse = () => parseLabels(`${line()}\n\n${bad}`, "f");
  expect(parse).toThrow(/^f, line 3: /);
  expect(parse).toThrow(message);
});

test.each([
  ["no row", "\n", /is empty/],
  ["a list", `[${line()}]`, /jq -c/],
  ["an indented object", JSON.stringify(ROW, null, 2), /jq -c/],
  ["many bad rows", "x\n".repeat(25), /line 10: .*\nAnd 15 more\.$/],
])("refuses a file with %s", (_, text, message) => {
  expect(() => parseLabels(text, "f")).toThrow(message);
});

test("refuses a file that is missing or too large", async () => {
  using folder = createTempFolder();
  const file = join(folder.path, "labels.jsonl");
  await expect(readLabels(file, ".")).rejects.toThrow(/Can't read .*`labels`/);
  writeFileSync(file, Buffer.alloc(20_000_001));
  await expect(readLabels(file, ".")).rejects.toThrow(/over 20 MB/);
});

test("any value in any field gives a row or an input error", async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...Object.keys(ROW)), fc.jsonValue(), (key, value) => {
      let outcome: unknown;
      try {
        outcome = parseLabels(line({ [key]: value }), "f").length;
      } catch (error) {
        outcome = error;
      }
      expect(outcome).toBeOneOf([1, expect.any(InputError)]);
    }),
    { seed: 5 },
  );
});
