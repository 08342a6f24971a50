import { Readable } from "node:stream";
import { MAX_DIFF_BYTES, parseDiff } from "@revtrace/core";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { collectDiff } from "./collect-diff.ts";

const header = (path) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n`;
const added = (path, lines) =>
  `${header(path)}@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`;
const collect = async (chunks, options) =>
  (await collectDiff(Readable.from(chunks), options)).toString();

it("drops the lines of withheld files and nothing else, wherever the chunks end", async () => {
  const line = fc.constantFrom("é", "", "diff --git a/x b/x", "++ b/x", "@@ -1 +1 @@", "From me");
  const file = fc.record({ lines: fc.array(line, { minLength: 1 }), isWithheld: fc.boolean() });
  const sizes = fc.integer({ min: 1, max: 70 });
  const property = fc.property(fc.array(file), sizes, async (files, size) => {
    const bytes = Buffer.from(files.map(({ lines }, at) => added(`é${at}`, lines)).join(""));
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const withheld = new Set(files.flatMap(({ isWithheld }, at) => (isWithheld ? `é${at}` : [])));
    const parsed = parseDiff(await collect(chunks, { withheld, isFromGit: true }));
    expect(parsed.files.map(({ path, binary, additions }) => [path, binary, additions])).toEqual(
      files.map(({ lines, isWithheld }, at) => [
        `é${at}`,
        isWithheld,
        isWithheld ? 0 : lines.length,
      ]),
    );
  });
  await fc.assert(property, { seed: 12 });
});

const MEGABYTE = Buffer.alloc(1_000_000, `+${"x".repeat(998)}\n`);
const tooMuch = Array(MAX_DIFF_BYTES / MEGABYTE.length + 1).fill(MEGABYTE);
const loadIgnored = async () => (path) => path.startsWith("dump");

it.each([
  ["git", header("dump")],
  ["diff -ru", "diff -ru old/dump new/dump\n--- old/dump\n+++ new/dump\n"],
  ["Subversion", "Index: dump\n=====\n--- dump\t(revision 1)\n+++ dump\t(working copy)\n"],
])("drops ignored lines only when a diff from %s is too large", async (_, start) => {
  const small = added("dump2", ["a"]);
  expect(await collect([small], { loadIgnored })).toBe(small);
  const chunks = [small, start, "@@ -0,0 +1,51000 @@\n", ...tooMuch, added("code", ["b"])];
  expect(parseDiff(await collect(chunks, { loadIgnored })).files).toMatchObject([
    { path: "dump2", binary: true },
    { path: "dump", binary: true },
    { path: "code", additions: 1 },
  ]);
});

it.each([
  ["another file with no line of its own", "--- a/code\n+++ b/code\n@@ -0,0 +1 @@\n+b\n", /limit/],
  ["a cut", "+x", /breaks off/],
])("doesn't lose %s among ignored lines", async (_, end, message) => {
  const chunks = [header("dump"), "@@ -0,0 +1,51000 @@\n", ...tooMuch, end];
  await expect(collect(chunks, { loadIgnored })).rejects.toThrow(message);
});
