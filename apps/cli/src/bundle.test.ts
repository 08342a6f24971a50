// What only the built program can show. Other tests run the CLI in their own process.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startCli } from "./testing/cli.ts";
import { createScene, withReport } from "./testing/scene.ts";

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
