import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository, startForgeServer } from "@revtrace/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { fetchCommits } from "./fetch-commits.ts";
import { createGit } from "./git.ts";
import { findRepository } from "./repository.ts";

afterEach(() => vi.unstubAllEnvs());

async function createScene() {
  const stack = new AsyncDisposableStack();
  const origin = stack.use(createTempRepository({ "a.js": "zero\n" }));
  const base = origin.commit("One", { "a.js": "one\n" });
  origin.commit("Between", { "a.js": "between\n" });
  const head = origin.commit("Two", { "a.js": "two\n" });
  const { path: folder } = stack.use(createTempFolder());
  const forge = stack.use(await startForgeServer(origin));
  const credential = btoa(`x-access-token:${forge.token}`);
  const remote = { url: forge.cloneUrl, authorization: `Basic ${credential}` };
  const fetch = (more = {}) => fetchCommits({ remote, commits: [base, head], folder, ...more });
  return Object.assign(stack, { origin, base, head, folder, forge, credential, fetch });
}

test("fetches two commits without their history, once, and stores no credential", async () => {
  await using scene = await createScene();
  const { base, head, forge, folder } = scene;
  using fetched = await scene.fetch();
  const { repository } = fetched;
  expect(await repository.diffAt({ base, head })).toBe(scene.origin.git("diff", base, head));
  expect(await repository.workspaceAt({ base, head }).readFile("a.js", "base")).toBe("one\n");
  expect(String(await createGit(repository.root).run(["rev-list", "--all", "--count"]))).toBe(
    "2\n",
  );

  const stored = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => `${entry.name} ${readFileSync(join(entry.parentPath, entry.name))}`)
    .join();
  for (const text of [forge.token, scene.credential, "a.js two"])
    expect(stored).not.toContain(text);

  const requests = forge.requests.length;
  using again = await scene.fetch();
  expect([again.repository.root, forge.requests.length]).toEqual([repository.root, requests]);
});

test("concurrent runs end with one whole repository, and a damaged one is replaced", async () => {
  await using scene = await createScene();
  const all = await Promise.all([scene.fetch(), scene.fetch(), scene.fetch()]);
  for (const each of all) scene.use(each);
  expect(readdirSync(scene.folder)).toHaveLength(1);
  rmSync(join(all[0].repository.root, "objects", "pack"), { recursive: true });
  using mended = await scene.fetch();
  expect(await mended.repository.holds([scene.base, scene.head])).toBe(true);
});

test("in a working tree, git doesn't see what was fetched", async () => {
  await using scene = await createScene();
  using _ = await scene.fetch({ folder: join(scene.origin.path, "state") });
  expect(scene.origin.git("status", "--porcelain")).toBe("");
});

test("keeps the four latest and those in use, and removes only its own", async () => {
  await using scene = await createScene();
  const plant = (name: string, minutesAgo: number): string => {
    const time = new Date(Date.now() - minutesAgo * 60_000);
    mkdirSync(join(scene.folder, name));
    utimesSync(join(scene.folder, name), time, time);
    return name;
  };
  const old = [1, 2, 3, 4, 5, 6].map((at) => plant(`${String(at).repeat(32)}.git`, at * 10));
  const drafts = [plant(`${"a".repeat(32)}.killed`, 5), plant(`${"a".repeat(32)}.active`, 0)];
  const others = plant("notes", 999);
  using _ = await scene.fetch();
  const left = [...old, ...drafts, others].filter((name) => existsSync(join(scene.folder, name)));
  expect(left).toEqual([...old.slice(0, 4), drafts[1], others]);
});

test("the user's git config neither redirects it nor gets asked for a password", async () => {
  await using scene = await createScene();
  await using other = await startForgeServer(scene.origin);
  using home = createTempFolder();
  const asked = join(home.path, "asked");
  const config = `[url "${other.serverUrl}"]\ninsteadOf = ${scene.forge.serverUrl}\n[credential]\nhelper = "!touch ${asked}"\n`;
  writeFileSync(join(home.path, "config"), config);
  writeFileSync(join(home.path, "ask"), `#!/bin/sh\ntouch ${asked}\n`, { mode: 0o755 });
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(home.path, "config"));
  vi.stubEnv("SSH_ASKPASS", join(home.path, "ask"));

  await expect(scene.fetch({ remote: { url: scene.forge.cloneUrl } })).rejects.toThrow(
    "git failed",
  );
  expect([existsSync(asked), other.requests, readdirSync(scene.folder)]).toEqual([false, [], []]);
});

test("follows no redirect, and repeats no credential that the server echoes", async () => {
  await using scene = await createScene();
  await using other = await startForgeServer(scene.origin);
  const location = `${other.cloneUrl}/info/refs?service=git-upload-pack`;
  scene.forge.fail(/refs/, { raw: "", status: 302, headers: { location } });
  await expect(scene.fetch()).rejects.toThrow("302");
  expect(other.requests).toEqual([]);

  const raw = `Bad: ${scene.credential} ${scene.forge.token}`;
  scene.forge.fail(/refs/, { raw, status: 403, headers: { "content-type": "text/plain" } });
  await expect(scene.fetch()).rejects.toThrow("Bad: *** ***");
});

test("a shallow clone lacks the base, and a partial one its files", async () => {
  await using scene = await createScene();
  const { origin, base, head, folder } = scene;
  origin.git("config", "uploadpack.allowFilter", "true");
  const holds = async (flag: string): Promise<boolean | undefined> => {
    origin.git("clone", flag, `file://${origin.path}`, join(folder, flag));
    return (await findRepository(join(folder, flag)))?.holds([base, head]);
  };
  expect(await holds("--quiet")).toBe(true);
  expect(await holds("--depth=1")).toBe(false);
  expect(await holds("--filter=blob:none")).toBe(false);
});
