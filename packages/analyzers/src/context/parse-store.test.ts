import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDiff } from "@revtrace/core";
import { openDatabase } from "@revtrace/sqlite";
import { createTempFolder, diffOf } from "@revtrace/testkit";
import { expect, it } from "vitest";
import { createContextSource } from "../index.ts";
import { countTokens, workspaceOf } from "./context.fixture.ts";
import { ParseStore } from "./parse-store.ts";

const FILES = {
  "a.js": "export function total() {\n  return 2;\n}\n",
  "b.js": 'import { total } from "./a";\nimport "https://me:hunter2@host/x";\npay(total());\n',
  "c.js": "const unrelated = 1;\n",
};

/** The context of an edit to `a.js`, and the files that were read for it. */
async function gather(cacheFile, files = FILES) {
  const inMemory = workspaceOf(files);
  const read = new Set();
  const workspace = {
    ...inMemory,
    readFile: (path, side) => read.add(path) && inMemory.readFile(path, side),
    identifySearchable: async (paths) =>
      new Map(paths.map((path) => [path, `${path} ${files[path].length}`])),
  };
  const before = { "a.js": files["a.js"].replace("2", "1") };
  const diff = parseDiff(diffOf(before, { "a.js": files["a.js"] }));
  const budget = { tokensFor: () => 1000, countTokens };
  const source = createContextSource({ cacheFile });
  const [{ snippets }] = await source.contextOf(diff.files, workspace, budget);
  return { snippets, read: [...read].sort() };
}

it("gives the same context from what it kept, and reads only what changed or is shown", async () => {
  using folder = createTempFolder();
  const file = join(folder.path, "state", "parsed.sqlite");
  const first = await gather(file);
  expect(first.snippets).toMatchObject([{ path: "b.js", text: "pay(total());" }]);
  expect(first.read).toEqual(["a.js", "b.js", "c.js"]);
  expect(await gather(file)).toEqual({ snippets: first.snippets, read: ["a.js", "b.js"] });

  const later = { ...FILES, "c.js": 'import { total } from "./a";\ntotal();\n' };
  const { snippets } = await gather(file, later);
  expect(snippets).toHaveLength(2);
  expect(snippets).toEqual((await gather(undefined, later)).snippets);

  expect(readFileSync(file, "latin1")).not.toMatch(/hunter2|total/);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
});

it("takes damage, a lock and an unusable path for misses", async () => {
  using folder = createTempFolder();
  const file = join(folder.path, "parsed.sqlite");
  const first = await gather(file);
  const database = openDatabase(file, {});
  database.exec("UPDATE parsed SET value = zeroblob(length(value))");
  expect(await gather(file)).toEqual(first);
  database.exec("BEGIN EXCLUSIVE");
  expect(await gather(file)).toEqual(first);
  database.close();
  expect(await gather(join(file, "below-a-file"))).toEqual(first);
  writeFileSync(file, "not a database".repeat(99));
  expect(await gather(file)).toEqual(first);
  expect(existsSync(file)).toBe(false);
});

it("drops the oldest entries to keep within its size", () => {
  using folder = createTempFolder();
  const file = join(folder.path, "parsed.sqlite");
  const keys = Array.from({ length: 40 }, (_, n) => `key ${n}`);
  for (const key of keys) {
    using store = new ParseStore(file, 100_000);
    store.write(key, new Uint8Array(10_000));
  }
  using store = new ParseStore(file);
  const kept = [...store.read(keys).keys()];
  expect(kept.length).toBeGreaterThan(4);
  expect(kept).toEqual(keys.slice(-kept.length));
  expect(statSync(file).size).toBeLessThan(130_000);
});
