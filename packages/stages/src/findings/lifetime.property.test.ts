import { carryFindings, Dismissal } from "@revtrace/core";
import { claim, lensReply } from "@revtrace/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { startPushes } from "../testing/pushes.ts";

const STATEMENTS = [
  { name: "charge", args: ["'card'", "order.total"] },
  { name: "refund", args: ["'bank'", "order.owner"] },
];
/** Two defects share the first statement. Only its mark tells one from another. */
const DEFECTS = [
  { mark: "BUG0", statement: 0, category: "correctness" },
  { mark: "BUG1", statement: 0, category: "correctness" },
  { mark: "BUG2", statement: 1, category: "performance" },
];
const STYLES = {
  plain: ({ name, args }) => `  ${name}Customer(${args.join(", ")});`,
  quotes: (one) => STYLES.plain(one).replaceAll("'", '"').replace(";", ""),
  wrapped: ({ name, args }) => `  ${name}Customer(\n${args.map((a) => `    ${a},\n`).join("")}  );`,
};

const anyDefect = fc.integer({ min: 0, max: DEFECTS.length - 1 });
const rarely = (arbitrary) => fc.oneof({ weight: 4, arbitrary: fc.constant(null) }, arbitrary);
const step = fc.record({
  style: fc.constantFrom(...Object.keys(STYLES)),
  path: fc.constantFrom("pay.js", "pay.js", "billing.js"),
  padding: fc.nat(2),
  removes: rarely(fc.nat(1)),
  says: fc.tuple(...DEFECTS.map(() => fc.constantFrom("nothing", "same", "lower", "reworded"))),
  verifier: fc.constantFrom("accepts", "accepts", "plays down", "fails"),
  rejects: rarely(anyDefect),
  dismisses: rarely(anyDefect),
  etrace: fc.constantFrom("skeleton", "off"),
});

const marksIn = (text) => [...new Set(text.match(/BUG\d/g))];
const sections = (text, label) => text.split(new RegExp(`^${label} \\d+:$`, "m")).slice(1);

function scriptFor(plan, code, heard) {
  const claims = DEFECTS.flatMap(({ mark, statement, category }, at) => {
    const says = plan.says[at];
    if (says === "nothing" || !code[statement]) return [];
    const wording = says === "reworded" ? `${mark}_again` : mark;
    const severity = says === "lower" ? "low" : "high";
    const words = { title: wording, explanation: `About ${wording}.`, pattern: `p${wording}` };
    return claim({
      path: plan.path,
      line: 2,
      evidence: code[statement],
      category,
      severity,
      ...words,
    });
  });
  const judge = (section, at) => {
    const [mark] = marksIn(section);
    const accepted = mark !== DEFECTS[plan.rejects]?.mark;
    const playsDown = plan.verifier === "plays down";
    if (!accepted) heard.rejected.add(mark);
    else if (!playsDown && section.includes("Claim (high")) heard.confirmed.add(mark);
    return { index: at + 1, reason: "So it is.", accepted, severity: playsDown ? "low" : null };
  };
  const compare = (section, at) => {
    const [a, b] = ["A", "B"].map((side) => marksIn(section.split(`\n${side}: `)[1])[0]);
    return { index: at + 1, reason: "So it is.", same: a === b };
  };
  return {
    logic: () => lensReply(...claims),
    verifier: ({ text }) =>
      plan.verifier === "fails"
        ? { status: 400 }
        : { json: { verdicts: sections(text, "Candidate").map(judge) } },
    comparer: ({ text }) => ({ json: { verdicts: sections(text, "Pair").map(compare) } }),
  };
}

test("over any pushes, a finding leaves only by a verdict, a dismissal or its code's removal", async () => {
  const seen = { blocked: 0, passed: 0 };
  const pushes = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 5 }), async (plans) => {
    const push = await startPushes();
    const [open, everConfirmed, removed] = [new Set(), new Set(), new Set()];
    const dismissals = [];
    let earlier = [];
    for (const plan of plans) {
      removed.add(plan.removes);
      const code = STATEMENTS.map((one, at) => (removed.has(at) ? "" : STYLES[plan.style](one)));
      const text = `${"// Notes.\n".repeat(plan.padding)}function pay(order) {\n${code.join("\n")}\n}\n`;
      const heard = { confirmed: new Set(), rejected: new Set() };
      const script = scriptFor(plan, code, heard);
      const edits = { [plan.path]: text };
      const { report } = await push({
        base: {},
        edits,
        script,
        earlier,
        dismissals,
        etrace: plan.etrace,
      });
      earlier = carryFindings(earlier, report);

      for (const mark of heard.confirmed) for (const set of [open, everConfirmed]) set.add(mark);
      for (const { mark, statement } of DEFECTS) {
        const isDismissed = dismissals.some(({ title }) => title.includes(mark));
        if (heard.rejected.has(mark) || removed.has(statement) || isDismissed) open.delete(mark);
      }
      const blocking = report.findings.filter(({ severity }) => severity === "high");
      const said = marksIn(blocking.map((one) => `${one.title} ${one.explanation}`).join());
      expect(said).toEqual(expect.arrayContaining([...open]));
      if (open.size > 0) expect(report.passed).toBe(false);
      for (const { mark, statement } of DEFECTS) {
        if (removed.has(statement)) expect(said).not.toContain(mark);
      }
      if (everConfirmed.size > 0) seen[report.passed ? "passed" : "blocked"] += 1;

      const mark = DEFECTS[plan.dismisses]?.mark;
      const chosen = blocking.find(({ title }) => title.includes(mark));
      if (chosen) dismissals.push(Dismissal.parse({ ...chosen, reason: "Intended." }));
    }
  });
  await fc.assert(pushes, { seed: 20261231, numRuns: 25, endOnFailure: true });
  expect(Math.min(seen.blocked, seen.passed)).toBeGreaterThan(0);
}, 120_000);
