import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import {
  createTempRepository,
  reviewScript,
  startForgeServer,
  startModelServer,
} from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createEngine } from "../engine.ts";

const LOCAL = { kind: "repository", base: "main" };

/** The server holds one repository, so the shared config is on another of its branches. */
async function createScene() {
  const stack = new AsyncDisposableStack();
  const repository = stack.use(createTempRepository({ "about.txt": "A shop.\n" }));
  const pin = (text: string): void => {
    repository.git("switch", "--force-create", "rules", "main");
    const sha = repository.commit("Share", { "org.yaml": `instructions: [{ text: ${text} }]` });
    repository.git("switch", "main");
    repository.commit("Pin", { "revtrace.yaml": `extends: acme/shop:org.yaml@${sha}\n` });
    repository.git("switch", "--force-create", "feature");
    repository.commit("Drop the rules", { "a.py": "x = 1\n", "revtrace.yaml": "effort: low\n" });
  };
  pin("Count in cents.");
  const server = stack.use(await startModelServer(reviewScript({})));
  const forge = stack.use(await startForgeServer(repository));
  repository.git("remote", "add", "origin", forge.cloneUrl);
  const model = { provider: "openai-compatible", baseUrl: server.baseUrl("openai-compatible") };
  const open = (env = { GITHUB_TOKEN: forge.token }) =>
    createEngine({
      env: { GITHUB_API_URL: forge.apiUrl, ...env },
      cwd: repository.path,
      hurried: true,
    });
  const review = async (source = LOCAL, env = undefined) =>
    (await open(env).review(source, { ...model, errorsAsReport: true })).report;
  return Object.assign(stack, { repository, server, forge, pin, review });
}

test("a clone reads the base's pin once, and a new pin's rules are not served from the cache", async () => {
  await using scene = await createScene();
  const { forge, server, review, repository } = scene;
  expect(await review()).toMatchObject({ passed: true });
  expect(server.requests[0].system).toContain("Count in cents.");
  expect(await review()).toMatchObject({ etrace: { reused: 2 } });
  expect(forge.requests).toHaveLength(1);

  const folder = join(repository.path, ".git/revtrace/shared-configs");
  truncateSync(join(folder, readdirSync(folder)[0]), 65);
  expect(await review()).toMatchObject({ etrace: { reused: 2 } });
  await review(LOCAL, { GITHUB_TOKEN: forge.token, CI: "1" });
  expect(forge.requests).toHaveLength(3);

  scene.pin("Count in pence.");
  expect(await review()).toMatchObject({ etrace: { reused: 0 } });
  expect(server.requests.at(-1).system).toContain("Count in pence.");
});

test("a pull request fails until a token may read the shared config", async () => {
  await using scene = await createScene();
  const { forge, server, review } = scene;
  forge.openPullRequest({ head: "feature" });
  const pull = { kind: "pullRequest", pullRequest: { owner: "acme", repo: "shop", number: 1 } };
  forge.fail(/org\.yaml/, { status: 404 });
  expect(await review(pull)).toMatchObject({
    status: "input_error",
    passed: false,
    reasons: [expect.stringMatching(/acme\/shop:org.yaml@.*set GITHUB_CONFIG_TOKEN/)],
  });
  expect(server.requests).toEqual([]);

  const expired = await review(pull, { GITHUB_TOKEN: forge.token, GITHUB_CONFIG_TOKEN: "old" });
  expect(expired.reasons[0]).toMatch(/401.*GITHUB_CONFIG_TOKEN has not expired/);
  const env = { GITHUB_TOKEN: forge.token, GITHUB_CONFIG_TOKEN: forge.createToken() };
  expect(await review(pull, env)).toMatchObject({ passed: true });
  expect(server.requests[0].system).toContain("Count in cents.");
});

test("an origin on no configured host is never asked", async () => {
  await using scene = await createScene();
  const report = await scene.review(LOCAL, { GITHUB_API_URL: "", GITHUB_TOKEN: "secret" });
  expect(report.reasons[0]).toMatch(/no origin here is on a configured host. Set one of GITHUB/);
  expect(scene.forge.requests).toEqual([]);
});
