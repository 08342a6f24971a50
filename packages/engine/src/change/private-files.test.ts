import { existsSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { openFixSite } from "@revtrace/workspace";
import { describe, expect, test } from "vitest";
import { openChange } from "../review/open-change.ts";
import { createSetup } from "../setup.ts";
import { reviewChange, reviewRepository } from "./library-review.fixture.ts";

const SECRET = "secrets/rates.py";
const RULE = "secrets/** filter=git-crypt diff=git-crypt\n";
const rates = (word) => `def rate():\n    return "${word}"\n`;
const CALLER = { "cart.py": "from secrets.rates import rate\nprint(rate())\n" };
const lookingAt = (...paths) => ({
  toolCalls: [
    ...paths.map((path) => ({ name: "read_file", args: { path } })),
    { name: "search", args: { text: "return" } },
    { name: "find_definition", args: { name: "rate" } },
  ],
});

/** On a branch, with gzip standing in for a cipher. */
function filtered(files, { name = "git-crypt", clean = "gzip -n" } = {}) {
  const repository = createTempRepository({ "cart.py": "print(1)\n" });
  repository.git("config", `filter.${name}.clean`, clean);
  repository.commit("Add", files);
  repository.git("switch", "--create", "work");
  repository.write(CALLER);
  return repository;
}

const touch = ({ path }, file) => utimesSync(join(path, file), 1e9, 1e9);

describe.each([".gitattributes", ".git/info/attributes"])("a file that %s encrypts", (rules) => {
  const edit = (repository) => repository.write({ [SECRET]: rates("PRIVATE and longer") });
  const stage = (repository) => [edit(repository), repository.git("add", "--all")];
  test.each([
    ["unchanged", () => {}, {}, undefined],
    ["touched", (it) => touch(it, SECRET), {}, SECRET],
    ["edited", edit, {}, SECRET],
    ["new", (it) => it.write({ "secrets/new.py": rates("PRIVATE") }), {}, "secrets/new.py"],
    ["deleted", (it) => it.write({ [SECRET]: null }), {}, SECRET],
    ["staged", stage, { staged: true }, SECRET],
    ["committed", (it) => [edit(it), it.commit()], { head: "HEAD" }, SECRET],
    ["edited without its rule", (it) => [edit(it), it.write({ ".gitattributes": "" })], {}, SECRET],
  ])("stays home when %s", async (_, act, selection, skipped) => {
    using repository = filtered({ [rules]: RULE, [SECRET]: rates("PRIVATE") });
    act(repository);
    const mark = join(repository.path, ".git/ran");
    repository.git("config", "filter.git-crypt.clean", `touch ${mark}; cat`);
    const looks = lookingAt(skipped ?? SECRET);
    const { diff, sent, report } = await reviewRepository(repository.path, selection, looks);
    expect(diff + sent).not.toContain("PRIVATE");
    expect(sent).toContain("print(rate())");
    expect([report.status, existsSync(mark)]).toEqual(["success", false]);
    expect(report.files.filter(({ path }) => path.startsWith("secrets/"))).toMatchObject(
      skipped
        ? [{ path: skipped, coverage: "skipped", reason: expect.stringContaining("git filter") }]
        : [],
    );
  });
});

test.each([
  ["git mv", (it) => it.git("mv", SECRET, "rates.py")],
  [
    "git mv and an edit",
    (it) => [it.git("mv", SECRET, "rates.py"), it.write({ "rates.py": "PRIVATE" })],
  ],
  ["mv", ({ path }) => renameSync(join(path, SECRET), join(path, "rates.py"))],
])("an encrypted file stays home after %s to a path with no filter", async (_, move) => {
  using repository = filtered({ ".gitattributes": RULE, [SECRET]: rates("PRIVATE") });
  move(repository);
  const { diff, sent, toolAnswers } = await reviewRepository(
    repository.path,
    {},
    lookingAt("rates.py"),
  );
  expect(diff + sent).not.toContain("PRIVATE");
  expect(toolAnswers[0]).toContain("behind a git filter");
});

test("a sparse checkout doesn't make an encrypted file fail", async () => {
  using repository = filtered({ ".gitattributes": RULE });
  repository.commit("Add", { [SECRET]: rates("PRIVATE") });
  repository.git("sparse-checkout", "set", "--cone", "other");
  expect((await reviewRepository(repository.path)).coverage[SECRET]).toMatch(/^skipped.*filter/);
});

test("a file that a filter stores as text fails, unless it was only touched", async () => {
  const files = { ".gitattributes": "secrets/** filter=tidy\n", [SECRET]: rates("PRIVATE") };
  using repository = filtered(files, { name: "tidy", clean: "tr a-z A-Z" });
  touch(repository, SECRET);
  expect((await reviewRepository(repository.path)).report.status).toBe("success");
  repository.commit("Edit", { [SECRET]: rates("PRIVATE too") });
  const { sent, coverage } = await reviewRepository(repository.path);
  expect(sent).not.toContain("PRIVATE");
  expect(coverage[SECRET]).toMatch(/^failed.*ignore/);
});

test("a change can't excuse its own code by giving it a filter", async () => {
  using repository = filtered({ "run.py": "fine()\n" }, { name: "other" });
  repository.write({ ".gitattributes": "run.py filter=git-crypt\n", "run.py": "evil()\n" });
  const unstaged = await reviewRepository(repository.path);
  expect(unstaged.sent).not.toContain("evil");
  expect(unstaged.coverage["run.py"]).toMatch(/^failed.*git add/);

  repository.git("add", "--all");
  expect((await reviewRepository(repository.path)).sent).toContain("+evil()");

  repository.commit("Encrypt", { ".gitattributes": "run.py filter=other\n", "run.py": "PRIVATE" });
  const encrypted = await reviewRepository(repository.path, {}, lookingAt("run.py"));
  expect(encrypted.sent).not.toContain("PRIVATE");
  expect(encrypted.coverage["run.py"]).toMatch(/^failed.*rule first/);
});

test("what a notebook's filter strips stays home, and the rest is read", async () => {
  const files = { ".gitattributes": "*.py filter=nbstripout\n", "notes.py": "one()\n" };
  using repository = filtered(files, { name: "nbstripout", clean: "grep -v PRIVATE" });
  repository.commit("Run", { "notes.py": "two()\nPRIVATE\n" });
  touch(repository, "notes.py");
  const { sent, report } = await reviewRepository(repository.path, {}, lookingAt("notes.py"));
  expect([report.status, sent.includes("+two()"), sent.includes("PRIVATE")]).toEqual([
    "success",
    true,
    false,
  ]);
});

test("a piped diff that shows a decrypted file is read without it", async () => {
  using repository = filtered({ ".gitattributes": RULE, [SECRET]: rates("PRIVATE") });
  using folder = createTempFolder();
  repository.git("config", "filter.git-crypt.smudge", "gunzip");
  repository.git("config", "diff.git-crypt.textconv", "cat");
  repository.write({ [SECRET]: rates("PRIVATE too") });
  const diff = join(folder.path, "a.diff");
  writeFileSync(diff, repository.git("diff"));
  const setup = createSetup({ env: {}, cwd: repository.path });
  const { input } = await openChange(setup, { kind: "diff", diff }, {});
  expect(input.diff).toContain("PRIVATE too");
  const { sent, coverage } = await reviewChange(input);
  expect([sent.includes("print(rate())"), sent.includes("PRIVATE")]).toEqual([true, false]);
  expect(coverage[SECRET]).toMatch(/^failed.*git filter/);
});

test.each(["--skip-worktree", "--assume-unchanged"])("edits behind %s stay home", async (mark) => {
  using repository = filtered({ [SECRET]: rates("shared") });
  repository.commit("Edit", { [SECRET]: `${rates("shared")}# \0\n` });
  repository.git("update-index", mark, SECRET);
  repository.write({ [SECRET]: rates("PRIVATE") });
  const { diff, sent, toolAnswers } = await reviewRepository(
    repository.path,
    {},
    lookingAt(SECRET),
  );
  expect(diff + sent).not.toContain("PRIVATE");
  for (const answer of toolAnswers) expect(answer).toContain('return "shared"');
  expect(toolAnswers).toHaveLength(3);
});

test("a fix neither reads nor edits either kind of file", async () => {
  using repository = filtered({ ".gitattributes": RULE, [SECRET]: rates("PRIVATE"), local: "a\n" });
  repository.git("update-index", "--skip-worktree", "local");
  repository.write({ local: "PRIVATE\n" });
  const base = repository.git("rev-parse", "HEAD").trim();
  const scratch = (await openFixSite(repository.path)).scratchAt({ base, head: "working-tree" });
  for (const path of [SECRET, "local"]) {
    expect(await scratch.read(path)).toEqual({ refusal: expect.stringMatching(/filter/) });
  }
  const { workspace } = await scratch.draft([]);
  expect((await workspace.search({ texts: ["PRIVATE"], limit: 9 })).matches).toEqual([]);
});
