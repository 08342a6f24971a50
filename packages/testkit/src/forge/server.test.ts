import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { createTempRepository } from "../repository/index.ts";
import { openScene } from "./forge.fixture.ts";

function remoteGit(cwd, token, ...args) {
  const header = `http.extraHeader=Authorization: Basic ${btoa(`x-access-token:${token}`)}`;
  const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: "0" };
  return promisify(execFile)("git", ["-c", header, ...args], { cwd, env });
}

it("lets git fetch a pull request shallowly, by ref and by sha, with a token", async () => {
  const { repository, forge, pull } = await openScene({ enterprise: true });
  using clone = createTempRepository();
  const fetchAs = (token, ref) =>
    remoteGit(clone.path, token, "fetch", "--depth=1", forge.cloneUrl, ref);
  await expect(fetchAs("wrong", "main")).rejects.toThrow(/could not read Username/);
  await fetchAs(forge.token, "refs/pull/1/head");
  expect(clone.git("rev-list", "FETCH_HEAD")).toBe(`${pull.headSha}\n`);
  const dropped = pull.headSha;
  repository.git("commit", "--amend", "--message", "Reworded");
  await fetchAs(forge.token, dropped);
  await fetchAs(forge.token, "refs/pull/1/merge");
  expect(clone.git("cat-file", "commit", "FETCH_HEAD")).toContain(`parent ${pull.headSha}`);
});

it("takes a push only with contents: write, and hides a fork's branch", async () => {
  const { repository, forge, pull } = await openScene();
  repository.git("branch", "forked");
  forge.openPullRequest({ head: "forked", fork: true });
  const { stdout } = await remoteGit(repository.path, forge.token, "ls-remote", forge.cloneUrl);
  expect(stdout).toContain("refs/pull/2/head");
  expect(stdout).not.toContain("forked");

  using clone = createTempRepository();
  await remoteGit(clone.path, forge.token, "pull", forge.cloneUrl, "feature");
  const sha = clone.commit("More", { b: "b\n" });
  const pushAs = (token) => remoteGit(clone.path, token, "push", forge.cloneUrl, "HEAD:feature");
  await expect(pushAs(forge.token)).rejects.toThrow(/403/);
  await pushAs(forge.createToken({ permissions: { contents: "write" } }));
  expect(pull.headSha).toBe(sha);
});

it("scripts both rate limits", async () => {
  const { forge, call, graphql } = await openScene();
  forge.fail(/GET/, { rateLimit: "secondary", seconds: 7, status: 429 });
  forge.fail(/./, { rateLimit: "primary" }, 2);
  expect((await call("GET pulls/1")).headers.get("retry-after")).toBe("7");
  expect((await call("GET pulls/1")).headers.get("x-ratelimit-remaining")).toBe("0");
  expect((await graphql("{ viewer { login } }")).errors[0].type).toBe("RATE_LIMITED");
  await call("GET pulls/1");
  expect(forge.requests.map(({ status }) => status)).toEqual([429, 403, 200, 200]);
});

it("can apply a write and lose its answer", async () => {
  const { forge, pull, call } = await openScene();
  forge.fail(/POST/, { drop: true, applied: true });
  await expect(call("POST issues/1/comments", { body: { body: "Hi" } })).rejects.toThrow();
  expect(pull.comments).toMatchObject([{ body: "Hi" }]);
});

it("shows a request the push that a hook made, and reports a hook that throws", async () => {
  const { repository, forge, call } = await openScene();
  const stop = forge.intercept(() => void repository.commit("Meanwhile"));
  expect((await call("GET pulls/1")).json.commits).toBe(2);
  stop();
  forge.intercept(() => Promise.reject(new Error("Broken hook")));
  expect((await call("GET pulls/1")).status).toBe(500);
  await expect(forge.close()).rejects.toThrow("Broken hook");
});

it("describes each event as the runner does", async () => {
  const { repository, forge, pull } = await openScene();
  const before = pull.headSha;
  const main = repository.git("rev-parse", "main").trim();
  expect(pull.event()).toMatchObject({
    payload: { action: "opened" },
    env: { GITHUB_REF: "refs/pull/1/merge" },
  });
  repository.git("commit", "--amend", "--message", "Reworded");
  expect(pull.event("pull_request_target")).toMatchObject({
    payload: { action: "synchronize", before, after: pull.headSha },
    env: { GITHUB_SHA: main, GITHUB_REF: "refs/heads/main" },
  });
  const push = (from) => forge.pushEvent({ branch: "feature", before: from }).payload;
  expect(push(before)).toMatchObject({ forced: true, created: false, after: pull.headSha });
  expect(push(null)).toMatchObject({ forced: false, created: true, before: "0".repeat(40) });

  expect(pull.event("workflow_run").payload.workflow_run.pull_requests).toHaveLength(1);
  repository.git("branch", "forked");
  const fork = forge.openPullRequest({ head: "forked", fork: true });
  expect(fork.event("workflow_run").payload.workflow_run).toMatchObject({
    head_repository: { full_name: "contributor/shop" },
    pull_requests: [],
  });
});
