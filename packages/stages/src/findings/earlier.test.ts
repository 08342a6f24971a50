import { acceptAll, claim, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { startPushes } from "../testing/pushes.ts";

const BUG = "    return items[len(items)].price";
const last = (...lines) => ({ "cart.py": ["def last(items):", ...lines, ""].join("\n") });
const found = claim({ path: "cart.py", line: 2, evidence: BUG, severity: "critical" });
const rejectAll = ({ text }) => ({
  json: {
    verdicts: [...text.matchAll(/^Candidate (\d+):$/gm)].map(([, index]) => ({
      index: Number(index),
      accepted: false,
      reason: "It is guarded now.",
    })),
  },
});

async function afterFirstPush(first = { base: {}, edits: last(BUG) }, claims = [found]) {
  const push = await startPushes();
  const { report } = await push({ ...first, script: { logic: () => lensReply(...claims) } });
  expect(report.findings).toHaveLength(claims.length);
  const earlier = report.findings;
  const next = (edits, options = {}) => push({ base: first.base, edits, earlier, ...options });
  return { next, earlier, id: earlier[0].id };
}

describe("an earlier finding stays open", () => {
  test("at no cost while its file is unchanged", async () => {
    const { next, id } = await afterFirstPush();
    const { report } = await next(last(BUG));
    expect(report).toMatchObject({
      usage: { calls: 0 },
      earlier: [{ id, outcome: "open", findingId: id }],
    });
  });

  test("when no lens mentions it again: the verifier is shown it, and it fails the gate", async () => {
    const { next, id } = await afterFirstPush();
    const { report, requests } = await next(last("    log(items)", BUG));
    expect(requests.at(-1).text).toMatch(/Candidate 1.*earlier review/s);
    expect(report).toMatchObject({
      passed: false,
      findings: [{ id, line: 3 }],
      earlier: [{ outcome: "open" }],
    });
  });

  test("once, when a lens rewords and recategorises it", async () => {
    const { next, id } = await afterFirstPush();
    const reworded = { ...found, title: "A crash on demand", category: "security", pattern: "dos" };
    const script = { logic: () => lensReply(reworded) };
    const { report } = await next(last("    log(items)", BUG), { script });
    expect(report.findings).toMatchObject([{ category: "security" }]);
    expect(report.earlier).toMatchObject([
      { id, outcome: "open", findingId: report.findings[0].id },
    ]);
  });

  test.each(["correctness", "performance"])(
    "and fails the gate, when a lesser %s finding lands on its line",
    async (category) => {
      const { next, id } = await afterFirstPush();
      const lesser = { ...found, severity: "low", category, pattern: "needless_call" };
      const script = { logic: () => lensReply(lesser) };
      const { report } = await next(last("    log(items)", BUG), { script });
      expect(report.findings[0]).toMatchObject({ id, severity: "critical" });
      expect(report).toMatchObject({ passed: false, earlier: [{ findingId: id }] });
    },
  );

  test("when its code moves to another file", async () => {
    const { next } = await afterFirstPush();
    const { report } = await next({ "shop.py": last(BUG)["cart.py"] });
    expect(report).toMatchObject({
      findings: [{ path: "shop.py" }],
      earlier: [{ outcome: "open" }],
    });
  });

  test.each([
    ["the lenses fail", { script: { logic: () => ({ status: 500 }) } }],
    ["the verifier fails", { script: { verifier: () => ({ status: 500 }) } }],
    ["the verifier omits it", { script: { verifier: (r) => acceptAll(r, { verdicts: [] }) } }],
    ["there is no model", { model: "none" }],
  ])("when %s", async (_, options) => {
    const { next, id } = await afterFirstPush();
    const { report } = await next(last("    log(items)", BUG), options);
    expect(report.passed).toBe(false);
    expect(report).toMatchObject({
      findings: [{ id, verdict: "verified" }],
      earlier: [{ findingId: id }],
    });
  });

  test("with no verdict, if it had none and no verifier gives one", async () => {
    const { next, earlier, id } = await afterFirstPush();
    const unverified = earlier.map((finding) => ({ ...finding, verdict: "unverified" }));
    const { report } = await next(last(BUG), { earlier: unverified, model: "none" });
    expect(report).toMatchObject({
      findings: [{ verdict: "unverified" }],
      earlier: [{ findingId: id }],
    });
  });

  test("when a clean review of the same patch is remembered", async () => {
    const { next } = await afterFirstPush();
    const edits = last("    log(items)", BUG);
    expect((await next(edits, { earlier: [] })).report.findings).toEqual([]);
    expect((await next(edits)).roles).toContain("verifier");
  });

  test("when its file could not be read", async () => {
    const { next } = await afterFirstPush();
    const unread = [
      { path: "cart.py", previousPath: null, additions: 9, deletions: 0, reason: "Too large." },
    ];
    const { report, coverage } = await next({ "b.py": "1\n" }, { unread });
    expect(coverage).toEqual({ "b.py": "reviewed", "cart.py": "failed" });
    expect(report).toMatchObject({
      status: "partial",
      earlier: [{ outcome: "open", findingId: null }],
    });
  });
});

describe("an earlier finding is fixed", () => {
  test("when its code is gone, with no call to the verifier", async () => {
    const { next } = await afterFirstPush();
    const { report, roles } = await next(last("    return items[-1].price"));
    expect(report).toMatchObject({ passed: true, earlier: [{ outcome: "gone" }] });
    expect(roles).not.toContain("verifier");
  });

  test("when the verifier is shown it and says so", async () => {
    const { next } = await afterFirstPush();
    const { report } = await next(last("    items = padded(items)", BUG), {
      script: { verifier: rejectAll },
    });
    expect(report).toMatchObject({
      passed: true,
      findings: [],
      earlier: [{ outcome: "cleared", reason: "It is guarded now." }],
    });
  });

  test("when the change now deletes its line", async () => {
    const base = last(BUG);
    const { next } = await afterFirstPush({ base, edits: last("    log(items)", BUG) });
    expect((await next(last("    return None"))).report.earlier).toMatchObject([
      { outcome: "gone" },
    ]);
  });

  test("when the line whose deletion it faults is restored", async () => {
    const base = last("    check(items)", BUG);
    const dropped = { ...found, evidence: "    check(items)" };
    const { next, earlier } = await afterFirstPush({ base, edits: last(BUG) }, [dropped]);
    const { report } = await next(last("    check(items)", "    log(items)", BUG));
    expect(earlier[0].side).toBe("old");
    expect(report.earlier).toMatchObject([{ outcome: "gone" }]);
  });

  test("though its twin is not", async () => {
    const edits = last(BUG, "def first(items):", BUG);
    const { next, earlier } = await afterFirstPush({ base: {}, edits }, [
      found,
      { ...found, line: 4 },
    ]);
    const { report } = await next(last("    return None", "def first(items):", BUG));
    const outcomes = earlier.map(({ id }) => report.earlier.find((one) => one.id === id).outcome);
    expect(outcomes).toEqual(["gone", "open"]);
    expect(report.findings).toMatchObject([{ line: 4 }]);
  });
});
