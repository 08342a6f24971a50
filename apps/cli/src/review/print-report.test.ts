import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "@revtrace/core";
import { lensReply } from "@revtrace/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createScene, OFF_BY_ONE, type Scene } from "../testing/scene.ts";

let scene: Scene;
let report: Report;
const review = (...args) => scene.run([...scene.modelFlags(), ...args]);

beforeAll(async () => {
  scene = await createScene({ logic: () => lensReply(OFF_BY_ONE) });
  scene.repository.git("remote", "add", "origin", "https://me:hunter2@git.example/acme/shop.git");
  scene.repository.git("switch", "-qc", "coupons");
  ({ report } = await scene.review());
});
afterAll(() => scene[Symbol.asyncDispose]());

test("the terminal ends with the next command, and has the stages' table only on request", async () => {
  const show = async (...args) =>
    (await scene.run(["show", report.runId, "--format", "terminal", ...args])).stdout;
  const brief = await show("--repo", ".");
  expect(brief.trimEnd().split("\n").at(-1)).toContain(
    `Next: revtrace fix ${report.runId} --apply --repo .`,
  );
  const table = /^verify .* 1 /m;
  expect(brief).not.toMatch(table);
  for (const flag of ["--verbose", "--timeline"]) {
    expect((await show(flag)).split("Time and cost")[1]).toMatch(table);
  }
});

test("with --output, the log lists the findings and the verdict", async () => {
  const { stdout, stderr } = await review("--format", "html", "--output", ".git/page.html");
  const [{ id, title }] = report.findings;
  expect(stdout).toBe("");
  expect(stderr).toContain(`[HIGH] cart.py:2 ${title} (${id})\n[NOT PASSED] ${report.headline}`);
  const page = readFileSync(join(scene.repository.path, ".git/page.html"), "utf8");
  expect(page).toContain("<b>acme/shop</b> · <b>coupons</b> · the working tree against main");
});

test("a run names its repository and branch", async () => {
  expect(report.subject).toMatchObject({ repository: "acme/shop", branch: "coupons" });
  expect((await scene.run(["runs"])).stdout).toContain("acme/shop (coupons): the working tree");
});

test("show takes the start of a finding's id", async () => {
  const [finding] = report.findings;
  const shown = await scene.run(["show", finding.id.slice(0, 8), "--format", "json"]);
  expect([shown.exitCode, JSON.parse(shown.stdout)]).toEqual([0, finding]);
  expect((await scene.run(["show", finding.id, "--format", "sarif"])).exitCode).toBe(2);
  expect(await scene.run(["show", "0123456789ab"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("No run reported a finding with that id"),
  });
});

test("an agent gets the report without the stages' progress", async () => {
  const { exitCode, stdout, stderr } = await review("--format", "agent");
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringContaining(`finding ${report.findings[0].id}`),
  ]);
  expect(stderr).not.toContain("done in");
  expect((await review("--format", "agent", "--dry-run")).exitCode).toBe(0);
});

test("an agent gets a verdict even for bad input", async () => {
  const { exitCode, stdout } = await review("--base", "nowhere", "--format", "agent");
  expect([exitCode, stdout]).toEqual([2, expect.stringMatching(/^verdict: not passed \(input/)]);
});
