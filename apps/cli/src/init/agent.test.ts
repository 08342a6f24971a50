import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { runCli } from "../testing/cli.ts";

const [SHARED, CLAUDE] = [".agents", ".claude"].map((top) => `${top}/skills/revtrace/SKILL.md`);
const init = ({ path }) => runCli(["init", "--agent"], { cwd: path });
const read = ({ path }, name) => readFileSync(join(path, name), "utf8");

test("it installs the skill alone, and prints each agent's settings", async () => {
  using repository = createTempRepository({ "a.py": "a = 1\n" });
  const { exitCode, stdout } = await init(repository);

  expect(exitCode).toBe(0);
  expect(repository.git("ls-files", "--others").trim().split("\n")).toEqual([SHARED, CLAUDE]);
  const { name, description } = parse(read(repository, SHARED).split("---\n")[1]);
  expect(name).toBe("revtrace");
  expect(description.length).toBeLessThan(1024);
  const servers = stdout.match(/\{.*/g).map((json) => JSON.parse(json).mcpServers.revtrace);
  expect(servers.map(({ command, args }) => `${command} ${args[0]}`)).toEqual(
    Array(3).fill("revtrace mcp"),
  );
  expect(stdout).toContain('[mcp_servers.revtrace]\n  command = "revtrace"\n  args = ["mcp"]');
});

test("it keeps a skill that is there, also behind a link to the other folder", async () => {
  using repository = createTempRepository({ [SHARED]: "mine\n", ".claude/settings.json": "{}" });
  symlinkSync("../.agents/skills", join(repository.path, ".claude/skills"));
  const { exitCode, stdout } = await init(repository);
  expect(exitCode).toBe(0);
  expect(stdout.match(/^Kept /gm)).toHaveLength(2);
  expect(read(repository, SHARED)).toBe("mine\n");
});

test.each([
  [".agents", ["--agent"]],
  [".claude", ["--agent"]],
  [".github", ["--source", `tools/revtrace@${"1".repeat(40)}`]],
])("it follows no link at %s", async (name, flags) => {
  using repository = createTempRepository({ "a.py": "a = 1\n" });
  using outside = createTempFolder();
  symlinkSync(outside.path, join(repository.path, name));
  const { exitCode, stderr } = await runCli(["init", ...flags], { cwd: repository.path });
  expect(exitCode).toBe(2);
  expect(stderr).toContain(`${name} is a symlink`);
  expect(readdirSync(outside.path)).toEqual([]);
});
