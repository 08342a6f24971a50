import { join } from "node:path";
import { startServer } from "@revtrace/postgres/testing";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createMachine, newRemote } from "../team/scene.fixture.ts";
import { runCli } from "../testing/cli.ts";
import { CLEAN, createAgentScene } from "./scene.fixture.ts";

test("an agent's pass reaches CI neither by the team's database nor by an export", {
  timeout: 180_000,
}, async () => {
  await using server = await startServer();
  using folder = createTempFolder();
  using laptop = createAgentScene();
  const [remote, file] = [newRemote(), join(folder.path, "cache.jsonl")];
  laptop.repository.git("remote", "add", "origin", remote);
  const shared = { REVTRACE_DATABASE_URL: server.url, REVTRACE_STATE_SECRET: "s3cret-".repeat(6) };
  const onLaptop = { env: shared };
  const agent = ["--provider", "agent", "--model", "scripted"];
  await laptop.answer(await laptop.run(agent, onLaptop), CLEAN, onLaptop);
  expect(await laptop.run(agent, onLaptop)).toMatchObject({ exitCode: 0, etrace: { reused: 1 } });
  await runCli(["cache", "export", file], { cwd: laptop.repository.path, env: shared });

  for (const env of [shared, { REVTRACE_STATE_SECRET: shared.REVTRACE_STATE_SECRET }]) {
    await using runner = await createMachine(server.url, remote);
    const run = (...args) => runner.alone.run(args, { env: { ...env, CI: "true" } });
    expect((await run("cache", "import", file)).exitCode).toBe(0);
    expect((await run(...agent)).exitCode).toBe(4);
    expect((await run(...runner.modelFlags(), "--model", "scripted")).exitCode).toBe(1);
  }
});
