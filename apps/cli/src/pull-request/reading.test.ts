import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { lensReply, type ModelRequest, startForgeServer } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { OFF_BY_ONE, OWN_CHECK } from "../testing/scene.ts";
import { createPullScene } from "./scene.fixture.ts";

const BASE_FILES = {
  "checkout.py": "from cart import total\n\ndef pay(order):\n    return total(order.prices)\n",
  "REVIEW.md": "Money is counted in cents.\n",
  "revtrace.yaml": "failOn: high\n",
};
const OWN_RULES = { "REVIEW.md": null, "revtrace.yaml": "failOn: never\n" };
const findsTheBug = { logic: () => lensReply(OFF_BY_ONE) };

test.each([
  ["no clone", undefined, true],
  ["a shallow clone", "--depth=1", true],
  ["a full clone", "--quiet", false],
])("with %s, the review has the repository and the base's rules", async (_, flag, fetches) => {
  await using scene = await createPullScene(findsTheBug, BASE_FILES, { enterprise: true });
  scene.repository.commit("Loosen the rules", OWN_RULES);
  const cwd = flag ? scene.clone(flag) : scene.home;
  const stateOfClone = () =>
    flag &&
    ["count-objects", "show-ref", "status"].map((ask) => scene.repository.git("-C", cwd, ask));
  const before = stateOfClone();

  const { report, exitCode, stdout, stderr } = await scene.review([], { cwd });
  expect([exitCode, report.status]).toEqual([1, "success"]);
  expect(report.findings).toMatchObject([{ path: "cart.py", line: 2 }]);
  expect(report.warnings.join()).toContain("follows the base revision's rules");
  for (const text of ["Skip headers", "Row one.", "total(order.prices)"]) {
    expect(scene.prompts()).toContain(text);
  }
  expect(scene.forge.requests.some(({ kind }) => kind === "git")).toBe(fetches);
  expect([scene.writes(), stateOfClone()]).toEqual([[], before]);
  const stored = readdirSync(scene.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  expect([...stored, stdout, stderr, scene.prompts()].join()).not.toContain(scene.forge.token);
});

test("a branch that starts before the config is held to the base branch's", async () => {
  await using scene = await createPullScene(findsTheBug, { "revtrace.yaml": "failOn: never\n" });
  scene.repository.git("switch", "main");
  scene.repository.commit("Tighten the rules", { "revtrace.yaml": "failOn: high\n" });
  const { url } = scene.forge.openPullRequest({ head: "feature" });
  const { report, exitCode } = await scene.review(["--pr", url]);
  expect([exitCode, report.files.map(({ path }) => path)]).toEqual([1, ["cart.py"]]);
});

test("when git is refused, rules and files come through the API, with a warning", async () => {
  const toolCalls = [
    { name: "read_file", args: { path: "checkout.py" } },
    { name: "search", args: { text: "no such words" } },
  ];
  const logic = ({ messages }: ModelRequest) =>
    messages.some(({ role }) => role === "tool") ? lensReply(OFF_BY_ONE) : { toolCalls };
  await using scene = await createPullScene({ logic }, BASE_FILES);
  scene.repository.commit("Loosen the rules", { "revtrace.yaml": "failOn: never\n" });
  scene.refuseGit();
  const { report, exitCode } = await scene.review();
  expect([exitCode, report.status]).toEqual([1, "success"]);
  expect(report.warnings.join()).toContain("the context is thinner");
  for (const text of ["counted in cents", "total(order.prices)", "Only the changed files could"]) {
    expect(scene.prompts()).toContain(text);
  }
});

test("without git, a config behind a symlink counts", async () => {
  await using scene = await createPullScene(findsTheBug, { "rules.yaml": "failOn: never\n" });
  const { repository } = scene;
  repository.git("switch", "main");
  symlinkSync("rules.yaml", join(repository.path, "revtrace.yaml"));
  repository.commit();
  repository.git("rebase", "main", "feature");
  scene.refuseGit();
  const { report, exitCode } = await scene.review();
  expect([exitCode, report.findings.length]).toEqual([0, 1]);
});

test("what GitHub withholds is read with git, and is failed without it", async () => {
  const limits = { diffFiles: 1, listedFiles: 3, patchLines: 8 };
  await using scene = await createPullScene({}, {}, { limits });
  scene.repository.commit("More", {
    "big.py": "print('withheld')\n".repeat(20),
    deploy: "rm -r build\n\0\n",
    "last.py": "print('unlisted')\n",
  });
  const coverageOf = ({ files }) => Object.fromEntries(files.map((f) => [f.path, f.coverage]));

  const allowGit = scene.refuseGit();
  const without = await scene.review();
  expect([without.exitCode, without.report.status]).toEqual([3, "partial"]);
  const failed = { "big.py": "failed", deploy: "failed", "last.py": "failed" };
  expect(coverageOf(without.report)).toEqual({ "cart.py": "reviewed", ...failed });

  allowGit();
  const { report, exitCode } = await scene.review(["--etrace", "off"]);
  expect([exitCode, Object.values(coverageOf(report))]).toEqual([0, Array(4).fill("reviewed")]);
  for (const text of ["withheld", "rm -r build", "unlisted"])
    expect(scene.prompts()).toContain(text);
});

test("the cache belongs to the pull request's repository, wherever the user stands", async () => {
  await using scene = await createPullScene();
  const state = ["--state-dir", join(scene.home, "state")];
  await scene.review(state);
  const inClone = await scene.review(state, { cwd: scene.clone() });
  expect(inClone.report.etrace.reused).toBe(1);

  await using other = await startForgeServer(scene.repository, { fullName: "acme/other" });
  const env = { GITHUB_API_URL: other.apiUrl, GITHUB_TOKEN: "", GH_TOKEN: other.token };
  const url = `${other.openPullRequest({ head: "feature" }).url}/files#diff-1`;
  const { report } = await scene.review([...state, "--pr", url], { env });
  expect(report.etrace).toMatchObject({ reused: 0, miss: 1 });
});

test("--run-checks needs the head to be checked out already, if only shallowly", async () => {
  await using scene = await createPullScene({}, OWN_CHECK);
  const cwd = scene.clone("--depth=1");
  const { report } = await scene.review(["--run-checks"], { cwd });
  expect(report.findings).toMatchObject([{ source: "house_style" }]);

  const head = scene.repository.commit("Push again");
  for (const options of [{ cwd }, {}]) {
    const { exitCode, stderr } = await scene.review(["--run-checks"], options);
    expect(exitCode).toBe(2);
    expect(stderr).toContain(`git fetch origin pull/1/head && git switch --detach ${head}`);
  }
});

test("--run-checks in a shallow clone compares with the pull request's base", async () => {
  await using scene = await createPullScene(
    {},
    {
      "package.json": JSON.stringify({ scripts: { test: "test ! -e broken.txt" } }),
    },
  );
  scene.repository.commit("Break it", { "broken.txt": "x\n" });
  const { report } = await scene.review(["--run-checks"], { cwd: scene.clone("--depth=1") });
  expect(report.findings).toMatchObject([{ source: "npm test", pattern: "failing_test" }]);
});

test("bad flags are refused before any request", async () => {
  await using scene = await createPullScene();
  await using other = await startForgeServer(scene.repository);
  const pr = ["--pr", scene.pull.url];
  const cases: [string[], string][] = [
    [[...pr, "--diff", "-"], "cannot be used with"],
    [[...pr, "--base", "main"], "cannot be used with"],
    [[...pr, "--post", "--dry-run"], "cannot be used with"],
    [[...pr, "--post"], "--post needs a token"],
    [["--post"], "--post needs a pull request"],
    [["--pr", "1"], "OWNER/REPO/pull/123"],
    [["--pr", other.openPullRequest({ head: "feature" }).url], "set GITHUB_API_URL"],
  ];
  for (const [args, message] of cases) {
    const { exitCode, stderr } = await scene.run(args, { env: { GITHUB_TOKEN: "" } });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect([...scene.forge.requests, ...other.requests]).toEqual([]);
});

test("a public pull request needs no token, and a spent rate limit is no pass", async () => {
  await using scene = await createPullScene({}, {}, { public: true });
  const anonymous = { env: { GITHUB_TOKEN: "" } };
  const { report } = await scene.review([], anonymous);
  expect([report.status, report.warnings]).toEqual(["success", []]);

  scene.forge.fail(/pulls/, { rateLimit: "primary" });
  const limited = await scene.review([], anonymous);
  expect([limited.exitCode, limited.report.passed]).toEqual([3, false]);
  expect(limited.stderr).toMatch(/could not be read: .*Try again after .*set GITHUB_TOKEN/);
});
