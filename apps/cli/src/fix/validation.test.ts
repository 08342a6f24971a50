import { expect, test } from "vitest";
import { createFixScene, simplePlot } from "./scene.fixture.ts";

const ON_THE_EDIT = { path: "a.py", line: 2, evidence: "y = 2" };

test("a defect that the re-review finds again is not resolved, whatever the confirmer says", async () => {
  const verdict = { index: 1, accepted: true, reason: "So.", severity: null, introduced: false };
  await using scene = await createFixScene({
    ...simplePlot("a.py"),
    faults: () => [ON_THE_EDIT],
    verifier: () => ({ json: { verdicts: [verdict], needsRetry: false, feedback: "" } }),
  });
  await scene.review();
  const { report } = await scene.fix();
  expect(report).toMatchObject({
    patch: "",
    findings: [{ outcome: "reverted", reason: expect.stringContaining("found it again") }],
  });
});

test("a new defect reverts a fix, even below the team's minSeverity", async () => {
  const plot = simplePlot("a.py");
  await using scene = await createFixScene({
    ...plot,
    base: { ...plot.base, "revtrace.yaml": "minSeverity: high\n" },
    faults: () => [{ ...ON_THE_EDIT, severity: "medium" }],
  });
  await scene.review();
  expect((await scene.fix()).byPath["a.py"].reason).toContain("brings a new medium finding");
});

test("a key that ends just above the edit is not shown in the hunk's heading", async () => {
  const body = [..."abcd"].map((first) => first + "R7mQ2xLk9VbN4tYc8WzH1".repeat(3));
  const edge = (word) => `-----${word} RSA PRIVATE KEY-----`;
  const source = (y) =>
    [`k = """${edge("BEGIN")}`, ...body, `${edge("END")}"""`, `y = ${y}\n`].join("\n");
  await using scene = await createFixScene({
    base: { "a.py": source(0) },
    change: { "a.py": source(1) },
    claims: [{ path: "a.py", line: 7, evidence: "y = 1", suggestion: "y = 2" }],
  });
  await scene.review();
  expect((await scene.fix()).exitCode).toBe(0);
  expect(JSON.stringify(scene.server.requests)).not.toContain(body[0].slice(1));
});
