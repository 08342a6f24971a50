import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { openSharedRunStore } from "@revtrace/artifact-store/postgres";
import { CodebaseMemory } from "@revtrace/etrace-cache/postgres";
import { PASSWORD, sql, startRealServer } from "@revtrace/postgres/testing";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { startCli } from "../testing/cli.ts";
import { createMachine, FINDS_THE_BUG, newRemote, textUnder } from "./scene.fixture.ts";

const SLOW = { timeout: 300_000 };
const WRITER = ["--conditions=@revtrace/source", join(import.meta.dirname, "writer.fixture.ts")];
const ROUNDS = 20;
const range = (length) => Array.from({ length }, (_, index) => index);

test(
  "16 processes migrate an empty database and write at once, and nothing is lost",
  SLOW,
  async () => {
    await using server = await startRealServer();
    using folder = createTempFolder();
    const { url } = server;
    const repositoryOf = (writer) => (writer < 12 ? "shop" : "blog");
    const children = range(16).map((writer) => {
      const args = [
        url,
        repositoryOf(writer),
        `writer-${writer}`,
        join(folder.path, `${writer}`),
        `${ROUNDS}`,
      ];
      return spawn(process.execPath, [...WRITER, ...args]);
    });
    const ends = children.map(async (child) => {
      const [[exitCode], stderr] = await Promise.all([once(child, "exit"), text(child.stderr)]);
      return { exitCode, stderr };
    });
    await Promise.all(
      children.map((child, writer) => Promise.race([once(child.stdout, "data"), ends[writer]])),
    );
    for (const child of children) child.stdin.end();
    expect(await Promise.all(ends)).toEqual(range(16).map(() => ({ exitCode: 0, stderr: "" })));

    for (const repository of ["shop", "blog"]) {
      const writers = range(16).filter((writer) => repositoryOf(writer) === repository);
      const names = ["everyone", ...writers.map((writer) => `writer-${writer}`)];
      const expected = names
        .flatMap((name) => range(ROUNDS).map((round) => `${name} ${round}`))
        .sort();
      await using cache = new CodebaseMemory({ url, repository });
      const { etraces, results } = await cache.export();
      expect(etraces.map(({ etrace }) => etrace.title).sort()).toEqual(expected);
      expect(results.map(({ value }) => value).sort()).toEqual(expected);
      expect(
        await sql(
          url,
          `SELECT entries::integer FROM revtrace.repositories WHERE name = '${repository}'`,
        ),
      ).toEqual([{ entries: 2 * expected.length }]);
      await using runs = openSharedRunStore(join(folder.path, "empty"), { url, repository });
      expect((await runs.history.list()).runs).toHaveLength(writers.length * ROUNDS);
    }
  },
);

test.each(["SIGKILL", "SIGSTOP"])(
  "a server that gets %s mid-run costs only a warning",
  SLOW,
  async (signal) => {
    await using server = await startRealServer();
    let migrations = [];
    await using machine = await createMachine(server.url, newRemote(), {
      ...FINDS_THE_BUG,
      async verifier() {
        migrations = await sql(server.url, "SELECT component FROM revtrace.migrations");
        server.signal(signal);
        return undefined;
      },
    });
    const { report, exitCode, stdout, stderr } = await machine.review();
    expect(migrations).toEqual([{ component: "cache" }]);
    expect([exitCode, report.status, report.findings.length]).toEqual([1, "success", 1]);
    expect(report.warnings).toEqual([expect.stringMatching(/^Going on without the cache/)]);
    expect(stderr).not.toMatch(/warning|error/i);
    expect(stdout + stderr + textUnder(machine.repository.path)).not.toContain(PASSWORD);
  },
);

test("a resumed run adds to the team's cache and history", SLOW, async () => {
  await using server = await startRealServer();
  const remote = newRemote();
  await using runner = await createMachine(server.url, remote, {
    ...FINDS_THE_BUG,
    verifier: () =>
      started.child.killed ? undefined : started.child.kill("SIGKILL") && { hang: true },
  });
  await using laptop = await createMachine(server.url, remote);
  const started = startCli([...runner.modelFlags(), "--fail-on", "high"], {
    cwd: runner.repository.path,
    env: { REVTRACE_DATABASE_URL: server.url },
  });
  await started.result;
  const { runId } = await runner.json("resume");
  expect((await laptop.json("runs")).runs).toMatchObject([{ runId, status: "success" }]);
  expect((await laptop.review(runner)).report.usage.calls).toBe(0);
});
