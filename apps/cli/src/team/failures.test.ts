import { PASSWORD, startSilentServer, unusedUrl } from "@revtrace/postgres/testing";
import { expect, test } from "vitest";
import { startCli } from "../testing/cli.ts";
import { createMachine, newRemote, textUnder } from "./scene.fixture.ts";

test("a server that is down costs a review one warning, and its password shows nowhere", async () => {
  await using machine = await createMachine(await unusedUrl(), newRemote());
  const { report, exitCode, stdout, stderr } = await machine.review(machine, "--trace", "console");
  expect([exitCode, report.status, report.usage.calls]).toEqual([1, "success", 2]);
  expect(report.warnings).toEqual([expect.stringMatching(/without the cache.*ECONNREFUSED/)]);
  expect(stderr).not.toMatch(/warning/i);

  const [runs, stats] = [await machine.run("runs"), await machine.run("cache", "stats")];
  expect(runs).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(report.runId),
    stderr: expect.stringContaining("Only this machine's"),
  });
  expect(stats).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("ECONNREFUSED") });
  const sent = JSON.stringify(machine.server.requests);
  expect(
    [stdout, stderr, runs.stderr, stats.stderr, sent, textUnder(machine.repository.path)].join(),
  ).not.toContain(PASSWORD);
});

test("a server that hangs is waited for once, and doesn't keep the process alive", async () => {
  await using silent = await startSilentServer();
  await using machine = await createMachine(silent.url, newRemote());
  const { report, exitCode } = await machine.review();
  expect([exitCode, report.usage.calls, silent.connections.length]).toEqual([1, 2, 1]);
  expect(report.warnings).toEqual([expect.stringContaining("no answer came in 5 s")]);
});

test("a review that is interrupted while the server hangs ends on how to resume it", async () => {
  await using silent = await startSilentServer();
  await using machine = await createMachine(silent.url, newRemote());
  const { child, result } = startCli(machine.modelFlags(), {
    cwd: machine.repository.path,
    env: { REVTRACE_DATABASE_URL: silent.url },
  });
  await expect.poll(() => silent.connections.length, { timeout: 30_000 }).toBe(1);
  child.kill("SIGINT");
  const { exitCode, stderr } = await result;
  expect(exitCode).toBe(130);
  expect(stderr).toMatch(/To finish: revtrace resume \S+\n$/);
});

test("with the cache off, it is the history that warns", async () => {
  await using machine = await createMachine(await unusedUrl(), newRemote());
  const { report, exitCode, stderr } = await machine.review(machine, "--etrace", "off");
  expect([exitCode, report.warnings]).toEqual([1, []]);
  expect(stderr.match(/^warning: .*/gm)).toEqual([expect.stringContaining("was not shared")]);
});

test("a malformed URL is bad input, and is not quoted", async () => {
  await using machine = await createMachine(
    `postgres://ci:1/${PASSWORD}@127.0.0.1/shop`,
    newRemote(),
  );
  const { report, exitCode, stdout, stderr } = await machine.review();
  expect([exitCode, machine.server.requests]).toEqual([2, []]);
  expect(report.reasons).toEqual([expect.stringMatching(/REVTRACE_DATABASE_URL.*percent-encode/)]);
  expect(stdout + stderr).not.toContain(PASSWORD);
  expect([
    (await machine.run("runs")).exitCode,
    (await machine.run("runs", "--local")).exitCode,
  ]).toEqual([2, 0]);
});
