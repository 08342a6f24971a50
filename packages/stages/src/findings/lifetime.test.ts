import { carryFindings, Dismissal } from "@revtrace/core";
import { acceptAll, claim, compareAll, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { startPushes } from "../testing/pushes.ts";

const LINE = "  return db.query(sqlFor(id), { user: 'guest' });";
const handler = (...lines) => ({ "get.js": ["function get(id) {", ...lines, "}", ""].join("\n") });
const at = { path: "get.js", line: 2, evidence: LINE, category: "security" };
const INJECTION = claim({ ...at, title: "SQL injection", pattern: "sql_injection" });
const NO_OWNER = claim({ ...at, title: "No owner check", pattern: "missing_authorization" });
const saying = (same, ...claims) => ({
  logic: () => lensReply(...claims),
  comparer: (request) => compareAll(request, same),
});

async function afterFirstPush(edits = handler(LINE), found = INJECTION) {
  const push = await startPushes();
  const { report } = await push({ base: {}, edits, script: saying(null, found) });
  const earlier = carryFindings([], report);
  const dismissals = [Dismissal.parse({ ...report.findings[0], reason: "It is escaped." })];
  const next = (options) =>
    push({ base: {}, edits: handler(LINE, "  // A note."), earlier, ...options });
  return { next, earlier, dismissals };
}

describe("an open finding keeps its rating", () => {
  const playDown = (request) => {
    const { json } = acceptAll(request);
    const lower = { severity: "low", introduced: false };
    return { json: { verdicts: json.verdicts.map((one) => ({ ...one, ...lower })) } };
  };
  test.each([
    ["a lens", saying(null, { ...INJECTION, severity: "medium" })],
    ["the verifier", { verifier: playDown }],
  ])("when %s rates it lower, and the next run is free", async (_, script) => {
    const { next } = await afterFirstPush();
    expect((await next({ script })).report).toMatchObject({
      passed: false,
      findings: [{ severity: "high", origin: "introduced" }],
    });
    expect((await next({ script })).report).toMatchObject({ passed: false, usage: { calls: 0 } });
  });
});

describe("a formatter", () => {
  const WRAPPED = ["  return db.query(", "    sqlFor(id),", '    { user: "guest" },', "  );"];
  test.each([
    ["changes its quotes", [LINE.replaceAll("'", '"')], 2],
    ["drops its spaces and semicolon", ["\treturn db.query(sqlFor(id),{user:'guest'})"], 2],
    ["wraps it", WRAPPED, 4],
    ["puts it in brackets", ["  return (", LINE.replace(/return |;/g, ""), "  );"], 3],
  ])("that %s leaves a finding open", async (_, lines, endLine) => {
    const { next } = await afterFirstPush();
    expect((await next({ edits: handler(...lines) })).report).toMatchObject({
      findings: [{ line: 2, endLine }],
      earlier: [{ outcome: "open" }],
    });
  });

  test.each([
    ["a.js", "rate = total*.5+1.00", "rate = total * 0.5 + 1.0;", "open"],
    ["a.js", "rate = total * 0.5;", "rate = total * 0.05;", "gone"],
    ["a.ts", "type Role = 'admin' | 'guest'", 'type Role =\n  | "admin"\n  | "guest";', "open"],
    ["a.ts", "ok = isAdmin | isOwner;", "ok = isAdmin || isOwner;", "gone"],
    ["a.js", "pay(from, to); // Twice?", "pay(\n  // Twice?\n  from,\n  to,\n);", "open"],
    ["a.js", 'get("a // b", 1);', 'get("a // b", 2);', "gone"],
    ["a.py", "name = u'guest' + suffix", 'name = "guest" + suffix', "open"],
    ["a.py", "pay(source, to)  # noqa", "pay(  # noqa\n    source, to\n)", "open"],
    ["a.py", "pay(source, to)  # Twice?", "pay(source, to)", "open"],
    ["a.py", "pages = total // size", "pages = total // limit", "gone"],
  ])("in %s: from %j to %j, a finding is %s", async (path, before, after, outcome) => {
    const found = { ...INJECTION, path, line: 1, evidence: before };
    const { next } = await afterFirstPush({ [path]: `${before}\n` }, found);
    const { report } = await next({ edits: { [path]: `${after}\n` } });
    expect(report.earlier).toMatchObject([{ outcome }]);
  });

  test("that joins its line to others leaves it open", async () => {
    const found = { ...INJECTION, line: 4, evidence: WRAPPED[2] };
    const { next } = await afterFirstPush(handler(...WRAPPED), found);
    expect((await next({})).report.findings).toMatchObject([{ line: 2 }]);
  });

  test("is not taken for the author, who has changed the code", async () => {
    const found = { ...INJECTION, evidence: "  if (user.active) grant();" };
    const { next } = await afterFirstPush(handler(found.evidence), found);
    const edits = handler("  if (user.active) grant(READ_ONLY);");
    expect((await next({ edits })).report.earlier).toMatchObject([{ outcome: "gone" }]);
  });
});

test("a finding on a short line follows its new file through a rename", async () => {
  const found = { ...INJECTION, evidence: "  return true;" };
  const { next } = await afterFirstPush(handler(found.evidence), found);
  const edits = { "read.js": handler(found.evidence)["get.js"] };
  expect((await next({ edits })).report.findings).toMatchObject([{ path: "read.js" }]);
});

test("a mended finding doesn't go on to its twin in a file that no model reads", async () => {
  const vendored = { "vendor/api.js": `${LINE}\n` };
  const { next } = await afterFirstPush();
  const { report } = await next({ edits: { ...handler("  return null;"), ...vendored } });
  expect(report.files).toContainEqual(expect.objectContaining({ coverage: "analyzed" }));
  expect(report).toMatchObject({ passed: true, earlier: [{ outcome: "gone" }] });
});

test("a finding comes back with its code, and is not called gone twice", async () => {
  const { next, earlier } = await afterFirstPush();
  const stashed = { edits: handler("  return null;") };
  const dormant = carryFindings(earlier, (await next(stashed)).report);
  expect((await next({ ...stashed, earlier: dormant })).report.earlier).toBeUndefined();
  expect((await next({ earlier: dormant })).report.passed).toBe(false);
});

test("a retry's graver claim is judged, though it overlaps an accepted one of its pattern", async () => {
  const push = await startPushes();
  const low = { ...INJECTION, severity: "low" };
  const grave = { ...low, title: "Theft", severity: "critical", evidence: `${LINE}\n  pay(id);` };
  const rounds = [grave, low];
  const script = {
    logic: () => lensReply(rounds.pop()),
    verifier: (request) => acceptAll(request, { needsRetry: rounds.length > 0 }),
  };
  const { report } = await push({ base: {}, edits: handler(LINE, "  pay(id);"), script });
  expect(report.findings).toMatchObject([
    { title: "Theft", severity: "critical", explanation: expect.stringContaining(low.title) },
  ]);
});

describe("a finding in other words on a dismissed line", () => {
  const retitled = { ...INJECTION, title: "Unescaped id" };
  test.each([
    [NO_OWNER, true, true],
    [NO_OWNER, false, false],
    [NO_OWNER, null, false],
    [retitled, false, false],
    [retitled, null, true],
  ])("(%#) is the verifier's to tell from it, once", async (found, same, passed) => {
    const { next, dismissals } = await afterFirstPush();
    const first = await next({ dismissals, script: saying(same, found) });
    expect([first.report.passed, first.roles.includes("comparer")]).toEqual([passed, true]);
    const again = await next({ dismissals });
    expect([again.report.passed, again.roles]).toEqual([passed, []]);
  });

  test("counts while the verifier can't be asked", async () => {
    const { next, dismissals } = await afterFirstPush();
    const script = { ...saying(true, retitled), comparer: () => ({ status: 400 }) };
    const { report } = await next({ dismissals, script });
    expect(report).toMatchObject({ passed: false, warnings: [expect.stringMatching(/as new/)] });
    expect((await next({ dismissals, script: saying(true) })).report.passed).toBe(true);
  });
});

test.each([false, null])(
  "an open finding outlives the dismissal of one that joined it, when `same` is %s",
  async (same) => {
    const { next, earlier } = await afterFirstPush();
    const { report } = await next({ script: saying(same, NO_OWNER) });
    expect(JSON.stringify(report.findings)).toContain("SQL injection");
    const dismissals = [Dismissal.parse(report.findings[0])];
    const after = await next({ earlier: carryFindings(earlier, report), dismissals });
    expect(after.report.findings).toMatchObject([{ title: "SQL injection" }]);
  },
);

describe("a finding with the pattern and the line of an open one, in other words", () => {
  const other = { ...INJECTION, title: "Unescaped user" };
  test.each([
    [false, 2],
    [true, 1],
    [null, 1],
  ])("when `same` is %s leaves %i, and the next run is free", async (same, count) => {
    const { next, earlier } = await afterFirstPush();
    const { report } = await next({ script: saying(same, other) });
    expect(new Set(report.findings.map(({ id }) => id)).size).toBe(count);
    const again = await next({ earlier: carryFindings(earlier, report) });
    expect([again.report.findings.length, again.roles]).toEqual([count, []]);
  });

  test("is cleared alone", async () => {
    const { next, earlier } = await afterFirstPush();
    const both = carryFindings(earlier, (await next({ script: saying(false, other) })).report);
    const verifier = (request) => {
      const titles = [...JSON.stringify(request).matchAll(/Claim \(.*?\): (\w+)/g)];
      const { json } = acceptAll(request);
      const verdicts = json.verdicts.map((one, at) => ({
        ...one,
        accepted: titles[at][1] === "SQL",
      }));
      return { json: { ...json, verdicts } };
    };
    const { report } = await next({
      edits: handler(LINE, "  // Two."),
      earlier: both,
      script: { verifier },
    });
    expect(report.findings).toMatchObject([{ title: INJECTION.title }]);
    expect(report.earlier.map(({ outcome }) => outcome).sort()).toEqual(["cleared", "open"]);
  });
});

test("a tool that runs again has the last word on its own finding", async () => {
  const push = await startPushes();
  const diagnostic = { ...INJECTION, endLine: 2, side: "new" };
  const saysOf = (...diagnostics) => [
    { name: "taint", analyze: async () => ({ diagnostics, notes: [] }) },
  ];
  const change = { base: {}, edits: handler(LINE), model: "none" };
  const earlier = (await push({ ...change, analyzers: saysOf(diagnostic) })).report.findings;
  const outcomeWith = async (analyzers) =>
    (await push({ ...change, earlier, analyzers })).report.earlier[0].outcome;
  const broken = [{ name: "taint", analyze: () => Promise.reject(new Error("No grammar.")) }];
  expect(await outcomeWith(saysOf(diagnostic))).toBe("open");
  expect(await outcomeWith([])).toBe("open");
  expect(await outcomeWith(broken)).toBe("open");
  expect(await outcomeWith(saysOf())).toBe("cleared");
});
