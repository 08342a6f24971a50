import { createTempRepository, startGitLabServer } from "@revtrace/testkit";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { gitlab } from "./index.ts";

const repository = createTempRepository({ "a.txt": "a\n" });
afterAll(repository[Symbol.dispose]);
repository.git("switch", "--quiet", "--create", "feature");
repository.commit("Change", { "a.txt": "b\n", "c/d e.txt": "c\nd\n" });
const REF = { owner: "acme/web", repo: "shop", number: 1 };

async function connect(options = {}) {
  const server = await startGitLabServer(repository, options);
  onTestFinished(server.close);
  server.openMergeRequest({ head: "feature" });
  const waits = [];
  const env = { GITLAB_URL: server.url, GITLAB_TOKEN: server.token };
  const forge = gitlab.connect({ env, hurried: true, onWait: (text) => waits.push(text) });
  return { server, forge, waits };
}

const json = (body, headers = {}) => ({
  raw: JSON.stringify(body),
  headers: { "content-type": "application/json", ...headers },
});

test("it waits for a diff that is not ready, for a rate limit and for a failing server", async () => {
  const { server, forge, waits } = await connect();
  server.state.unprepared = 2;
  server.fail(/diffs/, { status: 429, headers: { "retry-after": "3" } });
  server.fail(/diffs/, { status: 502 }, 2);
  const { diff } = await forge.readChange(REF);
  expect([diff.complete, diff.files.length, waits.length]).toEqual([true, 2, 1]);

  server.state.unprepared = Infinity;
  await expect(forge.readChange(REF)).rejects.toThrow("has no diff for the head");
  server.fail(/merge_requests/, { status: 429, headers: { "retry-after": "900" } });
  await expect(forge.readChange(REF)).rejects.toMatchObject({ kind: "rate_limit" });
});

test("a cut list is incomplete, and a cut or collapsed diff has no hunks", async () => {
  const { server, forge } = await connect({ limits: { files: 1 } });
  expect((await forge.readChange(REF)).diff.complete).toBe(false);

  const file = { old_path: "a", new_path: "a", new_file: false, deleted_file: false };
  const diff = "@@ -1 +1,2 @@\n-a\n+b\n+c\n";
  const files = [{ diff }, { diff: diff.slice(0, -3) }, { diff, collapsed: true }];
  server.fail(/diffs/, json(files.map((one) => ({ ...file, ...one }))));
  const shown = (await forge.readChange(REF)).diff.files;
  expect(shown.map(({ hunks }) => hunks)).toEqual([diff, "", ""]);
});

test("a paging link is never followed, and endless pages end", async () => {
  const { server, forge } = await connect({ limits: { pageSize: 1 } });
  const { server: other } = await connect();
  const endless = json([], { link: `<${other.url}/api/v4/user?page=2>; rel="next"` });
  server.fail(/diffs/, endless);
  const { diff } = await forge.readChange(REF);
  expect([diff.complete, diff.files[0].path, other.requests]).toEqual([false, "c/d e.txt", []]);

  server.fail(/tree/, endless, Infinity);
  expect(await forge.files(REF).readTree("feature")).toBeNull();
});

test("files are read through the API, and dots lead nowhere", async () => {
  const { server, forge } = await connect();
  const files = forge.files(REF);
  const { sha } = (await files.readFolder("feature", "c")).get("c/d e.txt");
  const contents = [await files.readFile("feature", "c/d e.txt"), await files.readBlob(sha)];
  expect(contents.map(String)).toEqual(["c\nd\n", "c\nd\n"]);
  expect(await files.readFile("main", "c/d e.txt")).toBeNull();
  const asked = server.requests.length;
  expect([await files.readFile("main", ".."), server.requests.length]).toEqual([null, asked]);
});

test("a token's check names its account, and refuses a project that it can't see", async () => {
  const { forge } = await connect();
  expect(await forge.checkToken(REF)).toBe("revtrace-bot");
  await expect(forge.checkToken({ ...REF, repo: "other" })).rejects.toThrow("Can't read");
});
