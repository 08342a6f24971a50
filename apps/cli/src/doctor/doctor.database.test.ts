import { PASSWORD, startServer, unusedUrl } from "@revtrace/postgres/testing";
import { expect, test } from "vitest";
import { createMachine, newRemote } from "../team/scene.fixture.ts";

test("passes a database that answers, and stores nothing there", { timeout: 60_000 }, async () => {
  await using server = await startServer();
  await using machine = await createMachine(server.url, newRemote());
  const { stdout, exitCode } = await machine.run("doctor", ...machine.modelFlags());
  expect(stdout).toMatch(/^pass {2}database .* as example\.com\/team\//m);
  expect(exitCode).toBe(0);
  expect((await machine.json("runs")).runs).toEqual([]);
});

test("fails one that is down, without its password", async () => {
  await using machine = await createMachine(await unusedUrl(), newRemote());
  const { stdout, stderr } = await machine.run("doctor", ...machine.modelFlags());
  expect(stdout.match(/^FAIL.*/gm)).toEqual([expect.stringContaining("REVTRACE_DATABASE_URL")]);
  expect(stdout + stderr).not.toContain(PASSWORD);
});
