// What only the built program can show. Other tests run the CLI in their own process.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { startCli } from "./testing/cli.ts";
import { createScene, OFF_BY_ONE, withReport } from "./testing/scene.ts";

const read = (path) => readFileSync(join(import.meta.dirname, path), "utf8");

test("it ships the config's schema", () => {
  expect(read("../dist/revtrace.schema.json")).toBe(read("../../../revtrace.schema.json"));
});

test("it finds its grammars, reads a pipe, and exits with the review's code", async () => {
  await using scene = await createScene();
  scene.repository.commit();
  scene.repository.write({ "cart.py": "def total(request):\n    return eval(request.body)\n" });
  const args = ["--provider", "none", "--fail-on", "low", "--format", "json", "--diff", "-"];
  const options = { cwd: scene.repository.path, input: scene.repository.git("diff") };
  const { report, exitCode } = withReport(await startCli(args, options).result);
  expect(report).toMatchObject({ status: "success", findings: [{ path: "cart.py", line: 2 }] });
  expect(exitCode).toBe(1);
});

test("it finds its eval suite", async () => {
  await using scene = await createScene();
  const args = ["eval", "--provider", "none", "--only", "python-tag-counts", "--format", "json"];
  const { stdout } = await startCli(args, { cwd: scene.repository.path }).result;
  expect(JSON.parse(stdout)).toMatchObject({ status: "complete", changes: [{ counted: true }] });
});

test("outside a repository, its state is under the user's home", async () => {
  using home = createTempFolder();
  const { stdout } = await startCli(["cache", "stats", "--format", "json"], { cwd: home.path })
    .result;
  expect(JSON.parse(stdout).path).toMatch(RegExp(`^${home.path}/.+/revtrace/etrace.sqlite$`));
});

test("it knows a CI service by its own variable, and then needs dismissals committed", async () => {
  await using scene = await createScene({ logic: () => lensReply(OFF_BY_ONE) });
  const [{ id }] = (await scene.review()).report.findings;
  await scene.run(["dismiss", id, "--reason", "The first item is a header."]);
  const exitWith = async (env) =>
    (await startCli(scene.modelFlags(), { cwd: scene.repository.path, env }).result).exitCode;
  expect([await exitWith({}), await exitWith({ GITLAB_CI: "true" })]).toEqual([0, 1]);
});
