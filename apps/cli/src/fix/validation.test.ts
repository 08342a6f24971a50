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
