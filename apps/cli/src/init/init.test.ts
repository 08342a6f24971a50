import { existsSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseConfig } from "@revtrace/engine/internal";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { runCli } from "../testing/cli.ts";
import { findCheckoutSource } from "./source.ts";

const COMMIT = "1234567890".repeat(4);
const WORKFLOW = ".github/workflows/revtrace.yml";
const SHARED = readFileSync(
  join(import.meta.dirname, "../../../../.github/workflows/review.yml"),
  "utf8",
);
const init = (cwd, ...args) =>
  runCli(["init", "--source", `tools/revtrace@${COMMIT}`, ...args], { cwd });
const read = (repository, name) => readFileSync(join(repository.path, name), "utf8");

test("from any folder, it writes a config and a least-privilege workflow", async () => {
  using repository = createTempRepository({ "src/a.js": "a\n" });
  const { exitCode, stdout } = await init(join(repository.path, "src"), "--provider", "google");

  expect(exitCode).toBe(0);
  const config = read(repository, "revtrace.yaml");
  expect(parseConfig(config, "config").failOn).toBe("high");
  const withExamples = config.replace(/^# (?=[a-z ])/gm, "");
  expect(parseConfig(withExamples, "config").instructions).toHaveLength(1);

  const workflow = read(repository, WORKFLOW);
  const { on, jobs } = parse(workflow);
  expect(workflow.trimEnd().split("\n").length).toBeLessThanOrEqual(16);
  expect(jobs.revtrace).toEqual({
    uses: `tools/revtrace/.github/workflows/review.yml@${COMMIT}`,
    permissions: { contents: "read", actions: "read", "pull-requests": "write" },
    secrets: { REVTRACE_STATE_SECRET: expect.any(String), GOOGLE_API_KEY: expect.any(String) },
  });
  expect(on).toMatchObject({ merge_group: null, push: { branches: ["main"] } });
  expect(on.pull_request.types).toContain("edited");
  expect(stdout).toContain("gh secret set GOOGLE_API_KEY --app dependabot");
  expect(stdout).toMatch(/REVTRACE_STATE_SECRET .* --app dependabot/);
});

test("only the workflow for replies may start runs, and it gets no secret", async () => {
  using repository = createTempRepository({ "a.js": "a\n" });
  await init(repository.path);
  const { on, jobs } = parse(read(repository, ".github/workflows/revtrace-replies.yml"));
  expect(on).toEqual({ pull_request_review_comment: { types: ["created"] } });
  expect(jobs).toEqual({
    replies: {
      uses: `tools/revtrace/.github/workflows/replies.yml@${COMMIT}`,
      permissions: { contents: "read", actions: "write", "pull-requests": "read" },
      with: { workflow: "revtrace.yml" },
    },
  });
  expect(read(repository, WORKFLOW)).not.toMatch(/comment|actions: write/);
});

test("it overwrites nothing, under either spelling or behind a link", async () => {
  using repository = createTempRepository({ ".github/workflows/revtrace.yaml": "mine\n" });
  symlinkSync("nowhere", join(repository.path, "revtrace.yml"));
  const { exitCode, stdout } = await runCli(["init"], { cwd: repository.path });

  expect(exitCode).toBe(0);
  expect(stdout).toContain("Kept revtrace.yml");
  expect(readlinkSync(join(repository.path, "revtrace.yml"))).toBe("nowhere");
  expect(
    repository.git("status", "--porcelain", "--untracked-files=all", ".github", "*.yaml"),
  ).toBe("");
});

test("the default branch is origin's, and is written as a literal filter", async () => {
  using repository = createTempRepository({ "a.js": "a\n" });
  repository.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/c++/next");
  await init(repository.path);
  expect(parse(read(repository, WORKFLOW)).on.push.branches).toEqual(["c\\+\\+/next"]);
});

test.each([
  [["--source", "tools/revtrace@main"], /full commit id/],
  [["--branch", "two words"], /can't be a branch's name/],
  [["--provider", "ollama"], /openai, anthropic/],
  [[], /Pass --branch/],
])("%j is refused, and nothing is written", async (args, message) => {
  using repository = createTempRepository({ "a.js": "a\n" });
  repository.git("branch", "master");
  const { exitCode, stderr } = await init(repository.path, ...args);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(repository.path, "revtrace.yaml"))).toBe(false);
});

test.each([
  ["azure", "azure/login"],
  ["bedrock", "aws-actions/configure-aws-credentials"],
  ["vertex", "google-github-actions/auth"],
])("%s signs in with %s, and stores no key", async (provider, action) => {
  using repository = createTempRepository({ "a.js": "a\n" });
  const { stdout } = await init(repository.path, "--provider", provider);

  const workflow = read(repository, WORKFLOW);
  const { revtrace } = parse(workflow).jobs;
  expect(revtrace).toMatchObject({ with: { provider }, permissions: { "id-token": "write" } });
  expect(Object.keys(revtrace.secrets)).toEqual(["REVTRACE_STATE_SECRET"]);
  const { steps } = parse(SHARED).jobs.review;
  const login = steps.find((step) => step.if?.includes(`'${provider}'`));
  expect(login.uses.split("@")[0]).toBe(action);
  const named = stdout.match(/(?<=gh variable set )\w+/g);
  const variablesIn = (text) => text.match(/(?<=vars\.)\w+/g);
  expect(named).toEqual(expect.arrayContaining(variablesIn(workflow + JSON.stringify(login))));
  expect(variablesIn(workflow + SHARED)).toEqual(expect.arrayContaining(named));
});

test("outside a repository, it says so", async () => {
  using folder = createTempFolder();
  expect((await init(folder.path)).stderr).toContain("needs a git working tree");
});

describe("with no --source", () => {
  function checkout(folder = "apps/cli/dist") {
    const repository = createTempRepository({
      "apps/action/action.yml": "",
      [`${folder}/bin.js`]: "",
    });
    repository.git("remote", "add", "origin", "git@github.com:tools/revtrace.git");
    repository.git("update-ref", "refs/remotes/origin/main", "HEAD");
    const source = (host = "github.com") => findCheckoutSource(join(repository.path, folder), host);
    return { ...repository, source };
  }

  test("the source is the checkout's origin at its commit", async () => {
    using own = checkout();
    const commit = own.git("rev-parse", "HEAD").trim();
    expect(await own.source()).toEqual({ repository: "tools/revtrace", commit });
  });

  const placeholder = (cause) => ({
    commit: "0".repeat(40),
    unknownBecause: expect.stringContaining(cause),
  });

  test("a source that the workflow couldn't fetch becomes a placeholder", async () => {
    using own = checkout();
    expect(await own.source("git.example.com")).toMatchObject(
      placeholder("no origin on git.example.com"),
    );
    own.commit();
    expect(await own.source()).toMatchObject(placeholder("has not been pushed"));
    own.git("remote", "remove", "origin");
    expect(await own.source()).toMatchObject(placeholder("no origin on github.com"));
  });

  test("both files are written all the same, and the output says what is left to do", async () => {
    using repository = createTempRepository({ "a.js": "a\n" });
    repository.git("remote", "add", "origin", "https://git.example.com/team/shop.git");
    const { exitCode, stdout } = await runCli(["init"], { cwd: repository.path });
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/Wrote revtrace.yaml.*fails until you finish it/s);
    expect(read(repository, WORKFLOW)).toContain(`source-commit: "${"0".repeat(40)}"`);
  });

  test("an installed copy does not take its user's repository for Revtrace's", async () => {
    using users = checkout("node_modules/revtrace/dist");
    expect(await users.source()).toMatchObject(placeholder("does not run from a checkout"));
  });
});
