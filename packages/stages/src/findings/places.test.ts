import { carryFindings, Dismissal, listPlaces } from "@revtrace/core";
import { claim, lensReply } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { largeFiles } from "../testing/harness.ts";
import { startPushes } from "../testing/pushes.ts";
import { foldPlaces } from "./fold.ts";
import { toMerged } from "./merge.ts";
import { Verdict } from "./replies.ts";
import { applyVerdicts } from "./verdicts.ts";

const CODE = { "a.py": "charge(order.total)", "b.py": "refund(ticket.price)", "c.py": "pay(fee)" };
const FILES = Object.fromEntries(Object.entries(CODE).map(([path, code]) => [path, `${code}\n`]));
const at = (path) => ({ path, line: 1, evidence: CODE[path] });
const bugIn = (path, fields = {}) => claim({ ...at(path), title: `Cents in ${path}`, ...fields });
const EVERYWHERE = bugIn("b.py", { alsoAt: [at("a.py")], suggestion: "refund(ticket.cents)" });
const toVerdicts = (list) =>
  list.map((one, at) => ({ index: at + 1, reason: "So.", accepted: true, sameAs: null, ...one }));
const saying = (claims, ...verdicts) => ({
  logic: () => lensReply(...claims),
  ...(verdicts.length > 0 && { verifier: () => ({ json: { verdicts: toVerdicts(verdicts) } }) }),
});
const pathsOf = ({ findings }) => findings.map((one) => listPlaces(one).map(({ path }) => path));

async function start(script, edits = FILES) {
  const push = await startPushes();
  const first = await push({ base: {}, edits, script });
  return { ...first, next: (options) => push({ base: {}, edits, ...options }) };
}

describe("a claim's other quotes", () => {
  test("are its places, if they are in the diff, and the suggestion stays with its own", async () => {
    const alsoAt = [at("a.py"), at("a.py"), at("b.py"), { ...at("c.py"), evidence: "made_up()" }];
    const { report } = await start(saying([{ ...EVERYWHERE, alsoAt }]));
    expect(report.findings).toMatchObject([
      { path: "b.py", suggestion: EVERYWHERE.suggestion, otherPlaces: [{ suggestion: null }] },
    ]);
    expect(report.headline).toMatch(/^1 verified defect/);
    expect(JSON.stringify(report.findings)).not.toContain('"cause"');
  });

  test("stand in for its own when that is not", async () => {
    const { report } = await start(saying([{ ...EVERYWHERE, evidence: "made_up()" }]));
    expect(report.findings).toMatchObject([{ path: "a.py", suggestion: null }]);
  });
});

describe("the verifier's `sameAs`", () => {
  const [a, b, c] = Object.keys(CODE);
  const no = (sameAs) => ({ accepted: false, sameAs });
  test.each([
    ["a chain", [{}, { sameAs: 1 }, { sameAs: 2 }], [[a, b, c]]],
    ["a cycle", [{ sameAs: 2 }, { sameAs: 1 }, {}], [[a, b], [c]]],
    ["itself or nothing", [{ sameAs: 1 }, { sameAs: 9 }, { sameAs: -1 }], [[a], [b], [c]]],
    ["a rejected one", [no(null), { sameAs: 1 }, no(1)], [[b]]],
    ["a rejected cycle", [no(2), no(1), no(3)], []],
    ["rejected duplicates", [no(2), no(3), {}], [[a, b, c]]],
    ["a graver duplicate", [{}, {}, { ...no(1), severity: "critical" }], [[c, a], [b]]],
  ])("may name %s", async (_, verdicts, expected) => {
    const { report, roles } = await start(
      saying(
        [a, b, c].map((path) => bugIn(path)),
        ...verdicts,
      ),
    );
    expect([report.status, pathsOf(report)]).toEqual(["success", expected]);
    expect(roles).not.toContain("comparer");
  });

  const theft = { title: "Theft", category: "security", pattern: "theft", severity: "medium" };
  test("makes one place of two wordings on a line, which a dismissal then covers", async () => {
    const script = saying([bugIn(a, theft), bugIn(a)], {}, { sameAs: 1 });
    const { report, next } = await start(script);
    expect(pathsOf(report)).toEqual([[a]]);
    expect(report.findings).toMatchObject([{ title: "Cents in a.py", severity: "high" }]);
    const comparer = () => ({ json: { verdicts: [{ index: 1, reason: "So.", same: true }] } });
    const dismissals = [Dismissal.parse(report.findings[0])];
    expect((await next({ dismissals, script: { comparer } })).report.findings).toEqual([]);
  });

  test("keeps two on a line apart without the comparer, also from the cache", async () => {
    const { report, roles, next } = await start(
      saying([bugIn(a), bugIn(a, { title: "B" })], {}, {}),
    );
    expect([pathsOf(report), roles.includes("comparer")]).toEqual([[[a], [a]], false]);
    const again = await next({});
    expect([again.report.findings, again.roles]).toEqual([report.findings, []]);
  });

  test("keeps the rating of a duplicate that has no place", async () => {
    const lost = bugIn(a, { line: 90, evidence: "made_up()", title: "B", severity: "critical" });
    const { report } = await start(saying([bugIn(a, { severity: "low" }), lost], {}, no(1)));
    expect(report).toMatchObject({
      status: "success",
      findings: [{ line: 1, severity: "critical" }],
    });
  });

  test("joins a new wording to an earlier finding", async () => {
    const { report, next } = await start(saying([bugIn(a)]));
    const script = saying([bugIn(a, theft), bugIn(b)], {}, { sameAs: 3 }, no(1));
    const after = await next({ script, earlier: report.findings, etrace: "off" });
    expect([pathsOf(after.report), after.roles.includes("comparer")]).toEqual([[[b, a]], false]);
    expect(after.report.earlier).toMatchObject([{ outcome: "open" }]);
  });

  test("never eases the gate, whatever it names", () => {
    const severity = fc.constantFrom("high", "low");
    const verdict = fc.record({
      ...{ accepted: fc.boolean(), introduced: fc.boolean(), severity },
      sameAs: fc.option(fc.integer({ min: -1, max: 5 })),
    });
    const blocks = (list) => {
      const candidates = list.map((_, line) => {
        const place = { id: `${line}`, path: a, side: "new", line, endLine: line, excerpt: [] };
        return { claim: bugIn(a), finding: place };
      });
      const verdicts = toVerdicts(list).map((one) => Verdict.parse(one));
      const { findings } = applyVerdicts(candidates, verdicts, { all: [], whole: [], shown: [] });
      return foldPlaces(findings.map(toMerged), {}).some(
        ({ finding }) => finding.severity === "high" && finding.origin === "introduced",
      );
    };
    const property = fc.property(fc.array(verdict, { maxLength: 4 }), (list) => {
      fc.pre(blocks(list.map((one) => ({ ...one, sameAs: null }))));
      expect(blocks(list)).toBe(true);
    });
    fc.assert(property, { seed: 14, numRuns: 300 });
  });
});

describe("each place", () => {
  test.each([
    ["carried", (report) => carryFindings([], report)],
    ["as the report has them", (report) => report.findings],
  ])("stays open when the first is mended, with the findings %s", async (_, toEarlier) => {
    const { report, next } = await start(
      saying([{ ...EVERYWHERE, alsoAt: [at("a.py"), at("c.py")] }]),
    );
    const edits = { ...FILES, "b.py": "refund(ticket.cents)\n" };
    const after = (await next({ edits, earlier: toEarlier(report) })).report;
    expect([after.passed, pathsOf(after)]).toEqual([false, [["a.py", "c.py"]]]);
    const [{ id, otherPlaces }] = after.findings;
    expect(after.earlier).toMatchObject([
      { findingId: id },
      { findingId: id, placeId: otherPlaces[0].id },
      { outcome: "gone" },
    ]);
    const carried = carryFindings(toEarlier(report), after).filter(({ dormant }) => !dormant);
    expect(carried.map(({ path }) => path)).toEqual(["a.py", "c.py"]);
  });

  test("has its own verdict later", async () => {
    const { report, next } = await start(saying([EVERYWHERE]));
    const script = saying([], {}, { accepted: false });
    const after = (await next({ script, earlier: report.findings, etrace: "off" })).report;
    expect([after.passed, pathsOf(after)]).toEqual([false, [["a.py"]]]);
  });

  test("is dismissed, and one that is added later is not", async () => {
    const { report, next } = await start(saying([EVERYWHERE]));
    const dismissals = listPlaces(report.findings[0]).map((place) => Dismissal.parse(place));
    expect((await next({ dismissals })).report.findings).toEqual([]);
    const script = saying([{ ...EVERYWHERE, alsoAt: [at("a.py"), at("c.py")] }]);
    const after = (await next({ dismissals, script, etrace: "off" })).report;
    expect([after.passed, pathsOf(after)]).toEqual([false, [["c.py"]]]);
  });

  test("comes back from the cache, and is reviewed again with any other", async () => {
    const script = saying([EVERYWHERE]);
    const { report, next } = await start(script);
    const again = await next({});
    expect([again.report.findings, again.roles]).toEqual([report.findings, []]);
    const edited = await next({ script, edits: { ...FILES, "a.py": `${FILES["a.py"]}done()\n` } });
    expect(edited.coverage).toEqual({ "a.py": "reviewed", "b.py": "reviewed", "c.py": "reused" });
    expect(pathsOf(edited.report)).toEqual([["b.py", "a.py"]]);
  });
});

describe("one mistake in two units", () => {
  const large = largeFiles("a.py", "b.py");
  const edits = { "a.py": FILES["a.py"] + large["a.py"], "b.py": FILES["b.py"] + large["b.py"] };
  const logic = ({ text }) =>
    lensReply(
      ...["a.py", "b.py"].filter((path) => text.includes(CODE[path])).map((path) => bugIn(path)),
    );
  const comparer = () => ({ json: { verdicts: [{ index: 2, reason: "So.", sameAs: 1 }] } });
  const countComparisons = ({ roles }) => roles.filter((role) => role === "comparer").length;

  test("is one finding, for one call that is not made again", async () => {
    const first = await start({ logic, comparer }, edits);
    expect([pathsOf(first.report), countComparisons(first)]).toEqual([[["a.py", "b.py"]], 1]);
    const again = await first.next({});
    expect([again.report.findings, again.roles]).toEqual([first.report.findings, []]);
  });

  test("is two, with a warning, when that call fails, until the next review makes it", async () => {
    const { report, next } = await start({ logic, comparer: () => ({ status: 400 }) }, edits);
    expect([report.status, pathsOf(report)]).toEqual(["success", [["a.py"], ["b.py"]]]);
    expect(report.warnings).toEqual([expect.stringContaining("listed twice")]);
    const again = await next({ script: { comparer } });
    expect([pathsOf(again.report), again.roles]).toEqual([[["a.py", "b.py"]], ["comparer"]]);
  });
});
