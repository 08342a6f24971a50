import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createEvalScene, findsBug, withEvaluation } from "../eval/scene.fixture.ts";
import { runCli } from "../testing/cli.ts";
import { ACCEPTED, CLEAN, FOUND } from "./scene.fixture.ts";

/** Answers until the evaluation ends, and lists the stages that were open before each reply. */
async function answerAll(cwd, first) {
  const offered = [];
  let last = first;
  while (last.exitCode === 4) {
    const { runId, requests } = JSON.parse(last.stdout);
    offered.push(requests.map(({ stage }) => stage));
    const [{ id, stage, file }] = requests;
    const lens = readFileSync(file, "utf8").includes("+    return sum(items[1:])") ? FOUND : CLEAN;
    const input = { verify: ACCEPTED, judge: '{"reason": "One fault.", "same": true}' }[stage];
    last = await runCli(["answer", runId, id], { cwd, input: input ?? lens });
  }
  return { offered, ...withEvaluation(last) };
}

test("an evaluation offers every change's requests at once, and its judge's too", async () => {
  await using scene = await createEvalScene();
  const flags = ["--provider", "agent", "--judge-provider", "agent", "--format", "json"];
  const { offered, exitCode, evaluation } = await answerAll(scene.path, await scene.run(flags));
  expect(offered[0]).toEqual(["logic", "logic"]);
  expect(offered.map(([stage]) => stage).sort()).toEqual(["judge", "logic", "logic", "verify"]);
  expect([exitCode, evaluation.status]).toEqual([0, "complete"]);
  expect(evaluation.changes[0].trials[0].findings[0].judged).toMatchObject([{ same: true }]);
  expect(evaluation.judge.usage).toMatchObject({ calls: 1, costUsd: null });
  const pruned = await runCli(["runs", "prune", "--keep", "0", "--format", "json"], {
    cwd: scene.path,
  });
  expect(JSON.parse(pruned.stdout).removed).toHaveLength(1);
});

test("a model that is compared with the agent, or judged by it, is paid for once", async () => {
  await using scene = await createEvalScene({ logic: findsBug() });
  const flags = ["--judge-provider", "agent", "--format", "json", "vs", "--provider", "agent"];
  const first = await scene.run(flags);
  const paid = scene.server.requests.length;
  const { evaluation } = await answerAll(scene.path, first);
  expect([evaluation.status, scene.server.requests.length]).toEqual(["complete", paid]);
});
