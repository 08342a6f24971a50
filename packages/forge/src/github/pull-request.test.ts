import { InputError, parseDiff } from "@revtrace/core";
import { expect, test } from "vitest";
import { completeFromGit } from "../diff/complete-diff.ts";
import { readPullRequest } from "./pull-request.ts";
import { createScene, numberedFiles, PULL, shownText } from "./reading.fixture.ts";

test.each([false, true])("reads a pull request (Enterprise: %s)", async (enterprise) => {
  await using scene = await createScene(undefined, undefined, { enterprise });
  const { repository, forge, base } = scene;
  repository.git("switch", "main");
  const tip = repository.commit("Move on", { "b.js": "other\n" });
  const pull = forge.openPullRequest({
    head: "feature",
    title: "Count on",
    body: "To two.",
    draft: true,
    fork: true,
    labels: ["safe"],
  });
  const { pullRequest, diff } = await readPullRequest(scene.client, { ...PULL, number: 2 });
  expect(pullRequest).toEqual({
    ...PULL,
    number: 2,
    url: pull.url,
    title: "Count on",
    description: "To two.",
    author: "contributor",
    state: "open",
    draft: true,
    fork: true,
    labels: ["safe"],
    baseRef: "main",
    baseSha: tip,
    headRef: "feature",
    headSha: pull.headSha,
    mergeBaseSha: base,
  });
  expect(shownText(diff)).toBe(repository.git("diff", "main...feature"));
  expect(forge.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
});

test("after a 406 it pages through the files", async () => {
  const limits = { diffFiles: 2, pageSize: 2 };
  await using scene = await createScene(undefined, numberedFiles(5, "new"), { limits });
  const { diff } = await readPullRequest(scene.client, PULL);
  expect(diff.complete).toBe(true);
  expect(diff.files.map(({ hunks }) => hunks)).toEqual(
    [0, 1, 2, 3, 4].map((at) => `@@ -0,0 +1 @@\n+new ${at}\n`),
  );
  expect(scene.forge.requests.filter(({ status }) => status === 406)).toHaveLength(1);
});

test("git supplies the files past GitHub's 3,000", async () => {
  await using scene = await createScene(undefined, numberedFiles(3002, "new"));
  const { diff } = await readPullRequest(scene.client, PULL);
  expect([diff.files.length, diff.complete]).toEqual([3000, false]);
  const completed = completeFromGit(diff, scene.repository.git("diff", "main", "feature"));
  expect(parseDiff(completed.diff).files).toHaveLength(3002);
});

test.each([{}, { diffFiles: 1, pageSize: 1 }])(
  "a head that moves at any request gives one head's change (%o)",
  async (limits) => {
    await using scene = await createScene(undefined, numberedFiles(2, "first"), { limits });
    const { forge, repository, client } = scene;
    await readPullRequest(client, PULL);
    const requests = forge.requests.length;
    for (let moveAt = 2; moveAt <= requests; moveAt++) {
      let seen = 0;
      const remove = forge.intercept(() => {
        if (++seen === moveAt) repository.commit("Push", numberedFiles(2, `push${moveAt}`));
        return undefined;
      });
      const { pullRequest, diff } = await readPullRequest(client, PULL);
      remove();
      expect(pullRequest.headSha).toBe(scene.pull.headSha);
      expect(diff.files.map(({ hunks }) => /push\d+/.exec(hunks)?.[0])).toEqual(
        Array(2).fill(`push${moveAt}`),
      );
    }
  },
);

test("a head that never rests is an error", async () => {
  await using scene = await createScene();
  scene.forge.intercept(() => void scene.repository.commit());
  await expect(readPullRequest(scene.client, PULL)).rejects.toThrow("moved each of the 3 times");
});

test.each([
  ["an empty diff", { raw: "", headers: { "content-type": "text/plain" } }],
  ["a diff that GitHub gave up on", { status: 422 }],
])("%s is not taken for no change", async (_, fault) => {
  await using scene = await createScene();
  scene.forge.intercept(({ headers }) => (headers.accept?.includes("diff") ? fault : undefined));
  const { diff } = await readPullRequest(scene.client, PULL);
  expect(diff.files).toMatchObject([{ path: "a.js", additions: 1 }]);
});

test.each([0, 1, 2, 3])("a sign-in page in place of reply %i is an error", async (at) => {
  await using scene = await createScene();
  const page = { raw: "<html>Sign in</html>", headers: { "content-type": "text/html" } };
  scene.forge.intercept(() => (scene.forge.requests.length === at + 1 ? page : undefined));
  await expect(readPullRequest(scene.client, PULL)).rejects.toMatchObject({ kind: "bad_reply" });
});

test.each([
  [{ GITHUB_TOKEN: "" }, 1, "set GITHUB_TOKEN or GH_TOKEN if the repository is private"],
  [{ GITHUB_TOKEN: "expired" }, 1, "wants a valid token"],
  [{}, 9, "Can't read acme/shop#9"],
])("a refusal names its cure (%o, #%i)", async (env, number, cure) => {
  await using scene = await createScene();
  const error = await readPullRequest(scene.connect({ env }), { ...PULL, number }).catch((e) => e);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cure);
});
