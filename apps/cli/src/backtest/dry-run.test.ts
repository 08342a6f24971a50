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
    labeller: { usage: { calls: 1 } },
  });
  for (const { usage, likelyUsage, highUsage } of [plan.labeller, plan.configurations[0]]) {
    expect(usage.costUsd).toBeGreaterThan(0);
    expect(likelyUsage.costUsd).toBeGreaterThan(usage.costUsd);
    expect(highUsage.costUsd).toBeGreaterThan(likelyUsage.costUsd);
  }

  const { stdout } = await run("--format", "terminal");
  expect(stdout).toContain(fix.slice(0, 8));
  expect(stdout).not.toContain("\u001b");
});

test("a dry run prices what the same flags would run", async () => {
  await using scene = await createBacktestScene(["cart", "tax", "fee"]);
  const plan = async (...flags) => {
    const args = ["backtest", "--dry-run", "--format", "json", ...flags];
    return JSON.parse((await runCli(args, { cwd: scene.repository.path })).stdout);
  };
  const whole = await plan();
  expect(whole.changes).toEqual({ suspected: 3, untouched: 3 });

  const one = await plan("--sample", "1", "--judge-provider", "anthropic", "vs", "--effort", "low");
  expect(one).toMatchObject({
    candidates: [{}],
    changes: { suspected: 1, untouched: 1 },
    labeller: { model: { provider: "anthropic" }, usage: { calls: 1 } },
    configurations: [{ name: "A" }, { name: "B", settings: { effort: "low" } }],
  });
  expect(one.configurations[0].usage.calls).toBe(whole.configurations[0].usage.calls / 3);

  await scene.run("--sample", "2", "--label-only", "--save", "bugs.jsonl");
  expect(await plan("--labels", "bugs.jsonl")).toMatchObject({
    changes: { suspected: 2, untouched: 2 },
    labeller: { usage: { calls: 0, costUsd: 0 } },
  });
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
