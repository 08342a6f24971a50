import { InputError } from "@revtrace/core";
import {
  claim,
  createTempRepository,
  lensReply,
  reviewScript,
  startModelServer,
} from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createEngine } from "./engine.ts";

const BUG = claim({ path: "cart.py", line: 2, evidence: "    return sum(items[1:])" });
const WORK = { kind: "repository" } as const;

/** A repository with one uncommitted bug, which the model reports while `finds` is set. */
async function createScene() {
  const stack = new AsyncDisposableStack();
  const cart = "def total(items):\n    return sum(items)\n";
  const repository = stack.use(createTempRepository({ "cart.py": cart }));
  repository.write({ "cart.py": cart.replace("sum(items)", "sum(items[1:])") });
  const model = { finds: true, onCall() {} };
  const logic = () => {
    model.onCall();
    return model.finds ? lensReply(BUG) : lensReply();
  };
  const server = stack.use(await startModelServer(reviewScript({ logic })));
  const events = [];
  const open = (more = {}) =>
    createEngine({ env: {}, cwd: repository.path, onEvent: (it) => events.push(it), ...more });
  const settings = {
    provider: "openai-compatible",
    baseUrl: server.baseUrl("openai-compatible"),
    cache: false,
  } as const;
  const review = async (options = {}, engine = open()) =>
    (await engine.review(WORK, { ...settings, ...options })).report;
  return Object.assign(stack, { repository, model, events, open, review });
}

test("an abort rejects with its reason, and the same process can resume the run", async () => {
  await using scene = await createScene();
  const stop = new AbortController();
  scene.model.onCall = () => stop.abort(new Error("Enough."));
  await expect(scene.review({ signal: stop.signal })).rejects.toThrow("Enough.");
  expect(scene.events).toMatchObject([
    { type: "progress", message: expect.stringMatching(/^Reviewing/) },
    { type: "progress", message: expect.stringMatching(/^Model/) },
    { type: "started", stored: true },
  ]);
  const { runId } = scene.events[2];
  const { report } = await scene.open().resume();
  expect(report).toMatchObject({ runId, status: "success", findings: [{ line: 2 }] });
});

test("the working tree's dismissals count, except in CI or when they are turned off", async () => {
  await using scene = await createScene();
  const [{ id }] = (await scene.review()).findings;
  await scene.open().dismiss([id], { reason: "The first item is a header." });
  const count = async (...args) => (await scene.review(...args)).findings.length;
  expect(await count()).toBe(0);
  expect(await count({ localDismissals: false })).toBe(1);
  expect(await count({}, scene.open({ isCI: true }))).toBe(1);

  scene.repository.git("add", "--all", ":!cart.py");
  scene.repository.git("commit", "--message", "Dismiss it");
  expect(await count({ localDismissals: false })).toBe(0);
});

test("a branch's open finding is followed up, unless that is turned off", async () => {
  await using scene = await createScene();
  await scene.review();
  scene.model.finds = false;
  expect((await scene.review({ openFindings: false })).findings).toEqual([]);
  expect((await scene.review()).findings).toMatchObject([{ line: 2 }]);
});

test("a review that is not kept leaves no run to resume or list", async () => {
  await using scene = await createScene();
  expect((await scene.review({ keepRun: false })).findings).toHaveLength(1);
  await using runs = await scene.open().history.open();
  expect((await runs.history.list()).total).toBe(0);
  await expect(scene.open().resume()).rejects.toThrow(InputError);
});

test("a setting that is out of range is bad input", async () => {
  await using scene = await createScene();
  const error = await scene.review({ concurrency: 0 }).catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([
    true,
    expect.stringContaining("concurrency"),
  ]);
});
