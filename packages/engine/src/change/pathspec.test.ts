import { createTempRepository } from "@revtrace/testkit";
import { afterAll, expect, test } from "vitest";
import { parsePathspec } from "./pathspec.ts";

const FILES = ["a.py", "src/a.py", "src/b.ts", "src/deep/c.ts", "src2/d.ts", "app/[user-id]/e.ts"];
const repository = createTempRepository(Object.fromEntries(FILES.map((path) => [path, "x\n"])));
afterAll(() => repository.remove());

test.each([
  ...["a.py", "src", "src/", "./src//deep", ".", "*.ts", "src/?.*", "src/[!a]*", "sr", "A.PY"].map(
    (typed) => ["", typed],
  ),
  ...["a.py", ".", "..", "../src2", "*.ts", ":/a.py", ":(top)src2", ":/"].map((it) => ["src", it]),
  ["", "app/[user-id]"],
  ["app/[user-id]", "*.ts"],
  ["src", `${repository.path}/a.py`],
])("in the folder %j, %j names the files that git takes it for", (folder, typed) => {
  const byGit = repository.git("-C", folder, "ls-files", "--full-name", "--", typed);
  const { matches } = parsePathspec(typed, { root: repository.path, folder });
  expect(FILES.filter(matches).sort()).toEqual(byGit.split("\n").filter(Boolean).sort());
});

test.each([
  ["", "empty"],
  ["../x", "outside the repository"],
  ["/etc", "outside the repository"],
  [":(icase)a.py", "only exclude and top"],
])("refuses %j", (typed, reason) => {
  expect(() => parsePathspec(typed, { root: repository.path, folder: "" })).toThrow(reason);
});
