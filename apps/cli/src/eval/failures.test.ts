import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createTempRepository } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { runCli, startCli } from "../testing/cli.ts";
import { createEvalScene, findsBug, withEvaluation } from "./scene.fixture.ts";

const JUDGE = ["--judge-model", "arbiter"];
const BROKEN = { status: 400, message: "Out of order" };
const statusesOf = ({ changes }) => changes.map(({ trials }) => trials[0].status);

describe("a failed review", () => {
  const failsOnClean = (request) =>
    request.text.includes("clean2") ? BROKEN : findsBug()(request);

  test("of a clean change doesn't count as clean", async () => {
    await using scene = await createEvalScene({ logic: failsOnClean });

    const { exitCode, evaluation } = await scene.evaluate();

    expect([exitCode, evaluation.status]).toEqual([3, "incomplete"]);
    expect(statusesOf(evaluation)).toEqual(["scored", "review_failed"]);
    expect(evaluation.configurations[0].score).toMatchObject({ changes: 1, cleanChanges: 0 });
  });

  test("is named before any figure", async () => {
    await using scene = await createEvalScene({ logic: failsOnClean });
    const { stdout } = await scene.run(["--format", "terminal"]);
    expect(stdout).toMatch(
      /^Evaluation: INCOMPLETE.*only 1 of 2 changes.*Out of order.*acme\/shop#2.*Precision/s,
    );
  });

  test.each([
    ["the verifier fails", { verifier: () => BROKEN }, []],
    ["the budget runs out", {}, ["--max-tokens", "10"]],
    ["the model is a stand-in", {}, ["--provider", "mock"]],
  ])("has no score, not a low one, when %s", async (_, script, flags) => {
    await using scene = await createEvalScene({ logic: findsBug(), ...script });

    const { exitCode, stdout } = await scene.run(["--only", "#1", ...flags]);

    expect(exitCode).toBe(3);
    expect(stdout).toMatch(/there is no score.*review failed/s);
    expect(stdout).not.toContain("%");
  });

  test("three times in a row stops its configuration, and not the other", async () => {
    const logic = ({ model }) => (model === "broken" ? BROKEN : undefined);
    await using scene = await createEvalScene({ logic });
    scene.writeRows(...scene.rows);

    const { exitCode, evaluation } = await scene.evaluate(
      "--model",
      "broken",
      "vs",
      "--model",
      "ok",
    );

    expect(exitCode).toBe(3);
    expect(statusesOf(evaluation).slice(2)).toEqual(["review_failed", "not_run", "not_run"]);
    expect(evaluation.configurations).toMatchObject([{ score: null }, { score: { changes: 5 } }]);
  });
});

describe("a failed judge", () => {
  test.each([
    BROKEN,
    { text: "They are the same." },
    { json: { reason: "", same: "perhaps" } },
    { text: '{"reason": "", "same": false} {"reason": "", "same": true}' },
    { text: '{"reason": "", "same": false}', ending: "cut_off" },
  ])("that answers %j makes neither a hit nor a miss", async (reply) => {
    await using scene = await createEvalScene({ logic: findsBug(), judge: () => reply });

    const { exitCode, evaluation } = await scene.evaluate(...JUDGE);

    expect([exitCode, ...statusesOf(evaluation)]).toEqual([3, "judge_failed", "scored"]);
    expect(evaluation.changes[0].trials[0].findings).toMatchObject([{ grade: null }]);
    expect(evaluation.configurations[0].score).toMatchObject({ recall: null, f1: null });
  });

  test("that can never answer stops the spending", async () => {
    await using scene = await createEvalScene({
      logic: findsBug(),
      judge: () => ({ status: 401 }),
    });

    const { exitCode, evaluation } = await scene.evaluate(...JUDGE);

    expect([exitCode, ...statusesOf(evaluation)]).toEqual([3, "judge_failed", "not_run"]);
    expect(scene.server.requests.at(-1).model).toBe("arbiter");
  });
});

test("Ctrl-C prints what was paid for", async () => {
  await using scene = await createEvalScene({
    logic(request) {
      if (!request.text.includes("clean2")) return findsBug()(request);
      child.kill("SIGINT");
      return { hang: true };
    },
  });
  scene.writeRows(...scene.rows.slice(0, 3));
  const { child, result } = startCli([...scene.args, "--format", "json"], { cwd: scene.path });

  const { exitCode, evaluation } = withEvaluation(await result);

  expect([exitCode, evaluation.status]).toEqual([130, "incomplete"]);
  expect(statusesOf(evaluation)).toEqual(["scored", "review_failed", "not_run"]);
});

describe("bad input is refused before any call", () => {
  async function refusal(scene, flags = []) {
    const { exitCode, stdout, stderr } = await scene.run(flags);
    expect([exitCode, stdout, scene.server.requests]).toEqual([2, "", []]);
    return stderr;
  }

  test("with every bad row on a line of its own", async () => {
    await using scene = await createEvalScene();
    scene.writeRows(scene.rows[0], { ...scene.rows[1], head: 5 }, null);
    expect(await refusal(scene)).toMatch(
      /^error: labels.jsonl, line 2: head: .*\nerror: labels.jsonl, line 3: .*\n$/,
    );
  });

  test("with the cure for each missing clone, missing commit and empty change", async () => {
    await using scene = await createEvalScene();
    const [first, second] = scene.rows;
    scene.writeRows(
      first,
      { ...second, repo: "acme/till" },
      { ...second, head: "f".repeat(40) },
      { ...second, base: second.head, head: second.base },
    );

    expect((await refusal(scene)).trimEnd().split("\n")).toEqual([
      expect.stringMatching(/line 2: .* git clone --bare \S+acme\/till clones\/acme\+till$/),
      expect.stringMatching(/line 3: .* git -C \S+ fetch origin [\da-f]{40} f{40}$/),
      expect.stringMatching(/line 4: The change is empty/),
    ]);
  });

  test("where a clone's folder is only part of another repository", async () => {
    await using scene = await createEvalScene();
    using outer = createTempRepository({ a: "" });
    mkdirSync(join(outer.path, "acme+shop"));
    expect(await refusal(scene, ["--clones", outer.path])).toContain("no clone of acme/shop");
  });

  test.each([
    [["--only", "nope"], /No change has "nope"/],
    [["vs", "--provider", "anthropic"], /ANTHROPIC_API_KEY/],
    [["vs", "--config", "none.yaml"], /Can't read none.yaml/],
    [["vs", "--context-window", "500"], /too small/],
    [["--judge-provider", "anthropic"], /The judge: .*ANTHROPIC_API_KEY/],
    [["--judge-provider", "mock"], /The judge: Provider mock has no model/],
  ])("for %j", async (flags, message) => {
    await using scene = await createEvalScene();
    expect(await refusal(scene, flags)).toMatch(message);
  });

  test.each([
    [[], /no model to evaluate/],
    [["--provider", "none", "--labels", "labels.jsonl"], /--labels and --clones go together/],
  ])("for only %j", async (flags, message) => {
    await using scene = await createEvalScene();
    expect(await runCli(["eval", ...flags], { cwd: scene.path })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
