import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { runCli } from "../testing/cli.ts";
import { renderJob } from "./gitlab-job.ts";

const COMMIT = "1234567890".repeat(4);
const init = ({ path }, ...args) =>
  runCli(["init", "--source", `tools/revtrace@${COMMIT}`, ...args], { cwd: path });
const read = ({ path }, name) => readFileSync(join(path, name), "utf8");

test.each([
  ["git@gitlab.example.com:acme/web/shop.git", [], true],
  ["https://git.example.com/acme/shop", ["--forge", "gitlab"], true],
  ["https://gitlab.com/acme/shop", ["--forge", "github"], false],
  ["https://github.com/acme/gitlab", [], false],
])("with the origin %s and %j, a GitLab job: %s", async (origin, flags, isGitLab) => {
  using repository = createTempRepository({ "a.js": "a\n" });
  repository.git("remote", "add", "origin", origin);
  await init(repository, ...flags);
  const { stdout } = await init(repository, ...flags);
  const has = (name) => existsSync(join(repository.path, name));
  expect([".gitlab-ci.yml", ".github", ".gitlab"].map(has)).toEqual([isGitLab, !isGitLab, false]);
  expect([stdout.includes("Wrote"), stdout.includes("GITLAB_TOKEN")]).toEqual([false, isGitLab]);
});

test("a pipeline that exists is kept, and told what to include", async () => {
  using repository = createTempRepository({ ".gitlab-ci.yml": "mine: {}\n" });
  repository.git("remote", "add", "origin", "https://git.example.com/acme/shop");
  const { stdout } = await init(repository);
  expect(read(repository, ".gitlab-ci.yml")).toBe("mine: {}\n");
  expect(stdout).toContain("- local: .gitlab/revtrace.yml");
  const { variables, cache, script } = parse(read(repository, ".gitlab/revtrace.yml")).revtrace;
  expect([variables.GIT_STRATEGY, cache.when]).toEqual(["none", "always"]);
  expect(script.join("\n")).toMatch(new RegExp(`tools/revtrace.git.*${COMMIT}.* --post$`, "s"));
});

test.each([
  ["azure", 'cat "$AZURE_FEDERATED_TOKEN_FILE"'],
  ["bedrock", 'cat "$AWS_WEB_IDENTITY_TOKEN_FILE"'],
  [
    "vertex",
    `cat "$(node -p 'require(process.env.GOOGLE_APPLICATION_CREDENTIALS).credential_source.file')"`,
  ],
])("the job hands its OIDC token to %s", (provider, findToken) => {
  using folder = createTempFolder();
  const { id_tokens, script } = parse(renderJob({ version: "1.2.3" }, provider)).revtrace;
  expect(script.pop()).toContain(`revtrace@1.2.3 --post --provider ${provider}`);
  const env = { PATH: process.env.PATH, TMPDIR: folder.path, [Object.keys(id_tokens)[0]]: "jwt" };
  const shown = execFileSync("sh", ["-ec", [...script, findToken].join("\n")], { env });
  expect(String(shown)).toBe("jwt");
});
