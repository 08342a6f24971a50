import { expect, test } from "vitest";
import { findObjection, raisedBaseline, stillFailingWarnings } from "./checks.ts";
import { takeReply, takeSuggestions } from "./edit.ts";
import { editedFile, lineAfter, makeEdit, shownFile } from "./edits.ts";
import { renderExcerpt } from "./prompts.ts";

const file = shownFile("a.py", ["a", "b", "c", "a"]);
const finding = (id, line, endLine, suggestion) => {
  const evidence = file.lines.slice(line - 1, endLine).join("\n");
  return { id, side: "new", line, endLine, suggestion, evidence };
};
const check = (outcome, rest = {}) => ({ name: "t", outcome, problem: null, faults: [], ...rest });
const fault = (name, rest) => ({ file: "a", name, output: "", digest: "", ...rest });
const red = (...names) => [check("failed", { faults: names.map((name) => fault(name)) })];
const compareChecks = (before, after) => findObjection(before, after, [{ path: "a" }]);

test("equal suggestions are one edit, and those that disagree on a line go to the model", () => {
  const findings = [
    finding("1", 1, 1, "x"),
    finding("2", 1, 1, "x"),
    finding("3", 2, 3, "y"),
    finding("4", 3, 3, "z"),
  ];
  const { edits, attempts, rest } = takeSuggestions(file, findings);
  expect([edits.length, attempts.length, rest.map(({ id }) => id)]).toEqual([1, 2, ["3", "4"]]);
  expect(takeSuggestions(file, [{ ...findings[0], evidence: "other" }]).edits).toEqual([]);
});

test("a model's edit is placed by its quote, and a finding gets all of its edits or none", () => {
  const fix = (index, ...edits) => ({ index, reason: "", edits });
  const fixes = [
    fix(1, { line: 3, old: "a", new: "a\nd" }),
    fix(2, { line: 2, old: "b", new: "" }, { line: 4, old: "a", new: "e" }),
    fix(3, { line: 1, old: "nowhere", new: "" }),
  ];
  const { edits, gaps } = takeReply(file, [{}, {}, {}, {}], [], { fixes });
  expect(editedFile(file, edits).lines).toEqual(["a", "b", "c", "a", "d"]);
  expect(gaps.join()).toMatch(/2 .*overlaps.*3 .*not in the file.*4 .*missing/);
  expect(lineAfter(4, [{ line: 1, endLine: 2, lines: [] }])).toBe(2);
});

test("no edit writes a mask or a hidden character", () => {
  const mask = "key = [REDACTED:token]";
  const edit = (text) => makeEdit(shownFile("a", [mask, mask]), { line: 1, endLine: 2 }, text);
  expect(edit(`${mask}\nx\n${mask}`).edit.lines).toEqual([1, "x", 2]);
  for (const text of [mask, `${mask} # x`, `${mask}\n${mask}\n${mask}`, "a\u202Eb", "a\x1b[2J"]) {
    expect(edit(text)).toHaveProperty("problem");
  }
});

test("no edit writes a hidden character's spelling in its place", () => {
  const edit = (line, text) => makeEdit(shownFile("a", [line]), { line: 1, endLine: 1 }, text);
  expect(edit('red = "\x1b[1m"', 'red = "\\u{1b}[31m"').problem).toContain("\\u{1b}");
  expect(edit('red = "\x1b[1m"', 'red = "\\u{1b}[1m"\nx').edit.lines).toEqual([1, "x"]);
  expect(edit('red = "\\u{1b}[1m"', 'red = "\\u{1b}[31m"')).toHaveProperty("edit");
});

test("a large file is shown around the findings, or not at all", () => {
  const large = { path: "a", lines: Array(5000).fill("some words") };
  expect(renderExcerpt(large, [3000], { maxTokens: 500 })).toMatch(/\n1\|.*…\n.*\n3000\|.*…/s);
  expect(() => renderExcerpt(large, [3000], { maxTokens: 5 })).toThrow("don't fit");
});

test("a check that failed already objects only to what is new", () => {
  const linted = (...rules) => [
    check("failed", { faults: rules.map((rule) => fault(rule, { diagnostic: { line: 1 } })) }),
  ];
  expect(compareChecks(linted("x", "y"), linted("x"))).toBeNull();
  expect(compareChecks(linted("x"), linted("x", "x"))).toContain("report x");
  const failing = red("old");
  expect([compareChecks(failing, failing), stillFailingWarnings(failing).length]).toEqual([
    null,
    1,
  ]);
  const mended = raisedBaseline(failing, [{ checks: [check("passed")] }]);
  expect(compareChecks(mended, failing)).toContain("breaks");
});

test("an old red test hides no new one, also one that another fix has mended", () => {
  expect(compareChecks(red("old"), red("old", "new"))).toContain("report new (a)");
  const raised = raisedBaseline(red("old", "mended"), [{ checks: red("old") }]);
  expect(compareChecks(raised, red("old", "mended"))).toContain("report mended (a)");
});

test("a red suite that names no tests must fail as before, and one that stops early validates nothing", () => {
  const opaque = (digest) => [check("failed", { faults: [fault("", { file: null, digest })] })];
  expect(compareChecks(opaque("1"), opaque("2"))).toContain("fail in another way");
  expect(compareChecks(opaque("1"), opaque("1"))).toBeNull();
  expect(stillFailingWarnings(opaque("1"))[0]).toContain("can't show that nothing else broke");
  const stopped = [{ ...red("old")[0], stoppedEarly: true }];
  expect(() => compareChecks(stopped, stopped)).toThrow("stops at old (a)");
});

test("a check that doesn't finish validates nothing", () => {
  const late = [check("incomplete", { problem: "Too slow." })];
  expect(() => compareChecks([check("passed")], late)).toThrow("Too slow.");
  expect(() => compareChecks(late, red("new"))).toThrow("Too slow.");
  expect(compareChecks(late, [check("passed")])).toBeNull();
});
