import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, test } from "vitest";
import { expectNotices, expectReviewed } from "./reviewed.ts";
import { openScene } from "./scene.ts";
import { asUser, newProject, REPOSITORY, releaseOf, tarballOf, USER_PATH } from "./user.ts";

const built = inject("built");
const { version, commit } = releaseOf(built);
const GIT_URL = `git+${pathToFileURL(built.source)}`;

/** `launcher` is what comes before the program on the command line. */
async function expectWorks(bin, { launcher = [], env = {} } = {}) {
  await using scene = await openScene();
  const revtrace = async (...args) => {
    const [file, ...rest] = [...launcher, bin, ...args];
    return (await asUser(file, rest, { cwd: scene.repository.path, env: { ...scene.env, ...env } }))
      .stdout;
  };
  expect(await revtrace("--version")).toBe(version);
  expectReviewed(await revtrace("--format", "json", "--fail-on", "never"), scene.model);

  const dist = dirname(realpathSync(bin));
  expectNotices(
    readFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), "utf8"),
    readdirSync(join(dist, "grammars")),
  );
}

test("from its tarball, the CLI brings no other package, and reviews a change", async () => {
  const project = newProject(built);
  await asUser("npm", ["install", "--offline", tarballOf(built, "revtrace")], { cwd: project });
  expect(readdirSync(join(project, "node_modules")).filter((it) => it[0] !== ".")).toEqual([
    "revtrace",
  ]);
  const bin = join(project, "node_modules/.bin/revtrace");
  await expectWorks(bin);

  await using scene = await openScene();
  const cwd = scene.repository.path;
  const readme = readFileSync(join(project, "node_modules/revtrace/README.md"), "utf8");
  const [, example] = /^```sh\n(.*?)^```$/ms.exec(readme);
  const env = { ...scene.env, PATH: [dirname(bin), USER_PATH].join(delimiter) };
  const { stdout } = await asUser("bash", ["-eo", "pipefail", "-c", example], { cwd, env });
  expect(stdout).toContain("The first item is skipped");

  const suite = await asUser(bin, ["eval", "--provider", "none"], { cwd });
  expect(suite.stdout).toMatch(/recall/i);

  await asUser(bin, ["init"], { cwd });
  const workflow = readFileSync(join(cwd, ".github/workflows/revtrace.yml"), "utf8");
  expect(workflow).toContain(
    `uses: ${REPOSITORY}/.github/workflows/review.yml@${commit} # v${version}\n`,
  );
});

test("from a git URL into a project, it builds itself and reviews a change", async () => {
  const project = newProject(built);
  await asUser("npm", ["install", "--allow-git=all", GIT_URL], { cwd: project });
  await expectWorks(join(project, "node_modules/.bin/revtrace"));
});

test("with only Node 20, a global install from a git URL works, and says what it needs", async () => {
  const [machine, prefix] = [newProject(built), newProject(built)];
  await asUser("npm", ["install", "node@20", "npm@10"], { cwd: machine });
  const env = { PATH: [join(machine, "node_modules/.bin"), USER_PATH].join(delimiter) };
  const onNode20 = asUser({ cwd: prefix, env });
  await onNode20`npm install --global --install-links --allow-git=all --prefix ${prefix} ${GIT_URL}`;

  const bin = join(prefix, "bin/revtrace");
  const { exitCode, stderr } = await onNode20(bin, [], { reject: false });
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringMatching(/^Revtrace needs Node 22.18.* v20\./),
  ]);
  const [, cure] = /: (npx .*) revtrace$/.exec(stderr);
  await expectWorks(bin, { launcher: cure.split(" "), env });
});
