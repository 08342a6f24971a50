import { appendFileSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, lensReply, startGitLabServer } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, OFF_BY_ONE, withReport } from "../testing/scene.ts";
import { STATE_FOLDER } from "./pipeline.ts";

const MERGE_COMMIT = "e".repeat(40);

/** The cart's bug as a merge request. Each job starts in a new folder, with the project's kept. */
async function openPipeline({ fork = false } = {}) {
  const stack = new AsyncDisposableStack();
  const scene = stack.use(await createScene({ logic: () => lensReply(OFF_BY_ONE) }));
  const { repository, server } = scene;
  repository.git("switch", "--create", "feature");
  repository.commit("Skip the first item");
  const gitlab = stack.use(await startGitLabServer(repository, { subPath: "/lab" }));
  const project = stack.use(createTempFolder()).path;
  const variables = {
    ...gitlab.openMergeRequest({ head: "feature", fork }).pipelineVariables(),
    CI_PROJECT_DIR: project,
    GITLAB_TOKEN: gitlab.token,
    REVTRACE_STATE_SECRET: "s".repeat(32),
  };
  async function job(flags = ["--post"], env = {}) {
    using home = createTempFolder();
    const args = [...scene.modelFlags(), "--format", "json", "--state-dir", home.path, ...flags];
    const cwd = flags.includes("--post") ? home.path : repository.path;
    return await scene.run(args, { cwd, env: { ...variables, HOME: home.path, ...env } });
  }
  const state = join(project, STATE_FOLDER);
  return Object.assign(stack, { repository, server, gitlab, variables, state, job });
}

test("a job posts to its request, and the next reuses its state unless that was edited", async () => {
  await using pipeline = await openPipeline();
  const { job, gitlab, server, state } = pipeline;
  expect((await job()).stderr).toContain("Posted the summary and 1 new inline comment");
  const calls = server.requests.length;
  expect((await job()).exitCode).toBe(1);
  expect([server.requests.length, gitlab.state.discussions.length]).toEqual([calls, 2]);

  appendFileSync(join(state, "state"), " ");
  expect((await job()).stderr).toContain("The restored state was ignored");
  expect(server.requests.length).toBeGreaterThan(calls);
});

test.each(["merged_result", "merge_train"])(
  "a %s pipeline reviews the request's own head",
  async (type) => {
    await using pipeline = await openPipeline();
    const merged = { CI_MERGE_REQUEST_EVENT_TYPE: type, CI_COMMIT_SHA: MERGE_COMMIT };
    const head = { CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: pipeline.variables.CI_COMMIT_SHA };
    expect(withReport(await pipeline.job([], { ...merged, ...head })).report.findings).toHaveLength(
      1,
    );
    expect((await pipeline.job([], merged)).stderr).toContain("SOURCE_BRANCH_SHA is not set");
  },
);

test("a request that has moved on doesn't pass the old commit's job", async () => {
  await using pipeline = await openPipeline();
  pipeline.repository.commit("Mend", { "cart.py": "def total(items):\n    return 0\n" });
  const { exitCode, stderr } = await pipeline.job();
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("has moved to")]);
  expect([pipeline.server.requests, pipeline.gitlab.state.discussions]).toEqual([[], []]);
});

test("with only the job's token, the checkout is reviewed and nothing can be posted", async () => {
  await using pipeline = await openPipeline();
  const { report } = withReport(await pipeline.job([], { GITLAB_TOKEN: "" }));
  expect(report.findings).toHaveLength(1);
  const { exitCode, stderr } = await pipeline.job(["--post"], { GITLAB_TOKEN: "" });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("CI_JOB_TOKEN can't post")]);
  expect(pipeline.gitlab.requests).toEqual([]);
});

test("a fork's pipeline finds the parent's request, and saves no state", async () => {
  await using pipeline = await openPipeline({ fork: true });
  expect((await pipeline.job()).stderr).toContain("Posted the summary");
  expect(existsSync(pipeline.state)).toBe(false);
});

test("state is not written through a link, nor kept beside checks", async () => {
  await using pipeline = await openPipeline();
  using elsewhere = createTempFolder();
  symlinkSync(elsewhere.path, pipeline.state);
  await pipeline.job();
  expect([readdirSync(elsewhere.path), readdirSync(pipeline.state)]).toEqual([[], ["state"]]);
  expect((await pipeline.job(["--run-checks"])).stderr).toContain("refused beside");
});

test("a job that names its own change asks GitLab nothing", async () => {
  await using pipeline = await openPipeline();
  expect((await pipeline.job(["--base", "main"])).exitCode).toBe(1);
  expect(pipeline.gitlab.requests).toEqual([]);
});
