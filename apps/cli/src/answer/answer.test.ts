import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../testing/cli.ts";
import { BROKEN_CART, OFF_BY_ONE, SMALL_WINDOW, unitSizedFiles } from "../testing/scene.ts";
import { ACCEPTED, CLEAN, createAgentScene, FOUND } from "./scene.fixture.ts";

const read = (...path) => readFileSync(join(...path), "utf8");
const stagesOf = ({ requests }) => requests.map(({ stage }) => stage);

test("a review asks a lens and then a verifier, and ends as any review does", async () => {
  using scene = createAgentScene();
  const first = await scene.review(["--model", "helper-1", "--max-tokens", "1"]);
  expect(JSON.parse(first.stdout)).toEqual({
    runId: expect.any(String),
    passed: false,
    requests: [{ id: expect.any(String), stage: "logic", file: expect.any(String) }],
  });
  expect([first.exitCode, first.stderr.includes("failed")]).toEqual([4, false]);
  const [{ id, file }] = first.requests;
  expect(read(file)).toMatch(/# Defects.*sum\(items\[1:\]\).*"findings"/s);
  expect(read(file)).toContain(`revtrace answer ${first.runId} ${id} FILE`);
  expect(read(file)).not.toContain("fresh context");

  const second = await scene.answer(first, FOUND);
  expect([second.exitCode, stagesOf(second)]).toEqual([4, ["verify"]]);
  expect(read(second.requests[0].file)).toContain("needs a fresh context");
  expect(read(second.requests[0].file)).not.toMatch(/Use the tools|to exist and to work/);

  expect(await scene.answer(second, ACCEPTED)).toMatchObject({
    exitCode: 1,
    runId: first.runId,
    status: "success",
    model: { provider: "agent", id: "helper-1" },
    findings: [{ line: 2, verdict: "verified" }],
    usage: { calls: 2, inputTokens: null, costUsd: null },
  });
});

test("a reply that can't be used exits 2, says why, and leaves the request open", async () => {
  using scene = createAgentScene();
  const first = await scene.review();
  const wrong = { "It looks fine.": "prose", "": "empty", '{"summary": "x"}': "findings" };
  for (const [reply, problem] of Object.entries(wrong)) {
    const { exitCode, stderr } = await scene.answer(first, reply);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(problem)]);
  }
  const utf16 = Buffer.from(`\uFEFF\`\`\`json\r\n${FOUND}\r\n\`\`\`\r\n`, "utf16le");
  const second = await scene.answer(first, utf16);
  const short = await scene.answer(second, '{"verdicts": []}');
  expect([short.exitCode, short.stderr]).toEqual([2, expect.stringContaining("candidate 1")]);
  expect((await scene.answer(second, `\uFEFF${ACCEPTED}`)).exitCode).toBe(1);
});

test("a reply can be repeated but not replaced, and an unknown id names the open ones", async () => {
  using scene = createAgentScene();
  const first = await scene.review();
  const second = await scene.answer(first, FOUND);
  expect(await scene.answer(first, FOUND)).toMatchObject({
    exitCode: 4,
    requests: second.requests,
  });
  expect((await scene.answer(first, CLEAN)).stderr).toContain("another reply already");
  const unknown = await scene.answer({ ...first, requests: [{ id: "../manifest" }] }, CLEAN);
  expect([unknown.exitCode, unknown.stderr]).toEqual([
    2,
    expect.stringContaining(second.requests[0].id),
  ]);

  await scene.answer(second, ACCEPTED);
  expect((await scene.answer(second, ACCEPTED)).exitCode).toBe(1);
  expect((await scene.answer(first, CLEAN)).exitCode).toBe(2);
});

test("every independent request is offered at once, and none that waits for another", async () => {
  const lenses = ["one", "two"].map((name) => `  - {name: ${name}, instructions: Check ${name}.}`);
  using scene = createAgentScene({ "revtrace.yaml": `lenses:\n${lenses.join("\n")}\n` });
  scene.repository.write(unitSizedFiles("a.py", "b.py", "c.py", "d.py"));
  const first = await scene.review([...SMALL_WINDOW, "--concurrency", "1"]);
  expect(new Set(stagesOf(first))).toEqual(new Set(["lens_one", "lens_two", "logic"]));
  const asked = first.requests.map(({ file }) => read(file)).join();
  for (const name of "abcd") expect(asked).toContain(`print("${name}.py", 109`);

  expect((await scene.answer(first, CLEAN)).requests).toEqual(first.requests.slice(1));
});

test("the security lens is asked beside the first, and an echo of a claim costs no further look", async () => {
  using scene = createAgentScene({ "revtrace.yaml": "sensitive: [cart.py]\n" });
  const first = await scene.review();
  expect(stagesOf(first)).toEqual(["logic", "security"]);
  const second = await scene.answer(first, FOUND);
  expect(second.requests).toEqual(first.requests.slice(1));
  const echo = { summary: "Skips one.", findings: [{ ...OFF_BY_ONE, title: "Drops an item" }] };
  expect(stagesOf(await scene.answer(second, JSON.stringify(echo)))).toEqual(["verify"]);
});

test("a run that is left unanswered passes nowhere", async () => {
  using scene = createAgentScene();
  scene.repository.write({ "out.json": '{"passed": true}' });
  const lenient = ["--allow-incomplete", "--fail-on", "never", "--output", "out.json"];
  const first = await scene.review(lenient);
  expect(first.exitCode).toBe(4);
  expect(read(scene.repository.path, "out.json")).toBe(first.stdout);
  expect(await scene.run(["resume"])).toMatchObject({ exitCode: 4, requests: first.requests });
  expect((await scene.run(["show"])).exitCode).toBe(2);
  expect((await scene.run(["runs"])).runs).toMatchObject([{ status: "waiting", passed: null }]);

  const args = ["answer", first.runId, first.requests[0].id];
  expect((await runCli(args, { cwd: scene.repository.path, input: CLEAN })).exitCode).toBe(0);
  expect(JSON.parse(read(scene.repository.path, "out.json")).status).toBe("success");
});

test.each([
  ["an edit", { "cart.py": `${BROKEN_CART}x = 1\n` }],
  ["a new file", { "package.json": '{"scripts": {}}\n' }],
])("%s between request and answer is refused, and nothing is cached", async (_, files) => {
  using scene = createAgentScene();
  const first = await scene.review();
  scene.repository.write(files);
  const refused = await scene.answer(first, CLEAN);
  expect([refused.exitCode, refused.stderr]).toEqual([
    2,
    expect.stringContaining(`${Object.keys(files)} changed since`),
  ]);
  expect((await scene.run(["resume"])).exitCode).toBe(2);
  scene.repository.git("clean", "-f");
  scene.repository.write({ "cart.py": BROKEN_CART });
  expect(await scene.review()).toMatchObject({
    exitCode: 4,
    requests: [{ id: first.requests[0].id }],
  });
});

test("staging the change, or saving a reply in the working tree, is no edit", async () => {
  using scene = createAgentScene();
  scene.repository.write({ "new.py": "from cart import total\n" });
  const { runId, requests } = await scene.review();
  scene.repository.git("add", "-A");
  scene.repository.write({ "r1.json": CLEAN });
  expect((await scene.run(["answer", runId, requests[0].id, "r1.json"])).exitCode).toBe(0);
});

test("a new review keeps what was answered, under that name alone, and never in CI", async () => {
  using scene = createAgentScene();
  await scene.answer(await scene.review(), FOUND);
  const inCI = { env: { CI: "true" } };
  expect(stagesOf(await scene.review([], inCI))).toEqual(["logic"]);
  const again = await scene.review();
  expect(stagesOf(again)).toEqual(["verify"]);
  await scene.answer(again, ACCEPTED);

  expect(await scene.review()).toMatchObject({ exitCode: 1, etrace: { reused: 1 } });
  expect(stagesOf(await scene.review(["--model", "other"]))).toEqual(["logic"]);
  expect(stagesOf(await scene.review([], inCI))).toEqual(["logic"]);
  // Another model would be given these as hints.
  expect((await scene.run(["cache", "stats"])).etraces).toBe(0);
});

test("no file of the run holds a secret from the change or from a reply", async () => {
  const [inChange, elsewhere] = ["aB3dE5gH7j", "Zx9Cv8Bn7M"].map(
    (part) => `ghp_${part.repeat(3)}Q1w2E3`,
  );
  using scene = createAgentScene();
  scene.repository.write({ "cart.py": `${BROKEN_CART}TOKEN = "${inChange}"\n` });
  let last = await scene.review();
  const quoting = JSON.stringify({ summary: `Uses ${inChange} and ${elsewhere}.`, findings: [] });
  while (last.exitCode === 4) last = await scene.answer(last, quoting);
  const files = readdirSync(last.artifactPath, { recursive: true, withFileTypes: true });
  const stored = files.filter((it) => it.isFile()).map((it) => read(it.parentPath, it.name));
  expect(stored.join()).toContain("Uses [REDACTED");
  expect(stored.join()).not.toMatch(/ghp_\w{36}/);
});

test("a config can't choose the agent, and its models don't name the agent's", async () => {
  using choosing = createAgentScene({ "revtrace.yaml": "provider: agent\n" });
  const refused = await choosing.run([]);
  expect([refused.exitCode, refused.stderr]).toEqual([
    2,
    expect.stringContaining("--provider agent"),
  ]);

  using scene = createAgentScene({ "revtrace.yaml": "model: big\nstageModels: {logic: small}\n" });
  expect((await scene.answer(await scene.review(), CLEAN)).model.id).toBe("agent");
});
