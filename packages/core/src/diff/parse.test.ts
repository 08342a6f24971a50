import { describe, expect, it } from "vitest";
import { InputError } from "../errors.ts";
import { MAX_DIFF_BYTES, ParsedDiff, parseDiff } from "./index.ts";

const text = (...lines) => `${lines.join("\n")}\n`;
const BODY = ["@@ -4,4 +4,4 @@ def total():", " a = 1", "", "-b = 2", "+b = 3", " c = 4"];
const plain = (path, ...body) => text(`--- a/${path}`, `+++ b/${path}`, ...body);
const fromGit = (path, ...body) =>
  text(`diff --git a/${path} b/${path}`, "index 1111111..2222222 100644") + plain(path, ...body);
const CLEAN = fromGit("src/a.py", ...BODY) + fromGit("b.py", ...BODY);
const mail = (diff) =>
  text(`From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001`, "Subject: [PATCH] x", "", "- a", "---") +
  diff +
  text("-- ", "2.39.5", "");

const counts = (diff) =>
  parseDiff(diff).files.map((file) => `${file.path} +${file.additions} -${file.deletions}`);

it("numbers each line on both sides", () => {
  const parsed = parseDiff(CLEAN);
  expect(ParsedDiff.parse(parsed)).toEqual(parsed);
  expect(parsed.warnings).toEqual([]);
  expect(parsed.files[0].hunks).toEqual([
    {
      section: "def total():",
      oldStart: 4,
      newStart: 4,
      lines: [
        { kind: "context", text: "a = 1", oldLine: 4, newLine: 4 },
        { kind: "context", text: "", oldLine: 5, newLine: 5 },
        { kind: "deleted", text: "b = 2", oldLine: 6, newLine: null },
        { kind: "added", text: "b = 3", oldLine: null, newLine: 6 },
        { kind: "context", text: "c = 4", oldLine: 7, newLine: 7 },
      ],
    },
  ]);
});

describe("a diff as people save it", () => {
  it.each([
    ["with CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["with CRLF twice over", CLEAN.replaceAll("\n", "\r\r\n")],
    ["with CR", CLEAN.replaceAll("\n", "\r")],
    ["joined from files with byte order marks", CLEAN.replaceAll("diff --git", "\uFEFFdiff --git")],
    ["with no final line feed", CLEAN.trimEnd()],
    ["in colour", CLEAN.replace(/^.+$/gm, "\x1b[1;32m$&\x1b[m")],
    ["with only its changes in colour", CLEAN.replace(/^[-+]b.+$/gm, "\x1b[31m$&\x1b[0m")],
    ["as a mail with a padded signature", mail(CLEAN).replace("\n-- \n", "\n--  \n")],
    ["with unbreakable spaces as markers", CLEAN.replace(/^ /gm, "\u00a0")],
    ["indented", `Look:\n\n${CLEAN.replace(/^(?=.)/gm, "    ")}`],
    ["quoted in a reply", CLEAN.replace(/^(?=.)/gm, "> ").replace(/^$/gm, ">")],
    [
      "as a series of mails",
      CLEAN.split(/(?=diff --git)/)
        .map(mail)
        .join(""),
    ],
    ["in a fence", `Please review:\n- this\n\`\`\`diff\n${CLEAN}\`\`\`\n- and that\n+ more\n`],
    ["with prose between", CLEAN.replace("diff --git a/b", "\nAlso:\n- item\n\ndiff --git a/b")],
    ["before prose like GNU diff's", `${CLEAN}\nOnly in production: it fails\n@@count is 0\n`],
  ])("is read the same %s", (_, diff) => {
    expect(parseDiff(diff)).toEqual(parseDiff(CLEAN));
  });

  it("keeps the line ends of a CRLF source, saved with either line end", () => {
    const diff = plain("a", "@@ -1 +1 @@", "-one\r", "+one");
    for (const saved of [diff, diff.replaceAll("\n", "\r\n")]) {
      const { lines } = parseDiff(saved).files[0].hunks[0];
      expect(lines.map((line) => [line.text, line.ending])).toEqual([
        ["one", "crlf"],
        ["one", undefined],
      ]);
    }
  });

  it("takes a header that is padded with spaces for no rename", () => {
    const diff = text("diff --git a/a b/a  ", "new file mode 100644", "index 0000000..e69de29");
    expect(parseDiff(diff).files).toMatchObject([{ path: "a", previousPath: null }]);
  });

  it("keeps colour codes that belong to the source", () => {
    const { lines } = parseDiff(plain("a", "@@ -0,0 +1 @@", "+\x1b[31mred")).files[0].hunks[0];
    expect(lines[0].text).toBe("\x1b[31mred");
  });
});

describe("other tools", () => {
  it("reads GNU diff, with the files that it only names", () => {
    const { files, warnings } = parseDiff(
      text(
        "Only in v1/app: gone.py",
        "diff -ru v1/app/a b.py v2/app/a b.py",
        "--- v1/app/a b.py\t2026-01-05 10:00:00.000000000 +0000",
        "+++ v2/app/a b.py  2026-01-05 10:05:00.000000000 +0000",
        ...BODY,
        "Binary files v1/x and y.png and v2/x and y.png differ",
        "File v1/d is a directory while file v2/d is a regular file",
        "Only in v2: new.py",
        "--- v1/n.py\t1970-01-01 00:00:00.000000000 +0000",
        "+++ v2/n.py\t2026-01-05 10:05:00.000000000 +0000",
        "@@ -0,0 +1 @@",
        "+n",
      ),
    );
    expect(files.map(({ path, change, binary }) => [path, change, binary])).toEqual([
      ["app/a b.py", "modified", false],
      ["x and y.png", "modified", true],
      ["n.py", "added", false],
      ["app/gone.py", "deleted", true],
      ["d", "modified", true],
      ["new.py", "added", true],
    ]);
    expect(warnings).toHaveLength(3);
  });

  it("reads Subversion and Mercurial", () => {
    const diff = text(
      ...["Index: logo.png", "=".repeat(67), "Cannot display: file marked as a binary type."],
      ...["Index: src/a.c", "=".repeat(67), "--- src/a.c\t(revision 4)"],
      ...["+++ src/a.c\t(working copy)", ...BODY],
      ...["diff -r 1234567 -r 89abcde b.c", "--- a/b.c\tMon Jan 05 10:00:00 2026 +0000"],
      ...["+++ /dev/null\tThu Jan 01 00:00:00 1970 +0000", "@@ -1,1 +0,0 @@", "-b"],
      ...["diff -r 1234567 -r 89abcde c.gif", "Binary file c.gif has changed"],
    );
    expect(counts(diff)).toEqual(["logo.png +0 -0", "src/a.c +1 -1", "b.c +0 -1", "c.gif +0 -0"]);
    expect(parseDiff(diff).warnings).toEqual([]);
  });

  it("takes a backup's name for no rename", () => {
    expect(parseDiff(text("--- a.c.orig", "+++ a.c", ...BODY)).files).toMatchObject([
      { path: "a.c", previousPath: null, change: "modified" },
    ]);
  });

  it("turns a submodule's summary into its hunk", () => {
    const diff = text("Submodule libs/x 1234567..89abcde:", "  > Fix it");
    expect(parseDiff(diff).files).toMatchObject([
      { path: "libs/x", newMode: "160000", additions: 1, deletions: 1 },
    ]);
  });
});

describe("a damaged diff", () => {
  const next = plain("next", "@@ -1 +1 @@", "-x", "+y");
  it.each([
    ["counts that are too high", ["@@ -1,9 +1,9 @@", "-a", "+b"], "+1 -1"],
    ["counts that swallow the next header", ["@@ -1,2 +1,2 @@", "-a", "+b"], "+1 -1"],
    ["counts that swallow half of it", ["@@ -1,2 +1 @@", "-a", "+b"], "+1 -1"],
    ["counts that are too low", ["@@ -1 +1 @@", "-a", "+b", " c", "", "-d", "+ e"], "+2 -2"],
    ["context without its space", ["@@ -1,3 +1,3 @@", "-a", "+b", "def f():", "-c", "+d"], "+2 -2"],
    ["a header without numbers", ["@@ ... @@", "-a", "+b"], "+1 -1"],
    ["no hunk header", ["-a", "+b"], "+1 -1"],
  ])("keeps every change and warns, with %s", (_, body, expected) => {
    const diff = plain("a", ...body) + next;
    expect(counts(diff)).toEqual([`a ${expected}`, "next +1 -1"]);
    expect(parseDiff(diff).warnings).toEqual([expect.stringMatching(/^a: the hunk at line 3/)]);
    expect(parseDiff(diff).gaps).toBeUndefined();
  });

  it("tells files apart when none has a hunk header", () => {
    expect(counts(plain("a", "-x") + plain("b", "+y"))).toEqual(["a +0 -1", "b +1 -0"]);
  });

  it("leaves a list after a complete hunk out, and says so", () => {
    const { files, warnings } = parseDiff(`${CLEAN}\n- check the totals\n- and the tax\n`);
    expect(files).toEqual(parseDiff(CLEAN).files);
    expect(warnings).toEqual([expect.stringContaining("a list at line 22")]);
  });

  it("reads lines like a list as changes inside a fence", () => {
    const diff = `\`\`\`\n${plain("a", "@@ -1 +1 @@", "-a", "+b", "- c")}\`\`\``;
    expect(counts(diff)).toEqual(["a +1 -2"]);
  });

  it.each([
    ["changes that prose parts from their hunk", `${CLEAN}...\n+stray()\n`, "from line 22"],
    ["a list that may be changes", plain("a", "@@ -1 +1 @@", "-a", "+b", "+ c()"), "at line 6"],
    ["an indented hunk", `${CLEAN}Also:\n  @@ -9 +9 @@\n  -a\n  +b\n`, "from line 22"],
    [
      "the end of GNU diff's hunk",
      text("--- a\t2026-01-05 10:00:00", "+++ a\t2026-01-05 10:05:00", ...BODY.slice(0, -2)),
      "breaks off in a",
    ],
  ])("has a gap for %s", (_, diff, message) => {
    const { gaps, warnings } = parseDiff(diff);
    expect(gaps).toEqual([expect.stringContaining(message)]);
    expect(warnings).toEqual(gaps);
  });

  it("takes a git header with no object names for a typed one", () => {
    const diff = `diff --git a/a b/a\n${plain("a", "@@ -1,9 +1,9 @@", "-a", "+b")}`;
    expect(parseDiff(diff).gaps).toBeUndefined();
  });

  it("never passes a file that was cut short for a whole one", () => {
    const whole = fromGit("a.py", ...BODY);
    for (let end = whole.indexOf("\n"); end < whole.lastIndexOf(" c = 4"); end++) {
      const { files, warnings } = parseDiff(whole.slice(0, end));
      expect(warnings, whole.slice(0, end)).not.toEqual([]);
      expect(files[0].binary).toBe(files[0].hunks.length === 0);
    }
  });

  it("sums up a flood of warnings", () => {
    const files = Array.from({ length: 5000 }, (_, n) => plain(`f${n}`, "@@ -1,7 +1,7 @@", "+a"));
    const parsed = parseDiff(files.join(""));
    expect(parsed.files).toHaveLength(5000);
    expect(parsed.warnings).toHaveLength(21);
    expect(parsed.warnings.at(-1)).toContain("4980 more");
  });
});

it("reads whitespace as an empty change", () => {
  expect(parseDiff("\uFEFF \r\n\t\n")).toEqual({ files: [], warnings: [] });
});

it.each([
  ["prose", "Hello\n- one\n+ two\n", /no unified diff/],
  ["a combined diff", `${CLEAN}diff --cc a.py\n`, /combined \(merge\).*git diff HEAD/],
  ["a combined hunk", plain("a", "@@@ -1 -1 +1 @@@", "++x"), /combined/],
  ["a hunk with no file", text(...BODY), /line 1 names no file/],
  ["one file twice", CLEAN + CLEAN, /src\/a.py more than once/],
  ["mails that don't follow each other", mail(CLEAN) + mail(CLEAN), /more than once/],
  ["too many bytes", "é".repeat(MAX_DIFF_BYTES / 2 + 1), /50 MB/],
])("refuses %s", (_, input, message) => {
  expect(() => parseDiff(input)).toThrow(InputError);
  expect(() => parseDiff(input)).toThrow(message);
});
