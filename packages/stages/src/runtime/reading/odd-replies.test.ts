import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { lensReply } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { LensReply, SummaryReply, VerifierReply } from "../../findings/replies.ts";
import { ConfirmerReply, EditorReply } from "../../fix/prompts.ts";
import { DROPPED_CHECK, OFF_BY_ONE, reviewWith } from "../../testing/harness.ts";
import { readReply } from "./read-reply.ts";

const GOOD = {
  ...{ path: "a.js", line: 12, evidence: "x / y", title: "T", explanation: "E" },
  ...{ category: "correctness", severity: "high", pattern: "p", suggestion: null, alsoAt: [] },
};
const read = (data, schema = LensReply) =>
  readReply(
    { text: typeof data === "string" ? data : JSON.stringify(data), ending: "whole" },
    schema,
  );
const reply = (...findings) => ({ summary: "s", findings });
const withEvidence = (raw) =>
  JSON.stringify(reply({ ...GOOD, evidence: "@" }, GOOD)).replace("@", () => raw);

describe("broken JSON", () => {
  test.each([
    ["a raw tab and line break", "\tif (a) {\n\t}"],
    ["backslashes", String.raw`/\b\d+\.\s/`],
    ["quotes", 'print("a", "b")'],
    ["a quoted comma and brace", 'x.split(",") === "}"'],
    ["a quoted object", 'f({"a": "b", "c": "d"})'],
    ["one quote", 'width = 5"'],
  ])("keeps %s in a string", (_, evidence) => {
    expect(read(withEvidence(evidence))).toEqual({ value: reply({ ...GOOD, evidence }, GOOD) });
  });

  test.each([
    `{'summary': 's', 'findings': [], 'ok': True}`,
    `{summary: "s", findings: [], }`,
    `{ // Reviewed.\n "summary": "s" // it's fine\n "findings": [ /* none */ ] }`,
    `{“summary”: “s”, “findings”: []}`,
    `{"review": {"summary": "s", "findings": []}}`,
    `[{"summary": "s", "findings": []}]`,
  ])("is mended: %s", (text) => expect(read(text)).toEqual({ value: reply() }));

  test("costs only the finding that it is in", () => {
    const text = JSON.stringify(reply({ ...GOOD, title: "@" }, GOOD)).replace('"@"', "f(x)");
    expect(read(text)).toMatchObject({ rest: { value: reply(GOOD), listed: 2 } });
  });

  test("that leaves findings out keeps the others, and is not whole", () => {
    const text = JSON.stringify(reply(GOOD, "@")).replace('"@"', "...");
    expect(read(text)).toMatchObject({ rest: { value: reply(GOOD), listed: 2 } });
  });

  const piece = fc.constantFrom(..."{}[]\"'\\,:\t\n/*#“ a".split(""), '"title":', "...", "\\d");
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => `a${pieces.join("")}`);
  const findings = fc.array(
    fc.record({ evidence: text, title: text, suggestion: text }).map((it) => ({ ...GOOD, ...it })),
    { minLength: 1, maxLength: 3 },
  );

  test("changes no string, and is never completed", () => {
    const sloppy = (list) =>
      JSON.stringify(reply(...list), null, 1).replace(/([^[{,])\n/g, "$1,\n");
    fc.assert(
      fc.property(findings, fc.nat(), (list, cut) => {
        for (const json of [JSON.stringify(reply(...list)), sloppy(list)]) {
          expect(read(json)).toEqual({ value: reply(...list) });
          expect(read(json.slice(0, cut % json.length))).toHaveProperty("problem");
        }
      }),
      { seed: 16, numRuns: 300 },
    );
  });

  test("loses no finding in silence when a character goes missing", () => {
    fc.assert(
      fc.property(findings, fc.nat(), (list, where) => {
        const json = JSON.stringify(reply(...list));
        const marks = [...json.matchAll(/[{}[\]",:\\]/g)];
        const { index } = marks[where % marks.length];
        const reading = read(json.slice(0, index) + json.slice(index + 1));
        expect(reading.value?.findings ?? list).toHaveLength(list.length);
      }),
      { seed: 16, numRuns: 1000 },
    );
  });
});

describe("other words", () => {
  test.each([
    [{ severity: "Major" }, {}],
    [{ severity: "blocker" }, { severity: "critical" }],
    [{ category: "logic" }, {}],
    [{ category: "Style / Security" }, { category: "security" }],
    [
      { category: "input", pattern: "sql_injection" },
      { category: "security", pattern: "sql_injection" },
    ],
    [{ line: "12-14" }, {}],
    [{ line: "L12" }, {}],
    [{ line: [12, 14] }, {}],
    [{ line: null }, { line: 0 }],
    [{ evidence: ["a", "b"] }, { evidence: "a\nb" }],
    [{ evidence: "None" }, { evidence: "None" }],
    [{ path: undefined, file_path: "a.js", explanation: undefined, Description: "E" }, {}],
    [{ suggestion: undefined, fix: "Check for zero first." }, {}],
  ])("are understood in a finding: %j", (odd, meant) => {
    expect(read(reply({ ...GOOD, ...odd }))).toEqual({ value: reply({ ...GOOD, ...meant }) });
  });

  test.each([
    [{ severity: "spicy" }],
    [{ severity: 1 }],
    [{ severity: "none" }],
    [{ severity: undefined, level: "low", priority: "high" }],
    [{ evidence: null }],
    [{ path: undefined }],
  ])("are not guessed at: %j", (odd) => {
    const reading = read(reply({ ...GOOD, ...odd }, GOOD));
    expect(reading).toMatchObject({ rest: { value: reply(GOOD), listed: 2 } });
  });

  test("hide no list of findings", () => {
    expect(read({ ...reply(), issues: [GOOD] })).toEqual({ value: reply(GOOD) });
    expect(read({ ...reply(), security_findings: [GOOD] })).toEqual({ value: reply(GOOD) });
    expect(read([GOOD, GOOD]).value.findings).toEqual([GOOD, GOOD]);
  });

  test("cost a finding only the other place that they are in", () => {
    const place = { path: "b.js", line: 1, evidence: "z" };
    const reading = read(reply({ ...GOOD, alsoAt: [7, place] }));
    expect(reading).toMatchObject({ rest: { value: reply({ ...GOOD, alsoAt: [place] }) } });
  });

  test.each([
    [
      VerifierReply,
      { verdicts: [{ candidate: "#1", verdict: "Rejected", same_as: "none", severity: "n/a" }] },
      { verdicts: [{ index: 1, accepted: false, sameAs: null, severity: null }] },
    ],
    [SummaryReply, { overview: ["a", "b"] }, { summary: "a\nb" }],
    [z.object({ same: z.boolean() }), { is_same: "Yes" }, { same: true }],
    [ConfirmerReply, [{ index: "1", status: "Fixed" }], { verdicts: [{ defect: "gone" }] }],
    [
      EditorReply,
      { fixes: { index: 1, edits: [{ line: "3", old_text: "a", new_text: "" }] } },
      { fixes: [{ edits: [{ line: 3, old: "a", new: "" }] }] },
    ],
  ])("are understood in every kind of reply (%#)", (schema, odd, value) => {
    expect(read(odd, schema)).toMatchObject({ value });
  });

  test("never leave half of a fix, or one side of a contradiction", () => {
    const edits = [
      { line: 1, old: "a", new: "b" },
      { old: "c", new: "d" },
    ];
    expect(read({ fixes: [{ index: 1, edits }] }, EditorReply).rest.value.fixes).toEqual([]);
    const verdicts = [false, "mostly"].map((accepted) => ({ index: 1, accepted }));
    expect(read({ verdicts }, VerifierReply).rest.value.verdicts).toEqual([]);
  });
});

describe("in a review", () => {
  const isRepair = ({ text }) => text.includes("could not be used");
  const odd = lensReply(OFF_BY_ONE, { ...DROPPED_CHECK, severity: "spicy" });
  const verdicts =
    (...all) =>
    () => ({
      json: { verdicts: all.map((one, at) => ({ index: at + 1, reason: "r", ...one })) },
    });

  test.each([
    ["repeats it", odd],
    ["drops it", lensReply(OFF_BY_ONE)],
    ["drops the good one", lensReply(DROPPED_CHECK)],
    ["fails", { text: "Sorry." }],
  ])("an unreadable finding leaves the review partial if the repair %s", async (_, repair) => {
    const { report } = await reviewWith({ logic: (r) => (isRepair(r) ? repair : odd) });
    expect(report).toMatchObject({
      ...{ status: "partial", passed: false },
      findings: [{ pattern: "off_by_one", verdict: "verified" }],
    });
    expect(report.reasons.join()).toContain("A finding about cart.py could not be read");
  });

  const spoil = (from, to) => {
    const bad = { ...DROPPED_CHECK, title: "@" };
    return { text: JSON.stringify(reply(bad, OFF_BY_ONE)).replace(from, to) };
  };
  test.each([
    ["a string that ends in a backslash", spoil("@", "C:\\")],
    ["a bracket that opens", spoil('"@"', '["a"')],
    ["a bracket that closes", spoil('"@"', '"a"}]}')],
    ["a missing bracket", spoil(/\]\}$/, "}")],
  ])("a good finding outlives %s, which the repair repeats", async (_, spoilt) => {
    const { report, roles } = await reviewWith({ logic: () => spoilt });
    expect(report).toMatchObject({ status: "partial", passed: false });
    expect(report.findings).toContainEqual(
      expect.objectContaining({ pattern: "off_by_one", verdict: "verified" }),
    );
    expect(roles).toContain("verifier");
  });

  test("a repair of the brackets may not drop the finding that broke them", async () => {
    const logic = (r) => (isRepair(r) ? lensReply(OFF_BY_ONE) : spoil('"@"', '["a"'));
    expect((await reviewWith({ logic })).report.status).toBe("partial");
  });

  test("an unreadable finding stops no other lens, and keeps its file out of the cache", async () => {
    const options = { etraceStore: new PRReviewETraceStore(), effort: "high" };
    const first = await reviewWith({ logic: () => odd }, options);
    expect(first.roles).toContain("security");
    const { report } = await reviewWith({}, options);
    expect(report.files).toMatchObject([{ coverage: "reviewed" }]);
    expect((await reviewWith({}, options)).report.files).toMatchObject([{ coverage: "reused" }]);
  });

  test("a repair that mends it completes the review", async () => {
    const mended = lensReply(OFF_BY_ONE, DROPPED_CHECK);
    const { report } = await reviewWith({ logic: (r) => (isRepair(r) ? mended : odd) });
    expect([report.status, report.findings.length]).toEqual(["success", 2]);
  });

  test("an unreadable verdict costs no other", async () => {
    const { report } = await reviewWith({
      logic: () => lensReply(OFF_BY_ONE, DROPPED_CHECK),
      verifier: verdicts({ accepted: "yes" }, { accepted: "perhaps" }),
    });
    expect(report.status).toBe("verifier_failed");
    expect(report.findings.map(({ verdict }) => verdict).sort()).toEqual([
      "unverified",
      "verified",
    ]);
  });

  test.each([
    ["high", "warning", "high"],
    ["high", "Medium", "medium"],
    ["medium", "major", "high"],
  ])("a %s finding that the verifier calls %s is %s", async (claimed, severity, expected) => {
    const { report } = await reviewWith({
      logic: () => lensReply({ ...OFF_BY_ONE, severity: claimed }),
      verifier: verdicts({ accepted: true, severity }),
    });
    expect(report.findings).toMatchObject([{ severity: expected }]);
  });
});
