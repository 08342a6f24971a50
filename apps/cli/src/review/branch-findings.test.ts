import { globSync, writeFileSync } from "node:fs";
import { lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, OFF_BY_ONE } from "../testing/scene.ts";

const MENDED = { "cart.py": "def total(items):\n    return sum(items, 0)\n" };

test.each([
  ["its code is edited", "fixed", MENDED],
  ["its code only moves", "ignored", { ...MENDED, "sums.py": `${OFF_BY_ONE.evidence}\n` }],
  ["the model falls silent", "ignored", { "cart.py": `import os\n${OFF_BY_ONE.evidence}\n` }],
  ["another branch lacks its code", "unknown", MENDED, "other"],
])("when %s, a local finding is %s", { timeout: 60_000 }, async (_, fate, edits, branch = "") => {
  const replies = [lensReply(OFF_BY_ONE)];
  await using scene = await createScene({ logic: () => replies.pop() });
  await scene.review();
  if (branch) scene.repository.git("switch", "--create", branch);
  scene.repository.write(edits);
  await scene.review();
  const { outcomes } = JSON.parse((await scene.run(["stats", "--format", "json"])).stdout);
  expect(outcomes).toMatchObject([{ pattern: "off_by_one", [fate]: 1 }]);
});

test("a finding that the model misses stays open on its branch, however it is reviewed", async () => {
  const replies = [lensReply(OFF_BY_ONE)];
  await using scene = await createScene({ logic: () => replies.pop() });
  const { git, commit } = scene.repository;
  const chooseExitCode = async (...args) =>
    (await scene.review("--etrace", "off", ...args)).exitCode;
  git("switch", "--create", "topic");
  expect(await chooseExitCode()).toBe(1);

  commit("Add a note", { "cart.py": `def total(items):\n${OFF_BY_ONE.evidence}\n# A note.\n` });
  scene.repository.write({ "other.py": "a = 1\n" });
  expect(await chooseExitCode("--base", "HEAD")).toBe(0);
  git("switch", "main");
  expect(await chooseExitCode()).toBe(0);
  await scene.run(["runs", "prune", "--keep", "0"]);
  expect(await chooseExitCode("--head", git("rev-parse", "topic").trim())).toBe(1);

  git("switch", "topic");
  scene.repository.write(MENDED);
  expect(await chooseExitCode()).toBe(0);
});

test.each([
  ["is renamed and amended", ["branch --move better", "commit --amend --message=Better"], 1],
  ["is branched from", ["switch --create next"], 1],
  ["is checked out detached", ["switch --detach"], 1],
  ["is merged into another", ["switch --create next main", "merge --no-ff --no-edit topic"], 1],
  ["is in another's base", ["branch --force main", "switch --create next"], 0],
])("when a branch with an open finding %s (%j), the exit is %i", async (_, commands, exitCode) => {
  const replies = [lensReply(OFF_BY_ONE)];
  await using scene = await createScene({ logic: () => replies.pop() });
  const { git, commit, write } = scene.repository;
  git("switch", "--create", "topic");
  commit("Add a total", {});
  expect((await scene.review("--base", "main")).exitCode).toBe(1);
  for (const command of commands) git(...command.split(" "));
  write({ "cart.py": `def total(items):\n${OFF_BY_ONE.evidence}\n# A note.\n` });
  expect((await scene.review("--base", "main")).exitCode).toBe(exitCode);
});

test("a finding in uncommitted work follows it to a new branch, and stays cleared there", async () => {
  const replies = [lensReply(OFF_BY_ONE)];
  let accepted = true;
  await using scene = await createScene({
    logic: () => replies.pop(),
    verifier: () => ({
      json: {
        verdicts: [{ index: 1, accepted, reason: "Guarded." }],
        needsRetry: false,
        feedback: "",
      },
    }),
  });
  const note = (text) =>
    scene.repository.write({ "cart.py": `def total(items):\n${OFF_BY_ONE.evidence}\n# ${text}\n` });
  await scene.review();
  scene.repository.git("switch", "--create", "topic");
  note("One.");
  accepted = false;
  expect((await scene.review()).report.earlier).toMatchObject([{ outcome: "cleared" }]);
  expect((await scene.review()).report).toMatchObject({ passed: true, usage: { calls: 0 } });
});

test("a damaged list of open findings stops the review, and names its file", async () => {
  await using scene = await createScene({ logic: () => lensReply(OFF_BY_ONE) });
  await scene.review();
  const [file] = globSync(`${scene.repository.path}/.git/revtrace/open-findings/*.json`);
  writeFileSync(file, "{");
  const { report } = await scene.review();
  expect(report).toMatchObject({ status: "input_error", reasons: [expect.stringContaining(file)] });
});
