import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { runCli } from "../testing/cli.ts";

const COMMIT = "1234567890".repeat(4);
const INIT = ["init", "--source", `tools/revtrace@${COMMIT}`];

test.each([
  ["gitea", "git@gitea.example.com:acme/shop.git", {}],
  ["forgejo", "https://git.example.com/acme/shop", { FORGEJO_URL: "https://git.example.com" }],
])("on %s, the job is held to its commit, and its build gets no key", async (host, origin, env) => {
  using repository = createTempRepository({ "a.js": "a\n" });
  repository.git("remote", "add", "origin", origin);
  const init = () => runCli([...INIT, "--provider", "anthropic"], { cwd: repository.path, env });
  expect((await init()).stdout).toContain("ANTHROPIC_API_KEY, a secret");
  expect((await init()).stdout).not.toContain("Wrote");

  const file = join(repository.path, `.${host}/workflows/revtrace.yml`);
  const { on, jobs } = parse(readFileSync(file, "utf8"));
  const [build, review] = jobs.review.steps;
  expect(on.pull_request.branches).toEqual(["main"]);
  expect([Object.keys(build.env), build.run]).toEqual([
    ["REVTRACE_GIT_URL"],
    expect.stringContaining(COMMIT),
  ]);
  expect(review.run).toContain('--head "$HEAD_COMMIT" --post');
  expect(Object.keys(review.env)).toContain(`${host.toUpperCase()}_TOKEN`);
  expect(existsSync(join(repository.path, ".github"))).toBe(false);
});

test("the job goes beside the workflows that the host already runs", async () => {
  using repository = createTempRepository({ ".github/workflows/ci.yml": "on: push\n" });
  await runCli([...INIT, "--forge", "gitea"], { cwd: repository.path });
  expect(repository.git("status", "--porcelain")).toBe(
    "?? .github/workflows/revtrace.yml\n?? revtrace.yaml\n",
  );
});

test("a cloud that needs OIDC is refused, and nothing is written", async () => {
  using repository = createTempRepository({ "a.js": "a\n" });
  const flags = ["--forge", "gitea", "--provider", "bedrock"];
  const { exitCode, stderr } = await runCli([...INIT, ...flags], { cwd: repository.path });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("OIDC")]);
  expect(repository.git("status", "--porcelain")).toBe("");
});
