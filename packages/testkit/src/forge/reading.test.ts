import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { numbered, openScene } from "./forge.fixture.ts";

const DIFF = { accept: "application/vnd.github.diff" };

it("diffs from the merge base, and keeps base.sha until the next push", async () => {
  const { repository, call } = await openScene();
  const opened = repository.git("rev-parse", "main").trim();
  repository.git("switch", "--quiet", "main");
  const moved = repository.commit("Elsewhere", { "b.txt": "b\n" });
  expect((await call("GET pulls/1")).json.base.sha).toBe(opened);

  repository.git("switch", "--quiet", "feature");
  const head = repository.commit("Again");
  expect((await call("GET pulls/1")).json).toMatchObject({
    base: { sha: moved },
    head: { sha: head },
    changed_files: 1,
    commits: 2,
  });
  expect((await call("GET pulls/1", DIFF)).text).toBe(repository.git("diff", "main...feature"));
  expect((await call(`GET compare/${moved}...${head}`)).json).toMatchObject({
    status: "diverged",
    merge_base_commit: { sha: opened },
    files: [{ filename: "a.txt" }],
  });
});

it.each([{ diffFiles: 1 }, { diffLines: 10 }])("refuses a diff past %o", async (limits) => {
  const { call } = await openScene({ limits }, { "b.txt": "b\n" });
  expect(await call("GET pulls/1", DIFF)).toMatchObject({
    status: 406,
    json: { errors: [{ code: "too_large" }] },
  });
});

it("lists files with no patch when they are binary, large or only renamed", async () => {
  const { call } = await openScene(
    { limits: { patchLines: 10, countedLines: 20 } },
    {
      "b.bin": new Uint8Array([0, 1]),
      "huge.txt": "x\n".repeat(21),
      "large.txt": "y\n".repeat(11),
      "old.txt": null,
      "renamed.txt": "kept\nas is\n",
      'é "q".txt': "diff --git a b\n",
    },
  );
  const { json } = await call("GET pulls/1/files");
  expect(
    json.slice(1).map((file) => [file.filename, file.status, file.changes, file.patch]),
  ).toEqual([
    ["b.bin", "added", 0, undefined],
    ["huge.txt", "added", 0, undefined],
    ["large.txt", "added", 11, undefined],
    ["renamed.txt", "renamed", 0, undefined],
    ['é "q".txt', "added", 1, "@@ -0,0 +1 @@\n+diff --git a b"],
  ]);
});

it("pages the files under an Enterprise prefix, and ends the list at its cap", async () => {
  const { forge, call } = await openScene(
    { enterprise: true, limits: { listedFiles: 3 } },
    { b: "b\n", c: "c\n", d: "d\n" },
  );
  const first = await call("GET pulls/1/files?per_page=2");
  expect(first.headers.get("link")).toContain(
    `<${forge.serverUrl}/api/v3/repos/acme/shop/pulls/1/files?per_page=2&page=2>; rel="next"`,
  );
  const second = await call("GET pulls/1/files?per_page=2&page=2");
  expect(second.json.map((file) => file.filename)).toEqual(["c"]);
  expect(second.headers.get("link")).not.toContain("next");
  const headers = { authorization: `Bearer ${forge.token}` };
  expect((await fetch(`${forge.serverUrl}/repos/acme/shop`, { headers })).status).toBe(404);
});

it("serves contents and trees at a ref", async () => {
  const { pull, call } = await openScene({ limits: { treeEntries: 3 } }, { "d/e #.txt": "e\n" });
  const raw = { accept: "application/vnd.github.raw+json" };
  expect((await call("GET contents/a.txt", raw)).text).toBe(numbered(40));
  expect((await call("GET contents/d%2Fe%20%23.txt?ref=feature", raw)).text).toBe("e\n");
  expect((await call("GET contents/d/e%20%23.txt?ref=feature")).json.content).toBe("ZQo=\n");
  expect((await call("GET contents/d?ref=feature")).json).toMatchObject([{ path: "d/e #.txt" }]);
  expect((await call("GET contents/d/e%20%23.txt")).status).toBe(404);
  const { json } = await call(`GET git/trees/${pull.headSha}?recursive=1`);
  expect(json).toMatchObject({
    truncated: true,
    tree: [{ path: "a.txt" }, { path: "d", type: "tree" }, { path: "d/e #.txt", size: 2 }],
  });
  expect((await call(`GET git/blobs/${json.tree[2].sha}`, raw)).text).toBe("e\n");
});

it("follows a symlink to a file, and answers for a folder in JSON even when asked for raw", async () => {
  const { repository, call } = await openScene({}, { "d/e.txt": "e\n" });
  symlinkSync("../a.txt", join(repository.path, "d/link"));
  symlinkSync("../../out", join(repository.path, "d/out"));
  repository.commit("Link");
  const raw = (path) =>
    call(`GET contents/${path}?ref=feature`, { accept: "application/vnd.github.raw" });
  expect((await raw("d/link")).text).toMatch(/^line 1\n/);
  expect((await raw("d/out")).text).toBe("../../out");
  expect((await raw("d")).json.map(({ type }) => type)).toEqual(["file", "symlink", "symlink"]);
});

it("finds a fork's pull request by its head, and not by its commit", async () => {
  const { repository, forge, pull, call } = await openScene();
  repository.git("switch", "--quiet", "--create", "patch", "main");
  const sha = repository.commit("Fork", { f: "f\n" });
  forge.openPullRequest({ head: "patch", fork: true, author: "outsider", draft: true });
  expect((await call("GET pulls?head=outsider:patch")).json).toMatchObject([
    { number: 2, draft: true, head: { repo: { full_name: "outsider/shop" } } },
  ]);
  expect((await call(`GET commits/${sha}/pulls`)).json).toEqual([]);
  expect((await call(`GET commits/${pull.headSha}/pulls`)).json).toMatchObject([{ number: 1 }]);
  expect((await call("GET contents/f?ref=patch")).status).toBe(404);
});

it("checks tokens and their permissions", async () => {
  const { forge, call, graphql } = await openScene({ collaborators: { lead: "maintain" } });
  const fetchStatus = async (route, token) => (await call(route, { token })).status;
  expect(await fetchStatus("GET pulls/1", null)).toBe(404);
  expect(await fetchStatus("GET pulls/1", "wrong")).toBe(401);
  expect(await fetchStatus("GET pulls/1", forge.createToken({ permissions: {} }))).toBe(403);
  expect(await fetchStatus("GET /repos/acme/other/pulls/1", forge.token)).toBe(404);
  expect((await call("GET /user")).json.message).toBe("Resource not accessible by integration");
  expect(await fetchStatus("GET /user", forge.createToken({ login: "lead" }))).toBe(200);
  expect((await graphql("{ viewer { login } }")).data.viewer.login).toBe("github-actions[bot]");
  expect((await call("GET collaborators/lead/permission")).json.permission).toBe("write");
  expect((await call("GET collaborators/other/permission")).json.permission).toBe("none");
});
