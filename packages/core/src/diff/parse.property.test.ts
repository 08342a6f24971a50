import { createTwoFilesPatch } from "diff";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../errors.ts";
import { ParsedDiff, parseDiff } from "./index.ts";

const seed = 20261226;
const line = fc.constantFrom(
  ...["a", "b", "c", "", " ", "-", "- ", "- item", "+ item", "-- x", "++ y", "@@ -1 +1 @@"],
  ...["diff --git a/x b/x", "\\ No newline at end of file", "```", "crlf\r", "é\u2028"],
);
const content = fc
  .tuple(fc.array(line, { maxLength: 25, size: "max" }), fc.constantFrom("\n", ""))
  .map(([lines, end]) => lines.join("\n") + end);
const edit = fc.tuple(content, content).filter(([before, after]) => before !== after);
const patchOf = ([before, after], context = 3) =>
  createTwoFilesPatch("a/f", "b/f", before, after, undefined, undefined, { context });

/** Applies hunks strictly: every number and every old line has to be right. */
function apply(before, hunks) {
  const source = before.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const result = [];
  let taken = 0;
  for (const hunk of hunks) {
    while (taken < hunk.oldStart - 1) result.push(source[taken++]);
    expect(hunk.newStart).toBe(result.length + 1);
    for (const { text, ending, oldLine, newLine } of hunk.lines) {
      const whole = text + ({ crlf: "\r\n", none: "" }[ending] ?? "\n");
      if (oldLine !== null) expect([oldLine, whole]).toEqual([taken + 1, source[taken++]]);
      if (newLine !== null) expect(newLine).toBe(result.push(whole));
    }
  }
  return result.concat(source.slice(taken)).join("");
}

it("reads what the diff package writes, back into the new file", async () => {
  const property = fc.property(edit, fc.nat(4), (versions, context) => {
    const { files, warnings } = parseDiff(patchOf(versions, context));
    expect(warnings).toEqual([]);
    expect(files.map((file) => apply(versions[0], file.hunks))).toEqual([versions[1]]);
  });
  await fc.assert(property, { seed, numRuns: 500 });
});

it("composes a series of mails into one change with the same effect", async () => {
  const series = fc.uniqueArray(content, { minLength: 3, maxLength: 5 });
  const property = fc.property(series, fc.nat(3), (versions, context) => {
    const mails = versions
      .slice(1)
      .map((after, n) => `From ${"0".repeat(40)}\n${patchOf([versions[n], after], context)}`);
    const { files } = parseDiff(mails.join("-- \n2.39.5\n\n"));
    expect(files.map((file) => apply(versions[0], file.hunks))).toEqual([versions.at(-1)]);
  });
  await fc.assert(property, { seed, numRuns: 300 });
});

it("drops no changed line without a warning, whatever the counts say", async () => {
  const changes = ({ files }) =>
    files.flatMap((file) =>
      file.hunks.flatMap((hunk) =>
        hunk.lines.filter(({ kind }) => kind !== "context").map(({ kind, text }) => kind + text),
      ),
    );
  const property = fc.property(edit, fc.nat(12), fc.nat(12), (versions, oldCount, newCount) => {
    const patch = patchOf(versions);
    const damaged = parseDiff(
      patch.replace(/\n@@ -(\d+),\d+ \+(\d+),\d+/g, `\n@@ -$1,${oldCount} +$2,${newCount}`),
    );
    if (damaged.warnings.length === 0) expect(changes(damaged)).toEqual(changes(parseDiff(patch)));
    else expect(damaged.files[0].path).toBe("f");
  });
  await fc.assert(property, { seed, numRuns: 1000 });
});

it("gives a valid result with each path once, or an InputError, for any jumble", async () => {
  const fragment = fc.constantFrom(
    ...["diff --git a/x b/x", 'diff --git "', "--- a/x", "+++ b/x", "+++ b/y", "--- /dev/null"],
    ...["+++ /dev/null", "@@ -1,2 +0,0 @@", "@@ -0,0 +1 @@", "@@", "+a", "-b", " c", "", "\\"],
    ...["rename from x", "rename to y", "deleted file mode 100644", `From ${"0".repeat(40)}`],
  );
  const property = fc.property(fc.array(fragment, { maxLength: 30, size: "max" }), (lines) => {
    let parsed: unknown;
    try {
      parsed = parseDiff(lines.join("\n"));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    const paths = ParsedDiff.parse(parsed).files.map((file) => file.path);
    expect(paths).toEqual([...new Set(paths)]);
    expect(paths).not.toContain("");
  });
  await fc.assert(property, { seed, numRuns: 3000 });
});
