import {
  chmodSync,
  chownSync,
  existsSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decode } from "../text.ts";
import { applyEdits } from "./editable-text.ts";
import { openFixSite } from "./scratch.ts";

const SAVERS = {
  plain: (text) => Buffer.from(text),
  marked: (text) => Buffer.from(`\uFEFF${text}`),
  latin1: (text) => Buffer.from(text, "latin1"),
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
};

async function siteWith(files) {
  const repository = createTempRepository(files);
  const site = await openFixSite(repository.path);
  const base = repository.git("rev-parse", "HEAD").trim();
  const scratch = site.scratchAt({ base, head: "working-tree" });
  const at = (path) => join(repository.path, path);
  return { ...repository, site, scratch, at, read: (path) => readFileSync(at(path), "utf8") };
}
const first = (path, ...lines) => ({ path, line: 1, endLine: 1, lines });

test("an edit gives the bytes that saving the edited text would", async () => {
  const lines = fc.array(fc.constantFrom("é", "a é", "\té"), { minLength: 1, maxLength: 5 });
  const property = fc.property(
    fc.tuple(lines, lines, fc.nat()),
    fc.constantFrom(...Object.values(SAVERS)),
    fc.constantFrom("\n", "\r\n"),
    fc.boolean(),
    ([rest, put, pick], save, end, ended) => {
      const old = ["é first", ...rest];
      const saved = (all) => save(all.join(end) + (ended ? end : ""));
      const line = (pick % old.length) + 1;
      const asShown = put.map((text) => (save === SAVERS.latin1 ? decode(save(text)) : text));
      const edited = applyEdits(saved(old), [{ path: "a", line, endLine: line, lines: asShown }]);
      expect(edited).toEqual(saved(old.toSpliced(line - 1, 1, ...put)));
    },
  );
  await fc.assert(property, { seed: 7 });
});

test("in an unknown encoding, an edit gets back the bytes that it was shown", () => {
  const mixed = (stray, text) => Buffer.concat([SAVERS.latin1(stray), SAVERS.plain(text)]);
  const edited = (line, text) =>
    applyEdits(mixed("©\nà è\n", "é\nx\n"), [{ path: "a", line, endLine: line, lines: [text] }]);
  expect(edited(1, "\uFFFD a")).toEqual(mixed("© a\nà è\n", "é\nx\n"));
  expect(edited(3, "é b")).toEqual(mixed("©\nà è\n", "é b\nx\n"));
  expect(() => edited(2, "\uFFFD, \uFFFD")).toThrow("can't hold");
  expect(() => edited(4, "è")).toThrow("can't hold");
});

test("an edit that the file can't take is refused", () => {
  expect(() => applyEdits(SAVERS.latin1("é\n"), [first("a", "€")])).toThrow("can't hold");
  expect(() => applyEdits(SAVERS.plain("a\n"), [first("a", "b"), first("a")])).toThrow("overlaps");
});

test("git applies the patch in every encoding, and keeps the modes and odd names", async () => {
  const files = (word) =>
    Object.fromEntries(
      Object.entries(SAVERS).map(([name, save]) => [`é "${name}"/a b`, save(`${word}\r\né`)]),
    );
  using repository = await siteWith(files("old"));
  const [script] = Object.keys(files(""));
  chmodSync(repository.at(script), 0o755);
  const edits = Object.keys(files("")).map((path) => first(path, "new"));
  expect((await repository.scratch.draft(edits)).diff.match(/^\+\uFEFF?new\r$/gm)).toHaveLength(5);
  writeFileSync(repository.at(".git/fix.patch"), await repository.scratch.patch(edits));
  repository.git("apply", ".git/fix.patch");
  for (const [path, bytes] of Object.entries(files("new"))) {
    expect(readFileSync(repository.at(path))).toEqual(bytes);
  }
  expect(statSync(repository.at(script)).mode & 0o100).toBe(0o100);
});

test("git applies the patch where it converts line ends on checkout", async () => {
  using repository = await siteWith({ ".gitattributes": "* text eol=crlf\n", a: "old\r\nend\r\n" });
  writeFileSync(
    repository.at(".git/fix.patch"),
    await repository.scratch.patch([first("a", "new")]),
  );
  repository.git("apply", ".git/fix.patch");
  expect(repository.read("a")).toBe("new\r\nend\r\n");
});

test("only tracked text files may be edited", async () => {
  using repository = await siteWith({ a: "a\n", "b.png": Buffer.from([0, 1, 2]), cr: "a\rb\r" });
  symlinkSync("a", repository.at("link"));
  repository.commit();
  repository.write({ untracked: "a\n" });
  for (const path of [
    "link",
    "b.png",
    "cr",
    "untracked",
    ".git/config",
    "../a",
    repository.at("a"),
  ]) {
    expect(await repository.scratch.read(path)).toHaveProperty("refusal");
    await expect(repository.scratch.apply([first(path, "x")])).rejects.toThrow("can't be edited");
  }
});

test("a draft's search sees the edits, and the working tree doesn't", async () => {
  using repository = await siteWith({ a: "old\n", b: "new\n" });
  const { workspace } = await repository.scratch.draft([first("a", "new")]);
  const { matches } = await workspace.search({ texts: ["new"], limit: 5 });
  expect([matches.map(({ path }) => path), repository.read("a")]).toEqual([["a", "b"], "old\n"]);
});

test("apply keeps a file's mode, and writes nothing if a file has moved or can't be written", async () => {
  const longestName = "c".repeat(255);
  using repository = await siteWith({ a: "old\n", b: "old\n", [longestName]: "old\n" });
  const { scratch, at, read } = repository;
  const edits = [first("a", "new"), first("b", "new")];
  chmodSync(at("a"), 0o775);
  await scratch.draft(edits);
  repository.write({ b: "mine\n" });
  await expect(scratch.apply(edits)).rejects.toThrow("b changed while");
  repository.write({ b: "old\n" });
  repository.write({ "b.revtrace-new": "mine\n" });
  await expect(scratch.apply(edits)).rejects.toThrow("is in the way");
  const unwritable = [first("a", "new"), first(longestName, "new")];
  await expect(scratch.apply(unwritable)).rejects.toThrow("Nothing was applied");
  expect([read("a"), existsSync(at("a.revtrace-new"))]).toEqual(["old\n", false]);

  repository.write({ "b.revtrace-new": null });
  await scratch.apply(edits);
  expect([read("a"), read("b"), statSync(at("a")).mode & 0o777]).toEqual(["new\n", "new\n", 0o775]);
  expect(await repository.site.undoApply()).toBeUndefined();
});

test("apply keeps a file's owner, as when root in a container fixes a user's clone", async () => {
  using repository = await siteWith({ a: "old\n" });
  const owner = process.getuid() === 0 ? { uid: 1234, gid: 1234 } : statSync(repository.at("a"));
  chownSync(repository.at("a"), owner.uid, owner.gid);
  await repository.scratch.apply([first("a", "new")]);
  expect(statSync(repository.at("a"))).toMatchObject({ uid: owner.uid, gid: owner.gid });
});
