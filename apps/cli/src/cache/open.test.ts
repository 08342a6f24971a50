import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, lensReply, roleOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, OFF_BY_ONE } from "../testing/scene.ts";

const FINDS_THE_BUG = { logic: () => lensReply(OFF_BY_ONE) };
const callsOf = async (scene, ...args) => (await scene.review(...args)).report.usage.calls;

test("a second review makes no call, keeps its findings, and says what that saved", async () => {
  await using scene = await createScene(FINDS_THE_BUG);
  const first = (await scene.review()).report;
  const { report, exitCode } = await scene.review("--fail-on", "high");
  expect([exitCode, report.findings]).toEqual([1, first.findings]);
  expect(report).toMatchObject({
    files: [{ coverage: "reused" }],
    etrace: { reused: 1, miss: 0 },
    saved: { inputTokens: first.usage.inputTokens, outputTokens: first.usage.outputTokens },
  });
  for (const format of ["terminal", "markdown"]) {
    const { stdout } = await scene.run([...scene.modelFlags(), "--format", format]);
    expect(stdout).toMatch(/Reused the earlier review of 1 file, saving .*\d.* tokens/);
  }
  expect(scene.server.requests).toHaveLength(2);
});

test("--etrace off neither stores nor reuses, and another config reopens a file", async () => {
  await using scene = await createScene();
  scene.repository.write({ ".git/team.yaml": "instructions: [{text: Count in cents.}]" });
  const calls = [];
  for (const args of [["--etrace=off"], [], ["--etrace=off"], ["--config=.git/team.yaml"], []]) {
    calls.push(await callsOf(scene, ...args));
  }
  expect(calls).toEqual([1, 1, 1, 1, 0]);
});

test("a second version bump takes the skeleton, unless the mode is pattern", async () => {
  const pinned = (version) => ({ "requirements.txt": `httpx==0.27.${version}\n` });
  await using scene = await createScene({}, pinned(0));
  scene.repository.commit();
  const bump = async (version, ...args) => {
    scene.repository.commit("Bump", pinned(version));
    return (await scene.review("--base", "HEAD~1", ...args)).report.etrace;
  };
  expect(await bump(1)).toMatchObject({ miss: 1 });
  expect(await bump(2)).toMatchObject({ skeleton: 1 });
  expect(scene.server.requests.slice(1).map(roleOf)).toEqual(["skeleton"]);
  expect(await bump(3, "--etrace", "pattern")).toMatchObject({ pattern: 1 });
});

test("worktrees and clones share a state folder's entries, and other repositories don't", async () => {
  using folder = createTempFolder();
  await using scene = await createScene();
  await using other = await createScene();
  other.repository.git("commit", "--amend", "--message", "Start another project");
  const { git, path } = scene.repository;
  scene.repository.commit();
  git("worktree", "add", "--detach", join(folder.path, "worktree"));
  git("clone", "--quiet", path, join(folder.path, "clone"));
  const state = ["--state-dir", join(folder.path, "state")];
  const calls = [];
  for (const repo of [path, join(folder.path, "worktree"), join(folder.path, "clone")]) {
    calls.push(await callsOf(scene, ...state, "--repo", repo, "--base", "HEAD~1"));
  }
  expect([...calls, await callsOf(other, ...state)]).toEqual([1, 0, 0, 1]);
});

test("a diff is remembered outside any repository too", async () => {
  using folder = createTempFolder();
  await using scene = await createScene();
  const options = { cwd: folder.path, input: scene.repository.git("diff") };
  for (const _ of [1, 2]) await scene.run([...scene.modelFlags(), "--diff", "-"], options);
  expect(scene.server.requests).toHaveLength(1);
});

test("a damaged cache is set aside with a warning, and a new one starts", async () => {
  await using scene = await createScene();
  scene.repository.write({ ".git/revtrace/etrace.sqlite": "not a database".repeat(100) });
  const { report } = await scene.review();
  expect(report).toMatchObject({
    status: "success",
    warnings: [expect.stringContaining("etrace.sqlite")],
  });
  expect(await callsOf(scene)).toBe(0);
});

test("a cache that can't be opened costs a review warnings, and fails the cache's commands", async () => {
  await using scene = await createScene();
  scene.repository.write({ ".git/revtrace/etrace.sqlite/in-the-way": "" });
  const { report } = await scene.review();
  expect(report.status).toBe("success");
  expect(report.warnings.join()).toMatch(/could not be read.*could not be written/);
  const stats = await scene.run(["cache", "stats"]);
  expect(stats).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--state-dir") });
});

test("--dry-run counts on the cache, and writes nothing", async () => {
  await using scene = await createScene();
  const state = join(scene.repository.path, ".git/revtrace");
  const plannedCalls = async () => {
    const { stdout } = await scene.run([...scene.modelFlags(), "--dry-run", "--format", "json"]);
    return JSON.parse(stdout).usage.calls;
  };
  expect([await plannedCalls(), existsSync(state)]).toEqual([1, false]);
  await scene.review();
  const contents = () => [
    readdirSync(state, { recursive: true }),
    readFileSync(join(state, "etrace.sqlite"), "hex"),
  ];
  const before = contents();
  expect([await plannedCalls(), contents()]).toEqual([0, before]);
});
