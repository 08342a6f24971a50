import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../testing/cli.ts";
import { BROKEN_CART, CART, OFF_BY_ONE } from "../testing/scene.ts";
import { ACCEPTED, CLEAN, createAgentScene, FOUND } from "./scene.fixture.ts";

const edit = { line: 2, old: OFF_BY_ONE.evidence, new: "    return sum(items)" };
const EDITED = JSON.stringify({ fixes: [{ index: 1, reason: "Adds all.", edits: [edit] }] });
const GONE = JSON.stringify({ verdicts: [{ index: 1, reason: "Adds all.", defect: "gone" }] });
const read = (...path) => readFileSync(join(...path), "utf8");

async function reviewToFinding(scene) {
  await scene.answer(await scene.answer(await scene.review(), FOUND), ACCEPTED);
}

test("a fix's requests are short and say what it is for, and its last reply applies it", async () => {
  const tail = Array.from({ length: 500 }, (_, at) => `LIMIT_${at} = ${at}\n`).join("");
  using scene = createAgentScene({ "cart.py": CART + tail });
  const cwd = scene.repository.path;
  scene.repository.write({ "cart.py": BROKEN_CART + tail });
  await reviewToFinding(scene);
  const editing = await scene.run(["fix", "--apply"]);
  expect(editing.stderr).toContain(`a run of its own, ${editing.runId}`);
  const judging = await scene.answer(editing, EDITED);
  expect(judging.requests).toMatchObject([{ stage: "confirm" }, { stage: "logic" }]);

  const [confirm, logic] = judging.requests.map(({ file }) => read(file));
  expect(confirm).toMatch(
    /Finding 1:.*\n- {4}return sum\(items\[1:\]\)\n\+ {4}return sum\(items\)\n/s,
  );
  expect(confirm + read(editing.requests[0].file)).not.toContain("LIMIT_100");
  expect(logic).toContain(`at cart.py:2: ${OFF_BY_ONE.title}`);
  expect(logic).toContain(`revtrace answer ${judging.runId} ${judging.requests[1].id} FILE\n`);

  const { runId, requests } = await scene.answer(judging, GONE);
  expect(read(cwd, "cart.py")).toBe(BROKEN_CART + tail);
  const args = ["answer", runId, requests[0].id, "--format", "agent"];
  const { exitCode, stderr } = await runCli(args, { cwd, input: CLEAN });
  expect([exitCode, read(cwd, "cart.py")]).toEqual([0, CART + tail]);
  expect(stderr).toMatch(
    /^checks: No linters or tests.*: resolved$.*^next: run the review again/ms,
  );
});

test("a fix runs its checks once, and doesn't go on after an edit to any file", async () => {
  const command = `'echo ran >> "$HOME/.git/ran"; echo {}'`;
  using scene = createAgentScene({
    "revtrace.yaml": `checks:\n  - {name: mark, format: rdjson, command: ${command}}\n`,
    "tax.py": "RATE = 1\n",
  });
  const { path } = scene.repository;
  const options = { env: { HOME: path } };
  await reviewToFinding(scene);
  const editing = await scene.run(["fix", "--apply", "--run-checks"], options);
  const judging = await scene.answer(editing, EDITED, options);

  scene.repository.write({ "tax.py": "RATE = 2\n" });
  expect((await scene.answer(judging, GONE, options)).stderr).toContain("tax.py changed since");
  scene.repository.write({ "tax.py": "RATE = 1\n" });
  const last = await scene.answer(await scene.answer(judging, GONE, options), CLEAN, options);
  expect(last).toMatchObject({ exitCode: 0, applied: true, checks: ["mark"] });
  expect(read(path, ".git/ran")).toBe("ran\nran\n");
});
