import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { createRunner, runStep } from "../../apps/action/src/testing/step.ts";
import { startRegistry } from "./registry.ts";
import { expectNotices, expectReviewed } from "./reviewed.ts";
import { openScene } from "./scene.ts";
import {
  asUser,
  CHECKOUT,
  manifestOf,
  REPOSITORY,
  readJson,
  releaseOf,
  tarballOf,
} from "./user.ts";

const built = inject("built");
const { version, commit, packages } = releaseOf(built);
const [TAG, MAJOR] = [`v${version}`, `v${version.split(".")[0]}`];
const git = async (cwd, ...args) => (await asUser("git", args, { cwd })).stdout;

async function cloneOf(remote, ...options) {
  const folder = mkdtempSync(join(built.scratch, "clone-"));
  await git(folder, "clone", ...options, remote, ".");
  return folder;
}

/** The publishing job: a fresh checkout with nothing installed, and a remote of its own. */
async function openJob(folder = built.folder) {
  const remote = await cloneOf(built.remote, "--bare");
  const cwd = await cloneOf(remote);
  const registry = await startRegistry();
  const args = ["run", "release:publish", "--", folder, registry.url];
  return {
    ...registry,
    remote,
    cwd,
    tags: () => git(remote, "for-each-ref", "--format=%(refname:short) %(objectname)", "refs/tags"),
    publish: () => asUser("npm", args, { cwd, env: registry.runnerEnv, reject: false }),
  };
}

/** The release cut down to one package, which is quicker to publish. */
function releaseOfOne(changes = {}) {
  const folder = mkdtempSync(join(built.scratch, "release-"));
  cpSync(built.folder, folder, { recursive: true });
  const release = { version, commit, packages: packages.slice(0, 1), ...changes };
  writeFileSync(join(folder, "release.json"), JSON.stringify(release));
  return folder;
}

test("changeset version gives every package one new version, and the CLI a changelog", async () => {
  expect(version).not.toBe(readJson(CHECKOUT, "apps/cli/package.json").version);
  const earlier = [];
  for (const { name } of packages) {
    const manifest = await manifestOf(tarballOf(built, name));
    expect(manifest.version).toBe(version);
    for (const [needed, range] of Object.entries(manifest.dependencies ?? {})) {
      if (needed.startsWith("@revtrace/"))
        expect([earlier.includes(needed), range]).toEqual([true, `^${version}`]);
    }
    earlier.push(name);
  }
  expect(readFileSync(join(built.source, "apps/cli/CHANGELOG.md"), "utf8")).toContain(
    `## ${version}`,
  );
});

test("a release that fails halfway is finished by a second run, and its tag is an Action", async () => {
  await using job = await openJob();
  const main = await git(job.remote, "rev-parse", "main");
  await git(job.remote, "tag", MAJOR, "main~");
  const oldMajor = await job.tags();
  job.untrusted.add(packages[2].name);

  const failed = await job.publish();
  expect([failed.exitCode, job.uploads.length]).toEqual([1, 2]);
  expect(failed.stderr).toContain(`${packages[2].name} was not published`);
  expect(await job.tags()).toBe(`${oldMajor}\n${TAG} ${commit}`);

  job.untrusted.clear();
  expect(await job.publish()).toMatchObject({ exitCode: 0 });
  expect(job.uploads.map(({ name }) => name)).toEqual(packages.map(({ name }) => name));
  for (const upload of job.uploads) {
    expect(upload["dist-tags"]).toEqual({ latest: version });
    const sent = Buffer.from(Object.values(upload._attachments)[0].data, "base64");
    expect(sent.equals(readFileSync(tarballOf(built, upload.name)))).toBe(true);
  }
  expect(await job.tags()).toBe(`${MAJOR} ${commit}\n${TAG} ${commit}`);
  expect(await git(job.remote, "rev-parse", "main", `${TAG}^`)).toBe(`${main}\n${main}`);
  expect(await git(job.remote, "ls-tree", "-r", "--name-only", "main")).not.toMatch(
    /(^|\/)dist\//m,
  );

  const action = join(await cloneOf(job.remote, "--branch", MAJOR), "apps/action");
  await using scene = await openScene();
  const { outputs } = await runStep({
    folder: action,
    event: scene.pull.event(),
    runner: createRunner(built.scratch),
    inputs: { "github-token": scene.forge.token },
    env: scene.env,
  });
  expectReviewed(readFileSync(outputs["report-json"], "utf8"), scene.model);
  expect(scene.pull.comments).toHaveLength(1);
  expect(readJson(action, "../cli/package.json").version).toBe(version);
  expectNotices(
    readFileSync(join(action, "dist/THIRD-PARTY-NOTICES.txt"), "utf8"),
    readdirSync(join(action, "dist/grammars")),
  );
});

test("finishing an older release takes neither the major tag nor latest back", async () => {
  await using job = await openJob(releaseOfOne());
  for (const tag of [MAJOR, `${MAJOR}.1000.0`]) await git(job.remote, "tag", tag, "main");
  expect(await job.publish()).toMatchObject({ exitCode: 0 });
  expect(await git(job.remote, "rev-parse", MAJOR)).not.toBe(commit);
  expect(job.uploads.at(-1)["dist-tags"]).toEqual({ previous: version });
});

test("a prerelease goes to next, and gets no major tag", async () => {
  await using job = await openJob(releaseOfOne({ version: `${version}-rc.0` }));
  expect(await job.publish()).toMatchObject({ exitCode: 0 });
  expect(await job.tags()).toBe(`${TAG}-rc.0 ${commit}`);
  expect(Object.keys(job.uploads[0]["dist-tags"])).toEqual(["next"]);
});

test("a version's tag is never moved, and nothing is published against it", async () => {
  await using job = await openJob();
  await git(job.remote, "tag", TAG, "main");
  const { exitCode, stderr } = await job.publish();
  expect([exitCode, stderr, job.requests]).toEqual([
    1,
    expect.stringContaining("another commit"),
    [],
  ]);
});

test("preparing again keeps a pushed tag's commit, and refuses other code under its version", async () => {
  await using job = await openJob();
  await git(job.cwd, "fetch", join(built.folder, "action.bundle"), "refs/revtrace/release");
  await git(job.cwd, "push", "origin", `${commit}:refs/tags/${TAG}`);
  const cwd = await cloneOf(job.remote, "--no-tags", "--no-local");
  const script = `
    import { actionCommit } from "./scripts/release/action-commit.ts";
    console.log(actionCommit("${version}", "."));`;
  const chosen = () => asUser("node", ["--eval", script], { cwd, reject: false });
  expect((await chosen()).stdout).toBe(commit);
  await git(cwd, "switch", "--detach", "HEAD~");
  expect((await chosen()).stderr).toContain(`${TAG} was made from`);
});

test("a release needs its repository's name, a clean checkout and no waiting changeset", async () => {
  const cwd = await cloneOf(built.remote);
  const refusal = async (env = { GITHUB_REPOSITORY: REPOSITORY }) => {
    const { exitCode, stderr } = await asUser("node", ["scripts/release/prepare.ts", "out"], {
      cwd,
      env,
      reject: false,
    });
    return exitCode === 1 && stderr;
  };
  expect(await refusal({})).toContain("Set GITHUB_REPOSITORY");
  await git(cwd, "switch", "--detach", "HEAD~");
  expect(await refusal()).toContain("Run `changeset version`");
  writeFileSync(join(cwd, "README.md"), "Edited.\n");
  expect(await refusal()).toContain("Commit your changes");
});
