import { parseDiff } from "@revtrace/core";
import { createTempRepository } from "@revtrace/testkit";
import { findRepository } from "@revtrace/workspace";
import { expect, test } from "vitest";
import { rebuiltWorkspace } from "./rebuilt-workspace.ts";
import { createMatcher, searchedAmong } from "./search-in-memory.ts";

const LONG = Array.from({ length: 40 }, (_, line) => `total(${line})\n`).join("");
const BEFORE = {
  "same.py": "total = 0\n",
  "src/edited.py": LONG,
  "old.py": LONG.replaceAll("total", "subtotal"),
  "gone.py": "total()\n",
  "windows.txt": "\uFEFFa\r\nb\r\n",
  "empty.txt": "",
};
const CHANGES = {
  "src/edited.py": `first\n${LONG.replace("total(20)\n", "")}last`,
  "old.py": null,
  "src/new.py": `${BEFORE["old.py"]}total(a.b)\n`,
  "gone.py": null,
  "added.js": "total\n",
  "windows.txt": "\uFEFFa\r\nc\r\n",
  "empty.txt": "filled\n",
};

test("the base and the stored change give what the revision itself gives", async () => {
  using temp = createTempRepository(BEFORE);
  const head = temp.commit("Change", CHANGES);
  const repository = await findRepository(temp.path);
  const { diff, revisions } = await repository.readChange({ base: "HEAD~1", head });
  const real = repository.workspaceAt(revisions);
  const atBase = repository.workspaceAt({ ...revisions, head: revisions.base });
  const rebuilt = rebuiltWorkspace(atBase, parseDiff(diff).files);

  expect(await rebuilt.listFiles()).toEqual(await real.listFiles());
  for (const path of Object.keys({ ...BEFORE, ...CHANGES })) {
    for (const side of ["base", "head"]) {
      expect(await rebuilt.readFile(`./${path}`, side), path).toBe(await real.readFile(path, side));
    }
  }
  const narrowings = [
    {},
    { wholeWords: true },
    { paths: ["src/"] },
    { extensions: [".js"] },
    { texts: ["(a.b)"] },
    { texts: [] },
  ];
  for (const narrowing of narrowings) {
    const query = { texts: ["total"], limit: 500, ...narrowing };
    expect(await rebuilt.search(query)).toEqual(await real.search(query));
  }
});

test.each([
  [["src"], ["src/a.ts"]],
  [["./src/"], ["src/a.ts"]],
  [
    ["src2/b.ts", "c.ts"],
    ["src2/b.ts", "c.ts"],
  ],
  [["."], ["src/a.ts", "src2/b.ts", "c.ts"]],
])("a search in %j takes %j", (paths, expected) => {
  const query = { texts: ["x"], paths, limit: 1 };
  expect(searchedAmong(["src/a.ts", "src2/b.ts", "c.ts"], query)).toEqual(expected);
});

test("whole words and other texts are found together, and not inside longer words", () => {
  const matchesIn = createMatcher({ texts: ["rate", "a.b"], wholeWords: true, limit: 9 });
  const found = matchesIn("a.py", "rate(1)\nrates\nérate\nx = a.b\na.bc\naxb");
  expect(found.map(({ line }) => line)).toEqual([1, 4]);
});
