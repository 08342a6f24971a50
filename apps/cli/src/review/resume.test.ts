import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, lensReply, roleOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { startCli } from "../testing/cli.ts";
import { createScene, OFF_BY_ONE, OWN_CHECK, withReport } from "../testing/scene.ts";

/** Stops a review while its verifier is thinking. */
async function interrupted(signal, args = [], options = {}) {
  let child: ChildProcess;
  const scene = await createScene(
    {
      logic: () => lensReply(OFF_BY_ONE),
      verifier: (request) =>
        child.killed ? options.verifier?.(request) : child.kill(signal) && { hang: true },
    },
    options.baseFiles,
  );
  options.before?.(scene.repository);
  const flags = [...scene.modelFlags(), "--format", "json", "--fail-on", "high", ...args];
  const input = options.piped ? scene.repository.git("diff") : undefined;
  const started = startCli(flags, { cwd: scene.repository.path, input });
  child = started.child;
  return Object.assign(scene, { first: await started.result });
}

test("after kill -9, resume finishes with the same options and repeats no finished call", async () => {
  await using scene = await interrupted("SIGKILL");
  const { report, exitCode, stderr } = withReport(await scene.run(["resume"]));
  expect(scene.server.requests.slice(1).map(roleOf)).toEqual(["verifier", "verifier"]);
  expect(report).toMatchObject({ status: "success", usage: { calls: 2 }, findings: [{ line: 2 }] });
  expect(exitCode).toBe(1);
  expect(stderr).not.toContain("has moved");

  const again = withReport(await scene.run(["resume", report.runId]));
  expect([again.report, again.exitCode, scene.server.requests.length]).toEqual([report, 1, 3]);
});

test("resume keeps the paths, and what the model was told", async () => {
  const steering = ["--title", "A title", "--instructions", "Mind carts", "--language", "Welsh"];
  await using scene = await interrupted("SIGKILL", [...steering, "cart.py"], {
    before: (repository) => repository.write({ "other.py": "a = 1\n" }),
  });
  const { report } = withReport(await scene.run(["resume"]));
  const [, asked, askedAgain, ...more] = scene.server.requests;
  expect([askedAgain.system, askedAgain.text, more]).toEqual([asked.system, asked.text, []]);
  expect(askedAgain.system).toMatch(/Welsh.*Mind carts/s);
  expect(report.headline).toContain("left out 1 of 2 files");
});

test("Ctrl-C exits 130 with its spans and the way to resume, even for a piped diff", async () => {
  await using scene = await interrupted("SIGINT", ["--diff", "-", "--trace", "console"], {
    piped: true,
  });
  expect([scene.first.exitCode, scene.first.stdout]).toEqual([130, ""]);
  expect(scene.first.stderr).toMatch(/stage\.verify.*pr_review_pipeline/s);
  const [, runId] = /revtrace resume (\S+)/.exec(scene.first.stderr);
  const { report } = withReport(await scene.run(["resume", runId]));
  expect(report).toMatchObject({ runId, status: "success", files: [{ path: "cart.py" }] });
});

test("resume reviews the change as it was, and warns that the working tree has moved", async () => {
  const readsTheCart = ({ messages }) =>
    messages.some(({ role }) => role === "tool")
      ? undefined
      : { toolCalls: [{ name: "read_file", args: { path: "cart.py" } }] };
  await using scene = await interrupted("SIGKILL", [], { verifier: readsTheCart });
  scene.repository.write({ "later.py": "x = 1\n", "cart.py": "rewritten = True\n" });
  const { report, stderr } = withReport(await scene.run(["resume"]));
  expect(report.files.map((file) => file.path)).toEqual(["cart.py"]);
  expect(stderr).toContain("has moved");
  expect(scene.server.requests.slice(2).map(roleOf)).toEqual(["verifier", "verifier"]);
  expect(scene.server.requests.at(-1).messages.at(-1).text).toContain("sum(items[1:])");
});

test("a review of commits resumes untouched, though its branch has moved on", async () => {
  const before = (repository) => repository.commit();
  await using scene = await interrupted("SIGKILL", ["--base", "HEAD~1", "--head", "HEAD"], {
    before,
  });
  scene.repository.commit("Go on", { "cart.py": "rewritten = True\n" });
  const { report, stderr } = withReport(await scene.run(["resume"]));
  expect(report).toMatchObject({ status: "success", findings: [{ line: 2 }] });
  expect(stderr).not.toContain("has moved");
  const [killed, ...resumed] = scene.server.requests.slice(1);
  expect(resumed.map(({ body }) => body)).toEqual([killed.body]);
});

test("a clone that has moved with its state is found again", async () => {
  await using scene = await interrupted("SIGKILL");
  using elsewhere = createTempFolder();
  const cwd = join(elsewhere.path, "moved");
  renameSync(scene.repository.path, cwd);
  const { report } = withReport(await scene.run(["resume"], { cwd }));
  expect([report.status, scene.server.requests.length]).toEqual(["success", 3]);
});

test("resume keeps the config, the stage models, the checks and the cache mode", async () => {
  const config = `${OWN_CHECK["revtrace.yaml"]}etrace: off
stageModels: {verify: careful}
instructions: [{text: Money is counted in cents.}]
`;
  const baseFiles = { ...OWN_CHECK, "revtrace.yaml": config };
  const args = ["--config", "revtrace.yaml", "--run-checks"];
  await using scene = await interrupted("SIGKILL", args, { baseFiles });
  scene.repository.write({ "revtrace.yaml": "{{" });
  const env = { REVTRACE_ETRACE: "skeleton", REVTRACE_API_KEY: "never-stored" };
  const { report, stderr } = withReport(await scene.run(["resume"], { env }));
  expect(scene.server.requests.slice(2)).toMatchObject([
    { model: "careful", text: expect.stringContaining("counted in cents") },
    // The check and the lens object to the same line.
    { model: "careful", text: expect.stringContaining("Pair 1") },
  ]);
  expect(report.stages.map(({ name }) => name)).toContain("run_checks");
  expect(stderr).toContain("runs the repository's code");
  expect(readdirSync(join(scene.repository.path, ".git/revtrace"))).not.toContain("etrace.sqlite");
  expect(readFileSync(join(report.artifactPath, "manifest.json"), "utf8")).not.toContain(
    "never-stored",
  );
});

test("a resumed review is remembered", async () => {
  await using scene = await interrupted("SIGKILL");
  await scene.run(["resume"]);
  expect((await scene.review()).report.usage.calls).toBe(0);
});

test("a run from elsewhere is not resumed, since it names the server that gets the key", async () => {
  await using scene = await interrupted("SIGKILL", ["--state-dir", ".git/downloaded"]);
  const runs = join(scene.repository.path, ".git/downloaded/runs");
  const { exitCode, stderr } = await scene.run(["resume", join(runs, readdirSync(runs)[0])]);
  expect([exitCode, scene.server.requests.length]).toEqual([2, 2]);
  expect(stderr).toContain("not in the state folder");
});

test("with nothing to resume, it says so", async () => {
  await using scene = await createScene();
  const { exitCode, stdout } = await scene.run(["resume"]);
  expect([exitCode, stdout]).toEqual([2, ""]);
});

test("two runs at once keep apart", async () => {
  await using scene = await createScene({
    logic: () => ({ ...lensReply(OFF_BY_ONE), delayMs: 500 }),
  });
  const [one, other] = await Promise.all([scene.review(), scene.review()]);
  expect([one.report.status, other.report.status]).toEqual(["success", "success"]);
  expect(one.report.artifactPath).not.toBe(other.report.artifactPath);
  expect(one.stderr + other.stderr).not.toContain("warning");
});
