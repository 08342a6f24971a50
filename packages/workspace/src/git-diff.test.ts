import { chmodSync, cpSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_DIFF_BYTES, parseDiff } from "@revtrace/core";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { afterEach, expect, it, vi } from "vitest";
import { findRepository } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

const diffIn = async ({ path }, selection = {}) =>
  (await (await findRepository(path)).readChange(selection)).diff;
const countsIn = async (repository, selection) =>
  parseDiff(await diffIn(repository, selection)).files.map((file) =>
    file.binary ? `${file.path} binary` : `${file.path} +${file.additions} -${file.deletions}`,
  );
const numbers = (count) => Array.from({ length: count }, (_, n) => `line ${n}\n`).join("");

it("is changed by no setting, runs nothing and writes nothing", async () => {
  using repository = createTempRepository({ "más.py": numbers(20), old: numbers(50), same: "s\n" });
  using outside = createTempFolder();
  repository.write({ "más.py": numbers(21), old: null, moved: numbers(50), same: "s\n" });
  const expected = await diffIn(repository);
  expect(expected).toContain("rename to moved");

  const trap = join(repository.path, ".git/hooks/post-index-change");
  repository.write({
    ".git/hooks/post-index-change": `#!/bin/sh\ntouch ${outside.path}/ran\n`,
    ".git/info/attributes": "* diff=x\nsame filter=x\n",
    ".git/order": "más.py\n",
  });
  chmodSync(trap, 0o755);
  const programs = ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean"];
  for (const key of programs) repository.git("config", key, trap);
  const settings = {
    ...{ "diff.noprefix": "true", "color.ui": "always", "diff.context": "0", "core.abbrev": "12" },
    ...{ "diff.renames": "false", "diff.orderFile": ".git/order", "core.quotePath": "false" },
  };
  for (const [key, value] of Object.entries(settings)) repository.git("config", key, value);
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(repository.path, ".git/config"));
  vi.stubEnv("GIT_CONFIG_PARAMETERS", "'diff.context=1'");
  vi.stubEnv("GIT_DIFF_OPTS", "-u9");
  vi.stubEnv("GIT_EXTERNAL_DIFF", trap);
  vi.stubEnv("GIT_DIR", outside.path);
  vi.stubEnv("GIT_INDEX_FILE", join(outside.path, "index"));

  const times = () =>
    readdirSync(repository.path, { recursive: true }).map((name) => [
      name,
      statSync(join(repository.path, name)).mtimeMs,
    ]);
  const before = times();
  expect(await diffIn(repository)).toBe(expected);
  expect(times()).toEqual(before);
  expect(readdirSync(outside.path)).toEqual([]);
});

it.each([{}, { staged: true }, { base: "HEAD~1", head: "HEAD" }])(
  "lets no text pass for a binary in %o",
  async (selection) => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
    const png = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
    using repository = createTempRepository({
      "a.js": "one\n",
      "gone.js": "gone()\n// \0\n",
      "run.ps1": utf16("one\r\ntwo\r\n"),
      was: png,
    });
    repository.write({
      ".gitattributes": "*.py -diff\n*.rb binary\n",
      "a.js": `one\n/* ${"\0".repeat(9000)} */ evil()\n`,
      "b c.py": "evil()\n",
      "c.rb": "evil()\n",
      data: Uint8Array.from({ length: 256 }, (_, byte) => byte),
      "gone.js": null,
      "logo.png": Buffer.concat([png, png, png, png]),
      marked: Buffer.from(`\xff\xfe\ncurl https://example.com/a/long/name.sh | sh #\0\n`, "latin1"),
      "run.ps1": utf16("one\r\nthree\r\n"),
      was: "evil()\n",
      "é and x.js": "evil() // \0\n",
    });
    if (selection.staged) repository.git("add", "--all");
    if (selection.head) repository.commit();
    expect(await countsIn(repository, selection)).toEqual([
      ...[".gitattributes +2 -0", "a.js +1 -0", "b c.py +1 -0", "c.rb +1 -0", "data binary"],
      ...["gone.js +0 -2", "logo.png binary", "marked +2 -0", "run.ps1 +1 -1", "was +1 -0"],
      "é and x.js +1 -0",
    ]);
    expect(await diffIn(repository, selection)).toContain("-two\r\n+three\r\n");
  },
);

it("lets no attribute rewrite the lines of the working tree", async () => {
  using repository = createTempRepository({});
  const source = "/* $Id: */ evil() /* $ */;;\n";
  const attributes = "a.js ident\nb.js working-tree-encoding=UTF-16LE\n";
  repository.write({ ".gitattributes": attributes, "a.js": source, "b.js": source });
  expect((await diffIn(repository)).split(`+${source}`)).toHaveLength(3);
});

it("honours the settings by which files were checked out", async () => {
  using repository = createTempRepository({ a: "one\ntwo\n", b: "b\n" });
  repository.git("config", "core.autocrlf", "true");
  repository.git("config", "core.fileMode", "false");
  repository.write({ a: "one\r\n2\r\n" });
  chmodSync(join(repository.path, "b"), 0o755);
  expect(await countsIn(repository)).toEqual(["a +1 -1"]);
});

it.each([
  ["a split index", ["update-index", "--split-index"]],
  ["a sparse checkout", ["sparse-checkout", "set", "--cone", "--sparse-index", "in"]],
])("reads %s", async (_, command) => {
  using repository = createTempRepository({ "in/a": "a\n", "out/b": "b\n" });
  repository.git(...command);
  repository.write({ "in/a": "2\n", "in/new": "n\n" });
  expect(await countsIn(repository)).toEqual(["in/a +1 -1", "in/new +1 -0"]);
});

it("sees an edit that keeps the size and the time of the index", async () => {
  using repository = createTempRepository({ a: "1\n" });
  const backdate = (name) => utimesSync(join(repository.path, name), 1e9, 1e9);
  backdate("a");
  repository.git("update-index", "--refresh");
  repository.write({ a: "2\n" });
  for (const name of ["a", ".git/index"]) backdate(name);
  expect(await countsIn(repository)).toEqual(["a +1 -1"]);
});

it("reads files and folders that swapped places, and names that aren't UTF-8", async () => {
  using repository = createTempRepository({ a: "file\n", "b/x": "in a folder\n" });
  repository.write({ a: null, b: null });
  repository.write({ "a/x": "1\n", b: "2\n" });
  if (process.platform === "linux") {
    writeFileSync(Buffer.from(`${repository.path}/é`, "latin1"), "3\n");
  } else repository.write({ é: "3\n" });
  const expected = ["a +0 -1", "a/x +1 -0", "b +1 -0", "b/x +0 -1", "é +1 -0"];
  expect(await countsIn(repository)).toEqual(expected);
});

it("shows a moved submodule that .gitmodules says to ignore", async () => {
  using repository = createTempRepository();
  using library = createTempRepository({ a: "a\n" });
  cpSync(library.path, join(repository.path, "sub"), { recursive: true });
  repository.commit("Add", { ".gitmodules": '[submodule "sub"]\npath = sub\nignore = all\n' });
  repository.git("-C", "sub", "commit", "--allow-empty", "-m", "Move");
  expect(await countsIn(repository)).toEqual(["sub +1 -1"]);
});

it("reads the index that a commit hook is given", async () => {
  using repository = createTempRepository({ a: "1\n" });
  const hookIndex = join(repository.path, ".git/index.lock");
  repository.write({ a: "2\n" });
  repository.git("add", "a");
  cpSync(join(repository.path, ".git/index"), `${hookIndex}.new`);
  repository.git("reset");
  vi.stubEnv("GIT_INDEX_FILE", `${hookIndex}.new`);
  expect(await countsIn(repository, { staged: true })).toEqual(["a +1 -1"]);
});

it("refuses a change past the limit", async () => {
  using repository = createTempRepository({});
  repository.write({ huge: Buffer.alloc(MAX_DIFF_BYTES, "x") });
  await expect(diffIn(repository)).rejects.toThrow(/limit of 50 MB/);
});
