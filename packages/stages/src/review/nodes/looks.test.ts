import { FakeListChatModel } from "@langchain/core/utils/testing";
import { carryFindings } from "@revtrace/core";
import { acceptAll, claim, diffOf, lensReply, roleOf } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { DROPPED_CHECK, OFF_BY_ONE, reviewWith } from "../../testing/harness.ts";
import { startPushes } from "../../testing/pushes.ts";

const isFurtherLook = ({ text }) => text.includes("that the reviews before you missed");
const titled = (title) => ({ ...OFF_BY_ONE, title, pattern: title });

describe("a further look", () => {
  test("follows a look that found much, is shown what it found, and adds to it", async () => {
    const logic = (request) =>
      isFurtherLook(request) ? lensReply(DROPPED_CHECK) : lensReply(...["a", "b", "c"].map(titled));
    const comparer = () => ({ json: { verdicts: [{ index: 1, reason: "r", same: false }] } });
    const { report, roles, server } = await reviewWith({ logic, comparer });
    expect(roles.slice(0, 4)).toEqual(["logic", "logic", "logic", "verifier"]);
    expect(server.requests[1].text).toMatch(/Already reported.*line 3: a\n.*line 3: b\n/s);
    expect(report.findings.map(({ pattern }) => pattern).sort()).toEqual([
      "a",
      "b",
      "c",
      "dropped_check",
    ]);
  });

  test.each([
    ["one claim", [titled("a")]],
    ["slight ones", ["a", "b", "c"].map((name) => ({ ...titled(name), severity: "low" }))],
  ])("is not spent on a unit with %s", async (_, claims) => {
    const { roles } = await reviewWith({ logic: () => lensReply(...claims) });
    expect(roles.slice(0, 2)).toEqual(["logic", "verifier"]);
  });

  test("that only repeats is the last, and no claim is judged twice", async () => {
    const { roles, server } = await reviewWith({
      logic: () => lensReply(...["a", "b", "c"].map(titled)),
    });
    expect(roles.slice(0, 3)).toEqual(["logic", "logic", "verifier"]);
    expect(server.requests[2].text.match(/^Candidate \d+:$/gm)).toHaveLength(3);
  });

  test("is the security lens's, where that one is due", async () => {
    const logic = () => lensReply(...["a", "b", "c"].map(titled));
    const { roles } = await reviewWith({ logic }, { rules: { sensitive: ["cart.py"] } });
    expect(roles.slice(0, 3)).toEqual(["logic", "security", "verifier"]);
  });

  test.each([
    ["low", 1],
    ["medium", 3],
    ["high", 4],
  ] as const)("is bounded at %s effort, however much each finds", async (effort, looks) => {
    const lens = ({ index }) => lensReply(...["a", "b", "c"].map((name) => titled(name + index)));
    const { roles, report } = await reviewWith({ logic: lens, combined: lens }, { effort });
    expect(roles.filter((role) => ["logic", "combined"].includes(role))).toHaveLength(looks);
    expect(report.status).toBe("success");
  });

  test("leaves the end of the budget to the verifier, and the review is partial", async () => {
    const logic = () => lensReply(OFF_BY_ONE, DROPPED_CHECK);
    const { roles, report } = await reviewWith({ logic }, { maxTokens: 3500 });
    expect(roles).toEqual(["logic", "verifier"]);
    expect(report).toMatchObject({
      status: "partial",
      files: [{ coverage: "reviewed" }],
      findings: [{ verdict: "verified" }, { verdict: "verified" }],
    });
  });

  test("follows a clean first look at high effort", async () => {
    const { roles } = await reviewWith({}, { effort: "high" });
    expect(roles).toEqual(["logic", "security", "logic"]);
  });

  test("is not replaced by a retry", async () => {
    const verifier = (request) => acceptAll(request, { needsRetry: true, feedback: "Again." });
    const { roles } = await reviewWith(
      { logic: () => lensReply(OFF_BY_ONE), verifier },
      { effort: "high" },
    );
    expect(roles).toEqual(["logic", "security", "logic", "verifier", "logic"]);
  });

  test("that fails keeps the first's findings, and the run does not pass", async () => {
    const logic = (request) => (isFurtherLook(request) ? { status: 500 } : lensReply(OFF_BY_ONE));
    const { report } = await reviewWith({ logic }, { effort: "high", failOn: "never" });
    expect(report).toMatchObject({ passed: false, findings: [{ verdict: "verified" }] });
  });
});

describe("the security lens", () => {
  const adding = (path, line) => ({ diff: diffOf({}, { [path]: `${line}\n` }) });

  test.each([
    ["a query", adding("a.js", "db.query(text)")],
    ["a request's input", adding("a.go", "name := r.FormValue(key)")],
    ["a process", adding("a.py", "subprocess.run(words)")],
    [
      "a deleted check",
      { diff: diffOf({ "a.rb": "authorize! :edit\nsave\n" }, { "a.rb": "save\n" }) },
    ],
    ["a name in camel case", adding("A.java", "return hasPermission(user);")],
    ["a file's name", adding("src/auth/a.ts", "return true;")],
    ["a workflow", adding(".github/workflows/a.yml", "on: push")],
    ["a sensitive path", { rules: { sensitive: ["cart.py"] } }],
  ])("reads %s", async (_, options) => {
    expect((await reviewWith({}, options)).roles).toEqual(["logic", "security"]);
  });

  test.each([
    ["words that only resemble those", adding("a.js", "executor.evaluate(author)")],
    ["a licence's comment", adding("a.c", " * Permission is hereby granted")],
    ["a test", adding("a.test.js", "expect(node.innerHTML).toBe(text)")],
  ])("does not read %s", async (_, options) => {
    expect((await reviewWith({}, options)).roles).toEqual(["logic"]);
  });

  test("follows a security claim, and is shown it", async () => {
    const logic = () => lensReply({ ...titled("Totals leak"), category: "security" });
    const { roles, server } = await reviewWith({ logic });
    expect(roles).toEqual(["logic", "security", "verifier"]);
    expect(server.requests[1].text).toMatch(/Already reported.*Totals leak/s);
  });
});

describe("a lens of advice", () => {
  const advice = claim({
    ...OFF_BY_ONE,
    title: "Copies the list",
    category: "performance",
    pattern: "copy",
  });
  const rateCritical = (request) => ({
    json: {
      verdicts: acceptAll(request).json.verdicts.map((one) => ({ ...one, severity: "critical" })),
    },
  });
  const script = { extra: () => lensReply(advice), verifier: rateCritical };

  test.each(["performance", { name: "performance", paths: ["*.py"] }] as const)(
    "is turned on by %j, and never fails the review",
    async (lens) => {
      const { report, server } = await reviewWith(script, {
        failOn: "low",
        rules: { lenses: [lens] },
      });
      expect(report).toMatchObject({
        passed: true,
        headline: expect.stringMatching(
          /^Nothing to report, apart from 1 piece of advice. It passes/,
        ),
        findings: [{ source: "performance", severity: "low", verdict: "verified", advice: true }],
      });
      const toVerifier = server.requests.find((request) => roleOf(request) === "verifier");
      expect(toVerifier.text).toMatch(/accept candidate 1 if.*Avoidable cost/s);
    },
  );

  test("does not ease the gate for a defect on the same line", async () => {
    const logic = () => lensReply({ ...advice, severity: "low", title: "A defect" });
    const options = { failOn: "low" as const, rules: { lenses: ["performance" as const] } };
    expect((await reviewWith({ logic, extra: script.extra }, options)).report.passed).toBe(false);
  });

  test("does not take the place of an open defect", async () => {
    const push = await startPushes();
    const found = { ...advice, path: "a.py", line: 1, evidence: "x = list(y)", severity: "low" };
    const logic = () => lensReply(found);
    const options = {
      base: {},
      failOn: "low" as const,
      rules: { lenses: ["performance" as const] },
    };
    const { report } = await push({
      ...options,
      edits: { "a.py": "x = list(y)\n" },
      script: { logic },
    });
    const next = await push({
      ...options,
      edits: { "a.py": "x = list(y)\nz = 1\n" },
      earlier: carryFindings([], report),
      script: { extra: logic },
    });
    expect(next.report).toMatchObject({ passed: false, findings: [{ source: "logic" }] });
  });

  test("gives way to a team's own lens of its name, which can fail the review", async () => {
    const lenses = [{ name: "performance", instructions: "No copies." }];
    expect((await reviewWith(script, { rules: { lenses } })).report.passed).toBe(false);
  });
});

test("of many long lookups, the verifier gets those that the claims speak of", async () => {
  const push = await startPushes();
  const paths = ["a.py", "b.py"];
  const long = (path) =>
    Array.from({ length: 200 }, (_, at) => `${path[0]}_rate = look_up(${at}, "far")\n`).join("");
  const found = claim({
    path: "x.py",
    line: 1,
    evidence: "x = 1",
    explanation: "It ignores b_rate.",
  });
  const logic = ({ messages }) =>
    messages.some(({ role }) => role === "tool")
      ? lensReply(found)
      : { toolCalls: paths.map((path) => ({ name: "read_file", args: { path, end_line: 130 } })) };
  const { requests } = await push({
    base: Object.fromEntries(paths.map((path) => [path, long(path)])),
    edits: { "x.py": "x = 1\n" },
    script: { logic },
  });
  const { text } = requests.find((request) => roleOf(request) === "verifier");
  expect(text).toContain("|b_rate =");
  expect(text).not.toContain("|a_rate =");
});

test.each([
  ["by default", {}, true],
  ["at high effort", { effort: "high" as const }, false],
  ["with no repository", { workspace: undefined }, false],
  [
    "where the verifier's model has no tools",
    { stageModels: { verify: { model: new FakeListChatModel({ responses: [] }) } } },
    false,
  ],
])("whether a lens is told to leave lookups to the verifier %s", async (_, options, isTold) => {
  const push = await startPushes();
  const { requests } = await push({ base: {}, edits: { "x.py": "x = 1\n" }, ...options });
  expect(requests[0].text.includes("the verifier will look that code up")).toBe(isTold);
});
