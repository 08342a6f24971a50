import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { lensReply, type ModelRequest } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { OFF_BY_ONE } from "../testing/scene.ts";
import { createPullScene } from "./scene.fixture.ts";

const findsTheBug = { logic: () => lensReply(OFF_BY_ONE) };
const NOT_FOUND = { status: 404, message: "Not Found" };

test("a host with only a pull request's own routes gets one review, which says what it lacked", async () => {
  await using scene = await createPullScene(findsTheBug);
  const { forge, pull } = scene;
  forge.intercept(({ path, headers }) => {
    if (!/\/(pulls|issues)\//.test(path)) return NOT_FOUND;
    // A proxy that drops the Accept header gets JSON.
    const json = { raw: "{}", headers: { "content-type": "application/json" } };
    return headers.accept?.includes("diff") ? json : undefined;
  });
  await scene.review(["--post"]);
  const { report, exitCode } = await scene.review(["--post"]);
  expect([exitCode, report.status, report.findings.length]).toEqual([1, "success", 1]);
  expect([pull.comments.length, pull.reviews.length, pull.threads.length]).toEqual([1, 1, 1]);
  expect(pull.comments[0].body).toMatch(/no merge base.*Any config.*were left out/s);
});

test("with no merge base, what the base branch has gained is not taken for the change", async () => {
  await using scene = await createPullScene(findsTheBug, { "revtrace.yaml": "failOn: high\n" });
  scene.repository.git("switch", "main");
  scene.repository.commit("Move on", { "later.py": "x = 1\n" });
  scene.repository.git("switch", "feature");
  scene.repository.git("commit", "--allow-empty", "--message", "Push again");
  scene.forge.intercept(({ path }) => (path.includes("/compare/") ? NOT_FOUND : undefined));
  const { report, exitCode } = await scene.review();
  expect([exitCode, report.files.map(({ path }) => path)]).toEqual([1, ["cart.py"]]);
});

test("without git, the context holds what the change imports, at a request for each file", async () => {
  await using scene = await createPullScene({}, { "tax.py": "def rate():\n    return 0.175\n" });
  scene.repository.commit("Add tax", { "pay.py": "from tax import rate\n\nprint(rate())\n" });
  scene.refuseGit();
  const { report } = await scene.review();
  expect([report.status, scene.prompts()]).toEqual(["success", expect.stringContaining("0.175")]);
  const reads = scene.forge.requests.filter(({ path }) => path.includes("/contents/"));
  expect(reads).toHaveLength(3);
});

test("in a repository too large to list, neither a symlink nor a folder is read as a file", async () => {
  const toolCalls = ["notes.txt", "private"].map((path) => ({ name: "read_file", args: { path } }));
  const logic = ({ messages }: ModelRequest) =>
    messages.some(({ role }) => role === "tool") ? lensReply(OFF_BY_ONE) : { toolCalls };
  const files = {
    "revtrace.yaml": "failOn: high\nignore: [private/*]\n",
    "private/salaries.txt": "Nobody may see this.\n",
  };
  await using scene = await createPullScene({ logic }, files, { limits: { treeEntries: 1 } });
  symlinkSync("private/salaries.txt", join(scene.repository.path, "notes.txt"));
  scene.repository.commit("Link to it");
  scene.refuseGit();
  const { report, exitCode } = await scene.review();
  expect([exitCode, report.status]).toEqual([1, "success"]);
  expect(scene.prompts()).not.toMatch(/Nobody may see|"type":\s*"file"/);
});
