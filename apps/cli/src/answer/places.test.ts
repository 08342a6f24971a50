import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createPullScene } from "../pull-request/scene.fixture.ts";
import { startCli } from "../testing/cli.ts";
import { CART, OFF_BY_ONE, SMALL_WINDOW, unitSizedFiles } from "../testing/scene.ts";
import { ACCEPTED, CLEAN, createAgentScene } from "./scene.fixture.ts";

test("replies that several processes hand in at once are all taken", async () => {
  using scene = createAgentScene();
  scene.repository.write(unitSizedFiles("a.py", "b.py", "c.py"));
  const { runId, requests } = await scene.review([...SMALL_WINDOW, "--effort", "low"]);
  expect(requests.length).toBeGreaterThan(2);
  const results = await Promise.all(
    requests.map(({ id }, at) => {
      const input = JSON.stringify({ summary: `Part ${at}.`, findings: [] });
      return startCli(["answer", runId, id], { cwd: scene.repository.path, input }).result;
    }),
  );
  // The last one ends the run, since the agent isn't asked to join the summaries.
  const exitCodes = results.map(({ exitCode }) => exitCode).sort();
  expect(exitCodes).toEqual(requests.map((_, at) => (at === 0 ? 0 : 4)));
});

test("a pull request's review is posted only after its last reply", async () => {
  await using scene = await createPullScene();
  const first = await scene.run([...scene.flags, "--provider", "agent", "--post"]);
  expect([first.exitCode, scene.writes()]).toEqual([4, []]);
  const { runId, requests } = JSON.parse(first.stdout);
  const last = await scene.run(["answer", runId, requests[0].id], { input: CLEAN });
  expect([last.exitCode, scene.pull.comments.length]).toEqual([0, 1]);
});

test("with the state folder alone, a fix is answered from anywhere", async () => {
  using scene = createAgentScene();
  using elsewhere = createTempFolder();
  const env = { REVTRACE_STATE_DIR: join(elsewhere.path, "state") };
  const findings = [{ ...OFF_BY_ONE, suggestion: "    return sum(items)" }];
  const answerAll = async (first, replies) => {
    let last = first;
    for (const reply of replies)
      last = await scene.answer(last, reply, { cwd: elsewhere.path, env });
    return last.exitCode;
  };
  const found = JSON.stringify({ summary: "Changes the cart.", findings });
  expect(await answerAll(await scene.review([], { env }), [found, ACCEPTED])).toBe(1);
  const gone = '{"verdicts": [{"index": 1, "reason": "Adds all.", "defect": "gone"}]}';
  expect(await answerAll(await scene.run(["fix", "--apply"], { env }), [gone, CLEAN])).toBe(0);
  expect(readFileSync(join(scene.repository.path, "cart.py"), "utf8")).toBe(CART);
});
