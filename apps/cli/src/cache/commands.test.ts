import { existsSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { createScene, OFF_BY_ONE } from "../testing/scene.ts";

async function cache(scene, ...args) {
  const { stdout, stderr, exitCode } = await scene.run(["cache", ...args, "--format", "json"]);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function tiersOf(scene, ...args) {
  const { files } = await cache(scene, "explain", ...scene.modelFlags(), ...args);
  return Object.fromEntries(files.map(({ path, tier, why }) => [path, `${tier}: ${why}`]));
}

const hasState = ({ repository }) => existsSync(join(repository.path, ".git/revtrace"));

test("with no cache, the commands answer and create none", async () => {
  await using scene = await createScene();
  expect((await scene.run(["cache", "stats"])).stdout).toContain("is empty");
  expect(await cache(scene, "clear")).toMatchObject({ removed: 0 });
  expect(await cache(scene, "export")).toMatchObject({ etraces: [], results: [] });
  expect(await tiersOf(scene)).toEqual({ "cart.py": expect.stringMatching(/^miss: No review/) });
  expect(hasState(scene)).toBe(false);
});

test("explain says why each file hits or misses, and calls no model", async () => {
  await using scene = await createScene({}, { "revtrace.yaml": "ignore: [notes.txt]" });
  scene.repository.write({ "tax.py": "rate = 1\n", "notes.txt": "Later\n" });
  await scene.review();
  const calls = scene.server.requests.length;
  scene.repository.write({ "tax.py": "rate = 2\n" });
  expect(await tiersOf(scene)).toEqual({
    "cart.py": expect.stringMatching(/^reused: /),
    "notes.txt": expect.stringMatching(/^null: .*config/),
    "tax.py": expect.stringMatching(/^(miss|pattern): Its patch differs/),
  });
  expect((await tiersOf(scene, "--model", "other"))["cart.py"]).toContain("another model");
  expect((await tiersOf(scene, "--etrace", "off"))["cart.py"]).toBe("miss: The cache is off.");
  const { stdout } = await scene.run(["cache", "explain", ...scene.modelFlags()]);
  expect(stdout).toMatch(/^reused +cart\.py\n +Its patch/m);
  expect(scene.server.requests).toHaveLength(calls);
});

test("clear takes files and folders from where the user stands", async () => {
  await using scene = await createScene();
  scene.repository.write({ "a/tax.py": "rate = 1\n", "b/fee.py": "fee = 2\n" });
  await scene.review();
  const reused = async () =>
    Object.entries(await tiersOf(scene)).flatMap(([path, why]) =>
      why.startsWith("reused") ? path : [],
    );
  await scene.run(["cache", "clear", "tax.py"], { cwd: join(scene.repository.path, "a") });
  expect(await reused()).toEqual(["b/fee.py", "cart.py"]);
  await cache(scene, "clear", "./b/");
  expect(await reused()).toEqual(["cart.py"]);
  await cache(scene, "clear");
  expect(await reused()).toEqual([]);
});

test("in a shared state folder, export and clear keep to one repository", async () => {
  using folder = createTempFolder();
  await using scene = await createScene();
  const state = ["--state-dir", folder.path];
  for (const name of ["one", "two"]) {
    scene.repository.git("config", "remote.origin.url", `https://me:token@example.com/${name}`);
    await scene.review(...state);
  }
  const { stdout } = await scene.run(["cache", "stats", ...state]);
  expect(stdout).toMatch(/^example\.com\/one +1 +1 .*\nexample\.com\/two \(here\) +1 +1 /m);
  expect((await cache(scene, "export", ...state)).results).toMatchObject([
    { repository: "example.com/two" },
  ]);
  expect(await cache(scene, "clear", ...state)).toMatchObject({ removed: 2 });
  expect((await cache(scene, "stats", ...state)).repositories).toMatchObject([
    { repository: "example.com/one" },
  ]);
  expect(await cache(scene, "clear", "--all", ...state)).toMatchObject({ removed: 2 });
});

test("an export lets a clone of another name reuse the review", async () => {
  await using scene = await createScene({ logic: () => lensReply(OFF_BY_ONE) });
  await using clone = await createScene();
  clone.repository.git("remote", "add", "origin", "https://example.com/fork");
  const { findings } = (await scene.review()).report;
  const file = join(scene.repository.path, ".git/out/cache.json");
  expect(await cache(scene, "export", file)).toMatchObject({ etraces: 1, results: 1 });
  expect(await cache(clone, "import", file)).toMatchObject({ etraces: 1, results: 1 });
  expect((await clone.review(...scene.modelFlags())).report).toMatchObject({
    findings,
    usage: { calls: 0 },
  });
  // Another server's model is another model, whatever its name.
  expect((await clone.review()).report.etrace.reused).toBe(0);

  const { stdout } = await scene.run(["cache", "export"]);
  const input = Buffer.from(`\uFEFF${stdout}`, "utf16le");
  expect((await clone.run(["cache", "import", "-"], { input })).stdout).toContain("Imported 1");
});

test.each([
  [[], "Name one of the commands"],
  [["stat"], "Did you mean stats?"],
  [["explain"], "--provider"],
  [["clear", "../elsewhere"], "is outside"],
  [["clear", "--all", "cart.py"], "takes no paths"],
  [["export", "cart.py/out.json"], "Can't write"],
  [["import", "missing.json"], "Can't import missing.json"],
  [["import", "cart.py"], "not whole JSON"],
  [["import", "-"], "not an export"],
  [["simulate"], "no earlier commit"],
  [["simulate", "--head=--all"], "is not a commit"],
])("cache %j exits 2 with its cause", async (args, cause) => {
  await using scene = await createScene();
  const { exitCode, stdout, stderr } = await scene.run(["cache", ...args], { input: "{}" });
  expect([exitCode, stdout, hasState(scene)]).toEqual([2, "", false]);
  expect(stderr).toContain(cause);
});

describe("simulate", () => {
  const pinned = (version) => ({ "requirements.txt": `httpx==${version}\n` });

  /** A person's change, a bot's bump, one that is merged, a major one, and an ignored file. */
  async function withHistory() {
    const scene = await createScene({}, { ...pinned("1.0.0"), "revtrace.yaml": "ignore: [notes]" });
    const { git, commit, write } = scene.repository;
    const bump = (version) => {
      write(pinned(version));
      git("commit", "--all", "--message=Bump", "--author=bumper[bot] <bot@example.com>");
    };
    commit();
    bump("1.0.1");
    git("checkout", "-b", "bump");
    bump("1.0.2");
    git("checkout", "main");
    git("merge", "--no-ff", "--message=Merge", "bump");
    bump("2.0.0");
    commit("Take notes", { notes: "Later\n" });
    return scene;
  }

  test("gives the tiers that real reviews get, with no key and no state", async () => {
    await using scene = await withHistory();
    const { changes, bots, people } = await cache(scene, "simulate");
    expect(changes.map(({ outcome }) => outcome)).toEqual([
      "miss",
      "miss",
      "skeleton",
      "pattern",
      "noModel",
    ]);
    expect([bots, people]).toMatchObject([
      { changes: 3, skeleton: 1 },
      { changes: 2, skeleton: 0 },
    ]);
    expect(hasState(scene)).toBe(false);
    for (const { sha, files } of changes) {
      expect((await scene.review("--base", `${sha}~1`, "--head", sha)).report.etrace).toEqual(
        files,
      );
    }
  });

  test("prints the rates for the last N commits up to --head", async () => {
    await using scene = await withHistory();
    const { stdout } = await scene.run(["cache", "simulate", "--last", "2", "--head", "main~2"]);
    expect(stdout).toMatch(/All \(2\) +Bots' \(2\) +People's \(0\)/);
    expect(stdout).toMatch(/^skeleton.* 50% +50% +–$/m);
  });
});
