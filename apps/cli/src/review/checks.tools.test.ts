import { execSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, withReport } from "../testing/scene.ts";

const EXAMPLE = join(import.meta.dirname, "../../../../examples/failing-pytest");
const SHIPPING = readFileSync(join(EXAMPLE, "shipping.py"), "utf8");
const WARNING = "warning: --run-checks runs the repository's code";

/** The example with `files` committed, and a change that adds line 9, an unused import. */
async function exampleScene(files = {}) {
  const scene = await createScene();
  cpSync(EXAMPLE, scene.repository.path, { recursive: true });
  scene.repository.commit("Add the shop", files);
  scene.repository.write({ "shipping.py": `${SHIPPING}import os\n` });
  return scene;
}

const reviewWith = async (scene, env) =>
  withReport(await scene.run([...scene.modelFlags(), "--format", "json", "--run-checks"], { env }));

test("lint on a changed line is a finding, and the failing test reaches the model", async () => {
  await using scene = await exampleScene();
  const { report, stderr, exitCode } = await scene.review("--run-checks");
  expect(stderr).toContain(WARNING);
  expect([exitCode, report.status]).toEqual([0, "success"]);
  // The unused import on line 1 was there before.
  expect(report.findings).toMatchObject([
    { path: "shipping.py", line: 9, source: "ruff", evidence: "import os", origin: "introduced" },
  ]);
  expect(scene.server.requests[0].text).toMatch(/test_shipping_is_free_from_fifty.*assert 5 == 0/s);
  expect(scene.repository.git("status", "--porcelain", "--ignored")).toBe(" M shipping.py\n");
});

test("the same failure, checked again, lets the review be reused", async () => {
  await using scene = await exampleScene();
  const first = await scene.review("--run-checks");
  const { report } = await scene.review("--run-checks");
  expect([report.etrace.reused, report.usage.calls]).toEqual([1, 0]);
  expect(report.findings).toEqual(first.report.findings);
});

test("nothing runs without the flag, and with it no key reaches a test", async () => {
  const conftest = `import os, pathlib\npathlib.Path(".git/seen").write_text(str(os.environ))\n`;
  await using scene = await exampleScene({ "conftest.py": conftest });
  const seen = join(scene.repository.path, ".git/seen");
  const { report, stderr } = await scene.review();
  expect([existsSync(seen), report.findings, stderr.includes(WARNING)]).toEqual([false, [], false]);

  scene.repository.write({ ".git/info/exclude": ".env\n", ".env": "GROQ_API_KEY=kept-back\n" });
  await reviewWith(scene, { OPENAI_API_KEY: "kept-back", GITHUB_TOKEN: "kept-back" });
  expect(readFileSync(seen, "utf8")).toContain("'HOME'");
  expect(readFileSync(seen, "utf8")).not.toContain("kept-back");
});

test("a missing tool makes the review partial, and the other check still counts", async () => {
  await using scene = await exampleScene();
  using bin = createTempFolder();
  for (const tool of ["git", "ruff"]) {
    symlinkSync(execSync(`command -v ${tool}`).toString().trim(), join(bin.path, tool));
  }
  const { report, exitCode } = await reviewWith(scene, { PATH: bin.path });
  expect([exitCode, report.status]).toEqual([3, "partial"]);
  expect(report.reasons.join()).toContain("pytest was not found. Install pytest");
  expect(report.findings).toMatchObject([{ source: "ruff" }]);
});

test("a test that hangs makes the review partial", async () => {
  await using scene = await exampleScene({
    "revtrace.yaml": "checkTimeout: 1\n",
    "conftest.py": "import time\ntime.sleep(600)\n",
  });
  const { report, exitCode } = await scene.review("--run-checks");
  expect([exitCode, report.status]).toEqual([3, "partial"]);
  expect(report.reasons.join()).toContain("pytest did not finish. It was stopped after 1 s.");
});
