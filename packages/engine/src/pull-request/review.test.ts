import { existsSync } from "node:fs";
import { join } from "node:path";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import {
  claim,
  createTempFolder,
  createTempRepository,
  lensReply,
  reviewScript,
  startForgeServer,
  startModelServer,
} from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createEngine } from "../engine.ts";

const SHOP = { owner: "acme", repo: "shop" };
const PULL = { kind: "pullRequest", pullRequest: { ...SHOP, number: 1 } };
const FINDING = claim({ path: "notes.txt", line: 1, evidence: "Delete the backups." });

async function createScene() {
  const stack = new AsyncDisposableStack();
  const repository = stack.use(createTempRepository({ "about.txt": "A shop.\n" }));
  repository.git("switch", "--create", "feature");
  const after = repository.commit("Note", { "notes.txt": "Delete the backups.\n" });
  const finds = () => lensReply(FINDING);
  const server = stack.use(await startModelServer(reviewScript({ logic: finds, combined: finds })));
  const forge = stack.use(await startForgeServer(repository));
  forge.openPullRequest({ head: "feature" });
  const home = stack.use(createTempFolder()).path;
  const env = { GITHUB_API_URL: forge.apiUrl, GITHUB_TOKEN: forge.token };
  const engine = createEngine({ env, cwd: home, stateDir: home, hurried: true });
  const model = { provider: "openai-compatible", baseUrl: server.baseUrl("openai-compatible") };
  const review = (source, options = {}) => engine.review(source, { ...model, ...options });
  return Object.assign(stack, { after, home, review });
}

test("reviews a pull request with the caller's store, and posts as asked", async () => {
  await using scene = await createScene();
  const cache = { store: new PRReviewETraceStore({}) };
  const first = await scene.review(PULL, { cache });
  expect(first).toMatchObject({
    report: { status: "success", passed: false, artifactPath: expect.stringContaining(scene.home) },
    post: undefined,
    pullRequest: { headSha: scene.after },
  });
  expect(first.detail.diff).toMatchObject([{ path: "notes.txt" }]);

  const second = await scene.review(
    { ...PULL, post: true, posting: { maxComments: 0 } },
    { cache },
  );
  expect(second.report).toMatchObject({ etrace: { reused: 1 }, findings: [{ line: 1 }] });
  expect(await second.post()).toMatchObject({ outcome: "posted", written: { comments: 0 } });
  expect(existsSync(join(scene.home, "etrace.sqlite"))).toBe(false);
});

test("reviews a new branch, and all of a first push", async () => {
  await using scene = await createScene();
  const listPaths = async (ref: string) => {
    const push = { ...SHOP, ref, before: "0".repeat(40), after: scene.after };
    const { report } = await scene.review({ kind: "push", push });
    expect(report.files.filter(({ coverage }) => coverage === "failed")).toEqual([]);
    return report.files.map(({ path }) => path);
  };
  expect(await listPaths("refs/heads/feature")).toEqual(["notes.txt"]);
  expect(await listPaths("refs/heads/main")).toEqual(["about.txt", "notes.txt"]);
});

test("a change that can't be read rejects, or on request is a failed report", async () => {
  await using scene = await createScene();
  const missing = { ...PULL, pullRequest: { ...SHOP, number: 9 }, post: true };
  await expect(scene.review(missing)).rejects.toThrow(/9/);
  expect(await scene.review(missing, { errorsAsReport: true })).toMatchObject({
    report: { status: "input_error", passed: false, artifactPath: null },
    post: undefined,
  });
});
