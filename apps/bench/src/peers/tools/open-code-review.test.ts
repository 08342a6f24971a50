import { expect, test } from "vitest";
import { groupFiles } from "./open-code-review.ts";

const listing = (count) =>
  Array.from({ length: count }, (_, n) => `[${n}] MODIFIED   src/a ${n}.ts (+1/-0)`).join("\n");
const sizes = (groups) => groups.map(({ files }) => files.length);

test("groups files into as few groups as the tool allows", () => {
  expect(sizes(groupFiles(listing(10)))).toEqual([10]);
  expect(sizes(groupFiles(listing(23)))).toEqual([10, 10, 3]);
});

test("sets one file apart on request", () => {
  expect(groupFiles(listing(3), "src/a 1.ts").map(({ files }) => files)).toEqual([[0, 2], [1]]);
});

test("refuses a prompt that it can't read, since the tool would review each file alone", () => {
  expect(() => groupFiles("Files: a.ts")).toThrow("lists no files");
});
