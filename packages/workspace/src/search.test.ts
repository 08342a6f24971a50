import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { findRepository } from "./index.ts";

async function workspaceAt(repository, head) {
  const base = repository.git("rev-parse", "HEAD").trim();
  return (await findRepository(repository.path)).workspaceAt({ base, head: head ?? base });
}

async function found(workspace, query) {
  const { matches } = await workspace.search({ texts: ["needle"], limit: 100, ...query });
  return matches.map(({ path, line, text }) => `${path}:${line}:${text}`);
}

it("searches a commit, the index or the working tree, whatever is checked out", async () => {
  using repository = createTempRepository({ a: "x\r\nneedle 1\r\n", was: "x", "dir/x": "x" });
  repository.write({ a: "needle 2" });
  repository.git("add", "--all");
  repository.write({ a: "\n\nneedle 3\n", was: null, dir: null });
  repository.write({ "was/file é": "needle 4", dir: "needle 5" });
  expect(await found(await workspaceAt(repository))).toEqual(["a:2:needle 1"]);
  expect(await found(await workspaceAt(repository, "index"))).toEqual(["a:1:needle 2"]);
  expect(await found(await workspaceAt(repository, "working-tree"))).toEqual([
    "a:3:needle 3",
    "dir:1:needle 5",
    "was/file é:1:needle 4",
  ]);
});

it("finds nothing that is outside, ignored, in .git, binary or behind a symlink", async () => {
  using repository = createTempRepository({ ".gitignore": ".env\n", "dir/secret": "x" });
  using outside = createTempFolder();
  writeFileSync(join(outside.path, "secret"), "needle");
  symlinkSync(join(outside.path, "secret"), join(repository.path, "link"));
  symlinkSync("needle", join(repository.path, "dangling"));
  repository.write({ image: "\0\x01\x02needle" });
  repository.commit();
  repository.git("config", "some.key", "needle");
  repository.write({ ".env": "needle", dir: null });
  symlinkSync(outside.path, join(repository.path, "dir"));
  for (const head of [undefined, "index", "working-tree"]) {
    const workspace = await workspaceAt(repository, head);
    for (const paths of [undefined, [".env", ".git", "dir", "..", outside.path]]) {
      expect(await found(workspace, { paths })).toEqual([]);
    }
  }
});

it("runs no driver, and lets no setting, attribute or encoding hide a file", async () => {
  using repository = createTempRepository({
    ".gitattributes": "a binary\nb diff=x\nc filter=lfs\n",
    a: "needle é",
    b: "needle é",
    c: "\0\nneedle é",
  });
  writeFileSync(join(repository.path, "d"), "\ufeff\nneedle é", "utf16le");
  writeFileSync(
    join(repository.path, "e"),
    Buffer.concat([Buffer.from("needle é\n"), Buffer.of(0xe9)]),
  );
  repository.commit();
  const mark = join(repository.path, "ran");
  for (const key of ["diff.x.textconv", "filter.lfs.clean", "filter.lfs.smudge"]) {
    repository.git("config", key, `touch ${mark}; cat`);
  }
  repository.git("config", "color.grep", "always");
  repository.git("config", "grep.patternType", "fixed");
  for (const head of [undefined, "index", "working-tree"]) {
    expect(await found(await workspaceAt(repository, head), { texts: ["needle é"] })).toEqual(
      ["a:1", "b:1", "c:2", "d:2", "e:1"].map((place) => `${place}:needle é`),
    );
  }
  expect(existsSync(mark)).toBe(false);
});

it("takes paths as they are", async () => {
  const names = ["*", "-n", "src/a.py", "src/b.go", "src2/c.py"];
  using repository = createTempRepository(Object.fromEntries(names.map((it) => [it, "needle"])));
  const workspace = await workspaceAt(repository);
  const filesIn = async (query) => (await found(workspace, query)).map((it) => it.split(":")[0]);
  expect(await filesIn({ paths: ["*", "-n"] })).toEqual(["*", "-n"]);
  expect(await filesIn({ paths: ["./src/"] })).toEqual(["src/a.py", "src/b.go"]);
  expect(await filesIn({ paths: ["."], extensions: [".py"] })).toEqual(["src/a.py", "src2/c.py"]);
  expect(await filesIn({ paths: [":(glob)**", ":/", "/", "../src", "sr", "\0"] })).toEqual([]);
});

it("stops at the limit and cuts long lines", async () => {
  using repository = createTempRepository({ a: "x".repeat(5_000_000), b: "x\n".repeat(1_000_000) });
  const workspace = await workspaceAt(repository);
  expect(await workspace.search({ texts: ["x"], limit: 2 })).toEqual({
    matches: [
      { path: "a", line: 1, text: "x".repeat(500) },
      { path: "b", line: 1, text: "x" },
    ],
    truncated: true,
  });
  expect((await workspace.search({ texts: ["x"], paths: ["a"], limit: 1 })).truncated).toBe(false);
  expect(await found(workspace, { texts: ["", "x\nx", "\0", "x".repeat(1e6)] })).toEqual([]);
});

it("matches any text as it is, and whole words on request", async () => {
  const units = [..."ab -.*+?()[]{}|^$\\é語"];
  const lines = units.flatMap((first) => units.map((second) => first + second));
  using repository = createTempRepository({ f: lines.join("\n"), g: "ab_ cab\nab.c" });
  const workspace = await workspaceAt(repository);
  const text = fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(fc.array(text, { maxLength: 2 }), async (texts) => {
      const { matches } = await workspace.search({ texts, paths: ["f"], limit: 1000 });
      const expected = lines.filter((line) => texts.some((it) => line.includes(it)));
      expect(matches.map((match) => match.text)).toEqual(expected);
    }),
    { seed: 1, numRuns: 40 },
  );
  const query = { texts: ["a", "ab"], wholeWords: true, paths: ["g"] };
  expect(await found(workspace, query)).toEqual(["g:2:ab.c"]);
});

it("drops a text that is too common, and finds the others as if it had not been asked for", async () => {
  const files = Array.from({ length: 2100 }, (_, n) => [`f${String(n).padStart(4, "0")}`, "loud"]);
  using repository = createTempRepository({
    ...Object.fromEntries(files),
    a: "loud $rare",
    z: "rare\nrare",
  });
  const workspace = await workspaceAt(repository);
  const absent = Array.from({ length: 100 }, (_, n) => `absent${n}`);
  for (const more of [[], absent]) {
    const texts = ["loud", "rare", "$rare", ...more];
    expect(await workspace.search({ texts, wholeWords: true, commonAbove: 3, limit: 3 })).toEqual({
      matches: [
        { path: "a", line: 1, text: "loud $rare" },
        { path: "z", line: 1, text: "rare" },
        { path: "z", line: 2, text: "rare" },
      ],
      truncated: false,
      commonTexts: ["loud"],
    });
  }
  expect(await workspace.listFiles()).toHaveLength(2102);
});
