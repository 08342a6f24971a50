// Core's parser against real git. It stands here because core depends on no other package.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseDiff } from "@revtrace/core";
import { createTempRepository } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";

const path = fc.constantFrom(
  ...["a/x", "b/x", "x", "a b/c d", "x b/x", "más.py", 'q"uote', "back\\slash", "tab\there"],
  ...["new\nline", "trailing ", "-dash", "日本/語", "this and that"],
);
const line = fc.constantFrom("a", "b", "", "- ", "-- a/x", "++ b/x", "@@ -1 +1 @@", "cr\r", "\0");
const content = fc.array(line, { maxLength: 8 }).map((lines) => lines.join("\n"));
const files = fc.dictionary(path, content, { maxKeys: 8, noNullPrototype: true });
const STYLES = [
  ["diff"],
  ["diff", "-U0"],
  ["diff", "--no-prefix"],
  ["diff", "--color=always"],
  ["diff", "--binary", "--stat", "--patch"],
  ["diff", "--src-prefix=before/", "--dst-prefix=new/"],
  ["-c", "core.quotePath=false", "-c", "diff.suppressBlankEmpty=true", "diff"],
];

const rowsOf = ({ files }) =>
  files
    .map(({ additions, deletions, binary, previousPath, path }) => {
      const counts = binary ? "-\t-" : `${additions}\t${deletions}`;
      return `${counts}\t${previousPath ? `\0${previousPath}\0` : ""}${path}\0`;
    })
    .join("");

it("agrees with git's own count, in every style of output", async () => {
  using repository = createTempRepository({});
  const commit = (next) => {
    repository.git("rm", "-rqf", "--ignore-unmatch", ".");
    return repository.commit("x", next);
  };
  const property = fc.property(files, files, (before, after) => {
    const ends = [commit(before), commit(after)];
    const expected = repository.git("diff", "--numstat", "-z", ...ends);
    for (const style of STYLES) {
      const parsed = parseDiff(repository.git(...style, ...ends));
      expect(rowsOf(parsed), style.join(" ")).toBe(expected);
      expect(parsed.warnings).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 20261226, numRuns: 25 });
});

const numbers = (count) => Array.from({ length: count }, (_, n) => `line ${n}\n`).join("");

it("reads copies, modes, changes of type and submodules", () => {
  using repository = createTempRepository({ link: "text\n", run: "x\n", source: numbers(20) });
  repository.write({ link: null, copy: numbers(21) });
  symlinkSync("run", join(repository.path, "link"));
  repository.git("add", "--all");
  repository.git("update-index", "--chmod=+x", "run");
  repository.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},sub`);
  const diff = repository.git("-c", "diff.mnemonicPrefix=true", "diff", "--cached", "-C", "-C");
  expect(parseDiff(diff).files).toMatchObject([
    { path: "copy", previousPath: "source", change: "copied", additions: 1 },
    { path: "link", change: "modified", oldMode: "100644", newMode: "120000", deletions: 1 },
    { path: "run", oldMode: "100644", newMode: "100755", binary: false, hunks: [] },
    { path: "sub", change: "added", newMode: "160000", additions: 1 },
  ]);
});

it("reads a series of mails as the one change that it makes", () => {
  using repository = createTempRepository({ a: numbers(30), b: "b\n", undone: "u\n" });
  const base = repository.git("rev-parse", "HEAD").trim();
  repository.commit("One\n\n-dashed", {
    a: numbers(31),
    new: "1\n",
    brief: "x\n",
    undone: "u\nv\n",
  });
  repository.commit("Two", { a: null, moved: numbers(31), b: "c\n", undone: "u\n" });
  repository.commit("Three", { moved: `top\n${numbers(31)}`, new: "2\n", brief: null, b: null });
  const byPath = (diff) => Object.fromEntries(parseDiff(diff).files.map((f) => [f.path, f]));
  const series = repository.git("format-patch", "--stdout", base);
  expect(byPath(series)).toEqual(byPath(repository.git("diff", base)));
  expect(parseDiff(series).warnings).toEqual([]);
  expect(() => parseDiff(repository.git("log", "-p", "-3"))).toThrow(/more than once/);
});
