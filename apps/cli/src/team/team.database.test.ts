import { existsSync } from "node:fs";
import { join } from "node:path";
import { sql, startServer } from "@revtrace/postgres/testing";
import { createTempFolder } from "@revtrace/testkit";
import { afterAll, expect, test } from "vitest";
import { createPullScene } from "../pull-request/scene.fixture.ts";
import { runCli } from "../testing/cli.ts";
import { createMachine, FINDS_THE_BUG, newRemote, textUnder } from "./scene.fixture.ts";

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());
const { url } = server;
const SLOW = { timeout: 180_000 };

test(
  "clones share reviews and runs by any remote, and another repository sees none",
  SLOW,
  async () => {
    await using runner = await createMachine(url, "https://ci:t0ken@example.com/Team/shop.git");
    await using laptop = await createMachine(url, "git@example.com:team/shop.git");
    await using other = await createMachine(url, "git@example.com:team/blog.git");
    const first = (await runner.review()).report;
    expect([first.usage.calls, first.warnings]).toEqual([2, []]);
    expect(existsSync(join(runner.repository.path, ".git/revtrace/etrace.sqlite"))).toBe(false);

    expect((await laptop.json("runs")).runs).toMatchObject([{ runId: first.runId, findings: 1 }]);
    expect(await laptop.json("stats")).toMatchObject({ finishedRuns: 1 });
    const shown = await laptop.run("show", first.runId, "--format", "markdown");
    expect(shown.stdout).toContain(first.findings[0].title);
    expect(shown.stderr).toMatch(/another machine.*run's folder/);
    expect(await laptop.run("show", "--timeline")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("another machine"),
    });
    const again = await laptop.review(runner);
    expect([again.exitCode, again.report.usage.calls, again.report.findings]).toEqual([
      1,
      0,
      first.findings,
    ]);

    expect(await other.json("runs", "prune", "--keep", "0", "--team")).toMatchObject({
      removed: [],
    });
    expect(await other.json("cache", "clear", "--team")).toMatchObject({ removed: 0 });
    expect((await other.run("cache", "clear", "--all", "--team")).stderr).toMatch(
      /only this repository's/,
    );
    expect((await other.review(runner)).report.usage.calls).toBe(2);
    expect((await laptop.json("cache", "stats")).repositories).toMatchObject([
      { repository: "example.com/team/shop", etraces: 1 },
    ]);
    expect(
      JSON.stringify(await sql(url, "SELECT * FROM revtrace.runs, revtrace.repositories")),
    ).not.toContain("t0ken");

    other.repository.git("config", "revtrace.repository", "example.com/team/shop");
    const dismissed = await other.run(
      "dismiss",
      first.findings[0].id,
      "--run",
      first.runId,
      "--reason",
      "Meant.",
    );
    expect(dismissed.stdout).toMatch(/^Dismissed/);
  },
);

test("prune and clear reach the database only with --team", SLOW, async () => {
  await using machine = await createMachine(url, newRemote());
  await machine.review();
  const left = async () => [
    (await machine.json("runs")).total,
    (await machine.json("cache", "stats")).results,
  ];
  const commands = [
    ["runs", "prune", "--keep", "0"],
    ["cache", "clear"],
  ];
  for (const command of commands) {
    expect((await machine.run(...command)).stdout).toMatch(/team's database.* left alone; --team/);
    expect((await machine.alone.run([...command, "--team"])).stderr).toMatch(/--team needs/);
  }
  expect(await left()).toEqual([1, 1]);
  for (const command of commands) await machine.run(...command, "--team");
  expect(await left()).toEqual([0, 0]);
});

test("CI reuses only what the state secret signed, and says how to set one", SLOW, async () => {
  await using machine = await createMachine(url, newRemote());
  const secret = { REVTRACE_STATE_SECRET: "0f".repeat(32) };
  const reviewInCi = async (variables) => {
    const env = { CI: "true", REVTRACE_DATABASE_URL: url, ...variables };
    const flags = [...machine.modelFlags(), "--format", "json", "--fail-on", "high"];
    return JSON.parse((await machine.alone.run(flags, { env })).stdout);
  };
  await machine.review();
  expect(await reviewInCi({})).toMatchObject({
    usage: { calls: 2 },
    warnings: [expect.stringContaining("REVTRACE_STATE_SECRET")],
  });
  expect((await reviewInCi(secret)).usage.calls).toBe(2);
  expect(await reviewInCi(secret)).toMatchObject({ usage: { calls: 0 }, warnings: [] });
  const rows = await sql(url, "SELECT * FROM revtrace.runs, revtrace.records");
  const stored = JSON.stringify(rows) + textUnder(join(machine.repository.path, ".git/revtrace"));
  expect(stored).not.toContain(secret.REVTRACE_STATE_SECRET);
});

test("export and import move a local cache in, and reindex its runs", SLOW, async () => {
  const remote = newRemote();
  await using laptop = await createMachine(url, remote);
  await using runner = await createMachine(url, remote);
  const { runId } = (await laptop.alone.review()).report;
  expect(await laptop.json("cache", "export", "--local", ".git/cache.json")).toMatchObject({
    etraces: 1,
  });
  expect(await laptop.json("cache", "import", ".git/cache.json")).toMatchObject({ etraces: 1 });
  expect(await laptop.json("runs", "reindex")).toMatchObject({ shared: 1 });
  expect((await runner.json("runs")).runs).toMatchObject([{ runId }]);
  expect((await runner.review(laptop)).report).toMatchObject({
    usage: { calls: 0 },
    findings: [{ line: 2 }],
  });

  laptop.repository.git("remote", "set-url", "origin", newRemote());
  expect(await laptop.json("runs", "reindex")).toMatchObject({ shared: 0 });
});

test("--pr shares with a clone, and a fork's review is not kept", SLOW, async () => {
  await using scene = await createPullScene(FINDS_THE_BUG);
  const env = { REVTRACE_DATABASE_URL: url };
  const callsOf = async (...args) => (await scene.review(args, { env })).report.usage.calls;
  const fork = scene.forge.openPullRequest({
    head: "feature",
    fork: true,
    author: "visitor",
    title: "Skip headers",
    body: "Row one.",
  });
  expect([
    await callsOf("--pr", fork.url),
    await callsOf(),
    await callsOf("--pr", fork.url),
  ]).toEqual([2, 2, 0]);

  scene.repository.git("remote", "add", "origin", scene.pull.url.replace(/\/pull\/\d+$/, ".git"));
  const ask = async (...args) =>
    JSON.parse(
      (await scene.run([...args, "--format", "json", "--repo", scene.repository.path], { env }))
        .stdout,
    );
  expect([(await ask("runs")).total, (await ask("cache", "stats")).etraces]).toEqual([3, 1]);
});

test(
  "with no remote the first commit names a repository, and outside one nothing is shared",
  SLOW,
  async () => {
    await using machine = await createMachine(url, null);
    machine.repository.write({ ".env": `REVTRACE_DATABASE_URL=${url}\n` });
    const stats = await machine.alone.run(["cache", "stats", "--format", "json"]);
    expect(JSON.parse(stats.stdout)).toMatchObject({
      path: url.replace(/\/\/.*@/, "//"),
      repository: machine.repository.git("rev-parse", "HEAD").trim(),
    });

    using folder = createTempFolder();
    const outside = await machine.alone.run(["cache", "stats"], {
      cwd: folder.path,
      env: { REVTRACE_DATABASE_URL: url },
    });
    expect(outside.stderr).toMatch(/REVTRACE_DATABASE_URL is not used/);
    expect(outside.stdout).toContain("etrace.sqlite");
  },
);

test(
  "stats --all counts another machine's fix, also from outside any repository",
  SLOW,
  async () => {
    await using runner = await createMachine(url, "git@example.com:team/fixed.git");
    await runner.review();
    await runner.run("fix");
    using elsewhere = createTempFolder();
    const options = { cwd: elsewhere.path, env: { REVTRACE_DATABASE_URL: url } };
    const args = ["stats", "--all", "--state-dir", elsewhere.path];
    const { repositories } = JSON.parse(
      (await runCli([...args, "--format", "json"], options)).stdout,
    );
    expect(repositories.find(({ name }) => name === "example.com/team/fixed")).toMatchObject({
      finishedRuns: 1,
      fixes: { runs: 1 },
    });
    expect((await runCli(args, options)).stdout).toMatch(/^example.com\/team\/fixed +1 +1 /m);
  },
);
