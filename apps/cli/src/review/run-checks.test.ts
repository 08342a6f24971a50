import { expect, test } from "vitest";
import { createScene, OWN_CHECK, withReport } from "../testing/scene.ts";

test("the config's checks run only with --run-checks, and never the change's own", async () => {
  await using scene = await createScene({}, OWN_CHECK);
  scene.repository.write({ "revtrace.yaml": "checks: []\n" });
  const env = { REVTRACE_RUN_CHECKS: "1" };
  const plain = withReport(await scene.run([...scene.modelFlags(), "--format", "json"], { env }));
  expect([plain.report.findings, plain.stderr.includes("--run-checks")]).toEqual([[], false]);

  const { report, stderr } = await scene.review("--run-checks");
  expect(report.findings).toMatchObject([{ path: "cart.py", line: 2, source: "house_style" }]);
  expect(stderr).toContain("warning: --run-checks runs the repository's code");
});

test("a check that outlasts checkTimeout makes the review partial", async () => {
  const config = `checkTimeout: 0.3
checks:
  - {name: slow, format: rdjson, command: sleep 50}
`;
  await using scene = await createScene({}, { "revtrace.yaml": config });
  const { report, exitCode } = await scene.review("--run-checks");
  expect([exitCode, report.status]).toEqual([3, "partial"]);
  expect(report.reasons.join()).toContain("slow did not finish");
});

test("--run-checks needs a repository", async () => {
  await using scene = await createScene();
  const input = scene.repository.git("diff");
  const { exitCode, stderr } = await scene.run(["--diff", "-", "--run-checks"], { input });
  expect(exitCode).toBe(2);
  expect(stderr).toContain("needs a repository");
});
