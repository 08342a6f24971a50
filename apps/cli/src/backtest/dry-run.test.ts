import { BacktestPlan } from "@revtrace/eval";
import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { runCli } from "../testing/cli.ts";
import { createBacktestScene, shipBug } from "./scene.fixture.ts";

test("a dry run lists the candidates and their cost, with no key", async () => {
  using repository = createTempRepository({ "main.py": "print(1)\n" });
  const base = repository.git("rev-parse", "HEAD").trim();
  const bug = shipBug(repository, "cart");
  const run = (...flags: string[]) =>
    runCli(["backtest", "--dry-run", ...flags], { cwd: repository.path });

  const before = await run("--format", "json");
  expect(before).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("No fixes were found"),
  });
  expect(JSON.parse(before.stdout).candidates).toEqual([]);

  const fix = bug.fix("Fix the \u001b[31mtotal");
  const plan = BacktestPlan.parse(JSON.parse((await run("--format", "json")).stdout));
  expect(plan).toMatchObject({
    candidates: [{ base, head: bug.head, fix }],
    labelling: { calls: 1 },
  });
  expect(plan.labelling.costUsd).toBeGreaterThan(0);
  expect(plan.reviews.costUsd).toBeGreaterThan(0);

  const { stdout } = await run("--format", "terminal");
  expect(stdout).toContain(fix.slice(0, 8));
  expect(stdout).not.toContain("\u001b");
});

test("eval takes a saved labels file as it is, in its repository", async () => {
  await using scene = await createBacktestScene(["cart"]);
  await scene.run("--save", "bugs.jsonl");

  const flags = ["--labels", "bugs.jsonl", ...scene.args.slice(1)];
  const { exitCode, stdout } = await runCli(["eval", ...flags], { cwd: scene.repository.path });

  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout).changes).toMatchObject([
    { trials: [{ findings: [{ grade: { outcome: "hit" } }] }] },
  ]);
});

test("a dry run refuses to write a page, which would hold Markdown", async () => {
  using repository = createTempRepository({ "main.py": "print(1)\n" });
  const args = ["backtest", "--dry-run", "--format", "html"];
  expect(await runCli(args, { cwd: repository.path })).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("A dry run has no page"),
  });
});
