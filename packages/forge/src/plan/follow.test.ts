import { hash } from "node:crypto";
import { EarlierFinding, stoppedReport } from "@revtrace/core";
import { expect, it } from "vitest";
import { Conversation, cleared, findingAt, gone, reportOf, stillOpen } from "./review.fixture.ts";

const openIn = (pull) => pull.posted.open.map(({ id }) => id).sort();
const progressOf = (pull) => /\): (.*)\./.exec(pull.summary)?.[1];

function after(...findings) {
  const pull = new Conversation();
  pull.push("a", reportOf(findings));
  return pull;
}

it("hands the next review every open finding, with a comment or without", () => {
  const findings = [findingAt(1), findingAt(2, { severity: "low" })];
  expect(after(...findings).posted.open.sort((a, b) => a.line - b.line)).toEqual(
    findings.map((finding) => EarlierFinding.parse(finding)),
  );
});

it("posts a finding once, though it is moved, reworded and recategorised", () => {
  const pull = after(findingAt(1));
  const same = findingAt(9, { category: "security", pattern: "overflow", title: "Reworded" });
  const plan = pull.push("b", reportOf([same], { earlier: [stillOpen("f1", "f9")] }));
  expect(plan).toMatchObject({ comments: [], fixes: [] });
  expect(progressOf(pull)).toBe("0 new, 0 fixed, 1 still open");
  expect(pull.posted.open).toMatchObject([{ id: "f1", line: 9 }]);
  expect(pull.summary).toContain("Reworded · `a.txt:9` · [comment]");
  expect(pull.posted.findings).toMatchObject([
    { key: pull.posted.threads[0].finding.key, id: "f9" },
  ]);
});

it.each([
  ["an input error", stoppedReport("input_error", "Bad config.")],
  ["a report with no follow-up", reportOf([])],
  ["a file that could not be read", reportOf([], { earlier: [stillOpen("f1", null)] })],
  ["a finding too slight to list", reportOf([], { earlier: [stillOpen("f1", "unlisted")] })],
])("leaves a finding open after %s", (_, report) => {
  const pull = after(findingAt(1));
  expect(pull.push("b", report).fixes).toEqual([]);
  expect(openIn(pull)).toEqual(["f1"]);
  expect(pull.summary).toContain("### Still open (1)\n\n- **high** Bug 1");
});

it("fixes what is gone or cleared, and says so for that push only, however often it is run", () => {
  const pull = after(findingAt(1), findingAt(2), findingAt(3, { severity: "low" }), findingAt(4));
  const findings = [findingAt(4), findingAt(5)];
  const earlier = [gone("f1"), cleared("f2", "A guard was added."), gone("f3"), stillOpen("f4")];
  const { fixes } = pull.push("b", reportOf(findings, { earlier }));
  expect(fixes.map(({ text }) => text.split("\n")[0])).toEqual([
    "✅ **Fixed** as of bbbbbbb. Its code is gone.",
    "✅ **Fixed** as of bbbbbbb. A later review says: A guard was added.",
  ]);
  expect(progressOf(pull)).toBe("1 new, 3 fixed, 1 still open");

  const { summary } = pull;
  const again = reportOf(findings, { earlier: [stillOpen("f4"), stillOpen("f5")] });
  expect(pull.push("b", again)).toMatchObject({ comments: [], fixes: [] });
  expect(pull.summary.replace(/^.*/, "")).toBe(summary.replace(/^.*/, ""));
  pull.push("c", again);
  expect(progressOf(pull)).toBe("0 new, 0 fixed, 2 still open");
});

it("counts a force push back to an earlier head as a push", () => {
  const pull = after(findingAt(1));
  const report = reportOf([findingAt(1)], { earlier: [stillOpen("f1")] });
  pull.push("b", report);
  pull.push("a", report);
  expect(pull.summary).toContain("(bbbbbbb): 0 new, 0 fixed, 1 still open");
});

it("posts what a second run finds after a failed one on the same head", () => {
  const pull = new Conversation();
  pull.push("a", stoppedReport("reviewer_failed", "No answer."));
  expect(pull.push("a", reportOf([findingAt(1)])).comments).toHaveLength(1);
});

it("gives a new finding on an open thread's lines no comment, and explains it", () => {
  const pull = after(findingAt(1, { endLine: 3 }));
  const findings = [
    findingAt(11, { endLine: 13 }),
    findingAt(12, { pattern: "leak" }),
    findingAt(2),
  ];
  const plan = pull.push("b", reportOf(findings, { earlier: [stillOpen("f1", "f11")] }));
  expect(plan.comments.map(({ anchor }) => anchor.line)).toEqual([2]);
  expect(pull.summary).toContain("Why 12 is wrong.");
  expect(openIn(pull)).toEqual(["f1", "f12", "f2"]);
});

it.each([
  ["low", "high"],
  ["critical", "critical"],
])("keeps both claims when a %s bug of another kind stands for a finding", (severity, kept) => {
  const pull = after(findingAt(1));
  const other = findingAt(2, { severity, pattern: "leak" });
  for (const head of "bc") pull.push(head, reportOf([other], { earlier: [stillOpen("f1", "f2")] }));
  const explanation = "Why 1 is wrong.\n\nAlso reported on these lines: Bug 2. Why 2 is wrong.";
  expect(pull.posted.open).toMatchObject([
    { id: "f1", line: 2, severity: kept, title: "Bug 1", explanation },
  ]);
  expect(pull.summary).toContain("Why 2 is wrong.");
});

it("keeps two findings apart when one stands for both", () => {
  const leak = findingAt(1, { id: "leak", pattern: "leak", title: "Leak" });
  const pull = after(findingAt(1), leak);
  pull.push("b", reportOf([leak], { earlier: [stillOpen("f1", "leak"), stillOpen("leak")] }));
  const titles = Object.fromEntries(pull.posted.open.map(({ id, title }) => [id, title]));
  expect(titles).toEqual({ f1: "Bug 1", leak: "Leak" });
});

it("posts a new finding that takes over the id of an open one", () => {
  const pull = after(findingAt(1));
  const findings = [findingAt(1), findingAt(7)];
  const plan = pull.push("b", reportOf(findings, { earlier: [stillOpen("f1", "f7")] }));
  expect(plan.comments.map(({ anchor }) => anchor.line)).toEqual([1]);
  expect(openIn(pull)).toEqual(["f1", "f1-2"]);
});

it("comments on a finding from the summary only once it is severe enough", () => {
  const pull = after(findingAt(1, { severity: "low" }));
  const earlier = [stillOpen("f1")];
  const pushWith = (head, severity) =>
    pull.push(head, reportOf([findingAt(1, { severity })], { earlier })).comments.length;
  const steps = [
    ["b", "low"],
    ["c", "high"],
    ["d", "low"],
    ["e", "high"],
  ];
  expect(steps.map(([head, severity]) => pushWith(head, severity))).toEqual([0, 1, 0, 0]);
});

it("posts a fixed finding that comes back, and says that it did", () => {
  const pull = after(findingAt(1));
  pull.push("b", reportOf([], { earlier: [gone("f1")] }));
  const { comments } = pull.push("c", reportOf([findingAt(1)]));
  expect(comments).toMatchObject([{ text: expect.stringContaining("**back after a fix**") }]);
  expect(progressOf(pull)).toBe("1 new, 0 fixed, 0 still open");
  expect(openIn(pull)).toEqual(["f1-2"]);
});

it("hands each review the verdict that a finding last had", () => {
  const pull = after(findingAt(1, { verdict: "unverified" }));
  expect(pull.posted.open).toMatchObject([{ verdict: "unverified" }]);
  pull.push("b", reportOf([findingAt(1)], { earlier: [stillOpen("f1")] }));
  expect(pull.posted.open).toMatchObject([{ verdict: "verified" }]);
  expect(pull.summary).not.toContain("unverified");
});

it("repeats nothing, and keeps to the limit, when the summary is deleted", () => {
  const findings = Array.from({ length: 12 }, (_, at) => findingAt(at + 2));
  const pull = after(findingAt(1));
  pull.push("b", reportOf(findings, { earlier: [gone("f1")] }));
  pull.general = [];
  const earlier = pull.posted.open.map(({ id }) => stillOpen(id));
  expect(earlier).toHaveLength(10);
  expect(pull.push("b", reportOf(findings, { earlier }))).toMatchObject({
    comments: [],
    fixes: [],
  });
  expect(progressOf(pull)).toBe("12 new, 1 fixed, 0 still open");
});

it.each([
  ["whole lines", `${"a".repeat(3000)}\n${"b".repeat(3000)}`, "a".repeat(3000)],
  ["the start of one long line", "a".repeat(5000), "a".repeat(4000)],
  ["whole characters", `${"a".repeat(3999)}😀`, "a".repeat(3999)],
])("stores %s of a long quote", (_, evidence, stored) => {
  expect(after(findingAt(1, { evidence })).posted.open[0].evidence).toBe(stored);
});

it("remembers a finding's places from its comment, when the summary is deleted", () => {
  const pull = after(findingAt(1, { otherPlaces: [findingAt(2)] }));
  pull.general = [];
  expect(pull.posted.open).toMatchObject([
    { id: "f1", cause: { id: "f1" } },
    { id: "f2", cause: { id: "f1" } },
  ]);
});

it("lists in a comment only the places that its marker has room for", () => {
  const noise = (seed) =>
    Array.from({ length: 40 }, (_, at) => hash("sha512", `${seed} ${at}`)).join("");
  const otherPlaces = Array.from({ length: 30 }, (_, at) =>
    findingAt(at + 2, { evidence: noise(at) }),
  );
  const pull = after(findingAt(1, { otherPlaces }));
  const [{ body }] = pull.inline;
  const listed = body.match(/^- `a\.txt:/gm).length;
  expect(body.length).toBeLessThan(65_536);
  expect(body).toContain(`The summary has ${30 - listed} more places.`);
  expect(pull.posted.threads[0].otherPlaces).toHaveLength(listed);
});
