import { acceptAll, claim, diffOf, lensReply, roleOf } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { defaultDriver } from "../../runtime/calling/default-driver.ts";
import { countTokens } from "../../shared/tokens.ts";
import { DROPPED_CHECK, modelAt, OFF_BY_ONE, reviewWith } from "../../testing/harness.ts";

const verdict = (index, fields = {}) => ({
  index,
  accepted: true,
  reason: "r",
  severity: "high",
  ...fields,
});
const verdicts = (...list) => ({ json: { verdicts: list, needsRetry: false, feedback: "" } });
const bothDefects = () => lensReply(OFF_BY_ONE, DROPPED_CHECK);
const isRetry = ({ text }) => text.includes("asks you to look again");

describe("more claims than a small window holds", () => {
  const lines = Array.from({ length: 24 }, (_, at) => `charge(order_${at})`);
  const explanation = "An order is charged twice when the customer presses the button. ".repeat(8);
  const claims = lines.map((evidence, at) =>
    claim({ path: "pay.py", line: at + 1, evidence, title: `Bug ${at + 1}.`, explanation }),
  );
  const review = (verifier) =>
    reviewWith(
      { combined: () => lensReply(...claims), verifier },
      {
        diff: diffOf({}, { "pay.py": `${lines.join("\n")}\n` }),
        effort: "low",
        driver: {
          ...defaultDriver(modelAt({ baseUrl: () => "" })),
          contextWindow: 4096,
          maxOutputTokens: 1024,
        },
      },
    );

  test("are judged in calls that fit, and each verdict reaches its own claim", async () => {
    const { report, server } = await review(({ text }) => {
      const numbers = [...text.matchAll(/Bug (\d+)\./g)].map(([, number]) => number);
      const judge = (number, at) =>
        verdict(at + 1, { accepted: number !== "20", sameAs: number === "24" ? at : null });
      return verdicts(...numbers.map(judge));
    });
    const calls = server.requests.filter((request) => roleOf(request) === "verifier");
    for (const { text } of calls) expect(countTokens(text)).toBeLessThan(4096 - 1024);
    expect(report).toMatchObject({ status: "success", discarded: { rejected: 1 } });
    expect(report.findings.map(({ line }) => line).slice(-4)).toEqual([19, 21, 22, 23]);
    expect(report.findings.at(-1).otherPlaces).toMatchObject([{ line: 24 }]);
  });

  test("keep their verdicts when a later call fails, and the rest have none", async () => {
    const { report } = await review(({ text }) =>
      text.includes("Bug 24.") ? { status: 400 } : undefined,
    );
    expect(report.status).toBe("verifier_failed");
    expect(report.findings).toHaveLength(24);
    expect([report.findings[0].verdict, report.findings[23].verdict]).toEqual([
      "verified",
      "unverified",
    ]);
  });
});

describe("the verifier", () => {
  test("rejects a candidate, and changes another's severity", async () => {
    const verifier = () =>
      verdicts(verdict(2, { severity: "low" }), verdict(1, { accepted: false }));
    const { report } = await reviewWith({ logic: bothDefects, verifier });
    expect(report.findings).toMatchObject([
      { pattern: "dropped_check", side: "old", line: 3, severity: "low" },
    ]);
    expect(report).toMatchObject({ status: "success", discarded: { rejected: 1 } });
  });

  test("is asked once more for a verdict that it left out", async () => {
    const verifier = (request) =>
      request.messages.length === 1 ? verdicts(verdict(1)) : undefined;
    const { report, roles } = await reviewWith({ logic: bothDefects, verifier });
    expect(roles.filter((role) => role === "verifier")).toHaveLength(2);
    expect(report.status).toBe("success");
  });

  test.each([
    ["leaves one out", [verdict(1)], ["verified", "unverified"]],
    [
      "counts from 0",
      [verdict(0, { accepted: false }), verdict(1, { accepted: false })],
      ["unverified", "unverified"],
    ],
    [
      "contradicts itself",
      [verdict(1), verdict(2), verdict(2, { accepted: false })],
      ["verified", "unverified"],
    ],
  ])("fails the review when it %s", async (_, list, expected) => {
    const { report } = await reviewWith({ logic: bothDefects, verifier: () => verdicts(...list) });
    expect(report.status).toBe("verifier_failed");
    expect(report.findings.map((finding) => finding.verdict)).toEqual(expected);
  });

  test("keeps its first verdicts when the repair fails", async () => {
    const verifier = ({ messages }) =>
      messages.length === 1 ? verdicts(verdict(1)) : { status: 500 };
    const { report } = await reviewWith({ logic: bothDefects, verifier });
    expect(report.findings.map((finding) => finding.verdict)).toEqual(["verified", "unverified"]);
  });

  test("is skipped when the lenses fail", async () => {
    const down = () => ({ status: 500 });
    const { report, roles } = await reviewWith({ logic: down });
    expect(roles).not.toContain("verifier");
    expect(report.status).toBe("reviewer_failed");
  });

  test("still judges what one lens found when the other fails", async () => {
    const { report } = await reviewWith(
      { logic: bothDefects, security: () => ({ status: 500 }) },
      { effort: "high" },
    );
    expect(report).toMatchObject({ status: "reviewer_failed", files: [{ coverage: "failed" }] });
    expect(report.findings).toHaveLength(2);
  });
});

describe("a serious claim with a false quote", () => {
  const misquoted = (line) => () =>
    lensReply(claim({ path: "cart.py", line, evidence: "total = wrong" }));

  test("is placed by the verifier", async () => {
    const verifier = () => verdicts(verdict(1, { evidence: "return sum(items[:n - 1])" }));
    const { report } = await reviewWith({ logic: misquoted(90), verifier });
    expect(report).toMatchObject({
      status: "success",
      findings: [{ line: 3, verdict: "verified" }],
    });
  });

  test("or rejected by it", async () => {
    const verifier = () => verdicts(verdict(1, { accepted: false }));
    const { report } = await reviewWith({ logic: misquoted(90), verifier });
    expect(report).toMatchObject({ status: "success", findings: [], discarded: { rejected: 1 } });
  });

  test("and stays unverified if it is accepted but has no place in the diff", async () => {
    const { report } = await reviewWith({ logic: misquoted(90) });
    expect(report).toMatchObject({
      status: "verifier_failed",
      findings: [{ verdict: "unverified" }],
    });
  });
});

describe("a retry", () => {
  const alwaysAgain = (request) =>
    acceptAll(request, { needsRetry: true, feedback: "See the check." });

  test("carries the feedback, and keeps what was accepted", async () => {
    const logic = (request) => lensReply(isRetry(request) ? DROPPED_CHECK : OFF_BY_ONE);
    const { report, server } = await reviewWith({ logic, verifier: alwaysAgain });
    expect(
      server.requests.filter(isRetry).map(({ text }) => text.includes("See the check.")),
    ).toEqual([true]);
    expect(report.findings.map((finding) => finding.pattern).sort()).toEqual([
      "dropped_check",
      "off_by_one",
    ]);
    expect(report).toMatchObject({
      status: "success",
      warnings: [expect.stringContaining("`maxRetries`")],
    });
  });

  test("that fails keeps what was accepted, and makes the review partial", async () => {
    const logic = (request) => (isRetry(request) ? { status: 500 } : lensReply(OFF_BY_ONE));
    const { report } = await reviewWith({ logic, verifier: alwaysAgain });
    expect(report).toMatchObject({
      status: "partial",
      files: [{ coverage: "reviewed" }],
      findings: [{ verdict: "verified" }],
    });
  });

  test("can't have an accepted finding judged again", async () => {
    const { report, roles } = await reviewWith({
      logic: () => lensReply(OFF_BY_ONE),
      verifier: alwaysAgain,
    });
    expect(roles.filter((role) => role === "verifier")).toHaveLength(1);
    expect(report.findings).toHaveLength(1);
  });

  test.each([
    [0, 1],
    [undefined, 2],
    [3, 4],
    ["unlimited" as const, 11],
  ])("limit of %s gives %i rounds", async (maxRetries, rounds) => {
    const verifier = () => ({
      json: { verdicts: [verdict(1, { accepted: false })], needsRetry: true, feedback: "Again." },
    });
    const { report, roles } = await reviewWith(
      { logic: () => lensReply(OFF_BY_ONE), verifier },
      { maxRetries },
    );
    expect(roles.filter((role) => role === "logic")).toHaveLength(rounds);
    expect(report.status).toBe("success");
  });
});
