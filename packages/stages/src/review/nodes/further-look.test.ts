import { acceptAll, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { DROPPED_CHECK, OFF_BY_ONE, reviewWith } from "../../testing/harness.ts";

const isSecondRound = ({ text }) => text.includes("Look for the other defects");

test("a high effort's second round is shown the confirmed findings, and adds to them", async () => {
  const first = { ...OFF_BY_ONE, title: "The last item is lost" };
  const logic = (request) => lensReply(first, ...(isSecondRound(request) ? [DROPPED_CHECK] : []));
  const { report, server } = await reviewWith({ logic }, { effort: "high" });
  const second = server.requests.filter(isSecondRound);
  expect(second).toHaveLength(2);
  expect(second[0].text).toMatch(/Confirmed.*The last item is lost/s);
  expect(report.findings.map(({ pattern }) => pattern).sort()).toEqual([
    "dropped_check",
    "off_by_one",
  ]);
});

test("a clean first round gets its second too, and no third", async () => {
  const { roles } = await reviewWith({}, { effort: "high" });
  expect(roles.toSorted()).toEqual(["logic", "logic", "security", "security"]);
});

test("a retry does not take the second round's place", async () => {
  const verifier = (request) => acceptAll(request, { needsRetry: true, feedback: "Look again." });
  const { roles, report } = await reviewWith(
    { logic: () => lensReply(OFF_BY_ONE), verifier },
    { effort: "high" },
  );
  expect(roles.filter((role) => role === "logic")).toHaveLength(3);
  expect(report.status).toBe("success");
});

test("a second round that fails keeps the first's findings, and the run does not pass", async () => {
  const logic = (request) => (isSecondRound(request) ? { status: 500 } : lensReply(OFF_BY_ONE));
  const { report } = await reviewWith({ logic }, { effort: "high" });
  expect(report).toMatchObject({ passed: false, findings: [{ verdict: "verified" }] });
});
