import { expect, test } from "vitest";
import { createReviewer } from "../../index.ts";
import { CART_DIFF, reviewWith } from "../../testing/harness.ts";

const passing = { name: "ruff", outcome: "passed", problem: null, diagnostics: [], failures: "" };
const reviewChecked = (...results) => reviewWith({}, { checks: { run: async () => results } });
const diagnosticAt = (path, line, endLine = line) => ({
  path,
  line,
  endLine,
  side: "new",
  severity: "medium",
  category: "correctness",
  title: `At ${path} ${line}`,
  explanation: "The linter says so.",
  suggestion: "fixed",
  pattern: `rule_${line}`,
});

test("only diagnostics on changed lines become findings, and the lenses hear of them", async () => {
  const diagnostics = [
    diagnosticAt("cart.py", 2),
    diagnosticAt("cart.py", 3),
    diagnosticAt("b.py", 3),
  ];
  const { report, server } = await reviewChecked({ ...passing, outcome: "failed", diagnostics });
  expect(report).toMatchObject({ status: "success", findings: [{ line: 3, source: "ruff" }] });
  expect(server.requests[0].text).toContain("At cart.py 3");
});

test("a diagnostic that spans unchanged lines is narrowed, and loses its suggestion", async () => {
  const { report } = await reviewChecked({
    ...passing,
    diagnostics: [diagnosticAt("cart.py", 1, 3)],
  });
  expect(report.findings).toMatchObject([{ line: 3, endLine: 3, suggestion: null }]);
});

test("failing tests go to the reviewers, with their secrets masked", async () => {
  const token = `ghp_${"aB3x".repeat(9)}`;
  const failures = `test_total failed with ${token}`;
  const { report, server } = await reviewChecked({
    ...passing,
    name: "pytest",
    outcome: "failed",
    failures,
  });
  expect(server.requests[0].text).toContain("test_total failed with [REDACTED");
  expect(report.warnings).toEqual([expect.stringContaining("pytest fails")]);
});

test.each([
  [
    "a check that timed out",
    [{ ...passing, outcome: "incomplete", problem: "It timed out." }],
    "timed out",
  ],
  ["no check to run", [], "found no linter"],
])("%s makes the run partial, though the model still reads it", async (_, results, reason) => {
  const { report } = await reviewChecked(...results);
  expect(report).toMatchObject({ status: "partial", usage: { calls: 1 } });
  expect(report.reasons.join()).toContain(reason);
});

test("a check's earlier finding stays open until that check runs to its end without it", async () => {
  const diagnostics = [diagnosticAt("cart.py", 3)];
  const earlier = (await reviewChecked({ ...passing, diagnostics })).report.findings;
  const outcomeAfter = async (result) => {
    const reviewer = createReviewer({ model: "none", checks: { run: async () => [result] } });
    return (await reviewer.review({ diff: CART_DIFF, earlier })).earlier[0].outcome;
  };
  expect(await outcomeAfter({ ...passing, outcome: "incomplete" })).toBe("open");
  expect(await outcomeAfter({ ...passing, name: "pytest" })).toBe("open");
  expect(await outcomeAfter(passing)).toBe("cleared");
});
