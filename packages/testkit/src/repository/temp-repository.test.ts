import { existsSync } from "node:fs";
import { afterEach, expect, it, vi } from "vitest";
import { createTempRepository, diffOf } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

it("commits, deletes and cleans up, whatever git's environment says", () => {
  vi.stubEnv("GIT_DIR", "/nowhere");
  const repository = createTempRepository({ "src/a.txt": "a", "b.bin": new Uint8Array([0]) });
  const sha = repository.commit("Drop a", { "src/a.txt": null });
  expect(repository.git("rev-parse", "main")).toBe(`${sha}\n`);
  expect(repository.git("ls-files")).toBe("b.bin\n");
  repository.remove();
  expect(existsSync(repository.path)).toBe(false);
});

it("diffs two sets of files", () => {
  const diff = diffOf({ same: "s\n", gone: "old\n" }, { same: "s\n", added: "new\n" });
  expect(diff.match(/^[-+]\w+/gm)).toEqual(["+new", "-old"]);
});

it("prints what git prints between two commits, for any name, rename and attribute", () => {
  const before = { 'a "é"\\\n.txt': "é\r\nold", moved: "kept\nas is\n", "d/hidden": "1\n" };
  const after = {
    'a "é"\\\n.txt': "é\r\nnew",
    "d/moved": "kept\nas is\n",
    "d/hidden": "2\n",
    "d/.gitattributes": "hidden -diff\n",
    empty: "",
  };
  using repository = createTempRepository(before);
  repository.commit("Change", { moved: null, ...after });
  const printed = repository.git("diff", "HEAD~", "HEAD");
  expect(printed).toMatch(/Binary files.*rename to/s);
  expect(diffOf(before, after)).toBe(printed);
  expect(diffOf({}, {})).toBe("");
});
