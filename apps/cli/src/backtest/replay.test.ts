import type { ChildProcess } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { claim, lensReply, roleOf } from "@revtrace/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCli, startCli } from "../testing/cli.ts";
import { confirm, createBacktestScene, findBug } from "./scene.fixture.ts";

const isQuestion = ({ schemaName }) => schemaName === "labeller" || schemaName === "judge";
const isLens = (request) => !isQuestion(request) && roleOf(request) !== "verifier";
const outcomesOf = ({ bugs }) =>
  Object.fromEntries(
    bugs.map(({ label, outcomes }) => [label.path, outcomes.map((one) => one.status).join()]),
  );
const countRepeats = ({ requests }) =>
  requests.length - new Set(requests.map(({ text }) => text)).size;

test("each bug is caught, missed, rejected or failed, and a failure counts as neither", async () => {
  let isDown = true;
  await using scene = await createBacktestScene(["cart", "tax", "old", "down"], (request) => {
    const name = findBug(request.text);
    if (request.schemaName === "labeller" && name === "old")
      return { json: { ...confirm(request.text), verdict: "older", label: null } };
    if (request.schemaName === "judge" && request.text.includes("tax.py"))
      return { json: { reason: "Another fault.", same: false } };
    if (isDown && isLens(request) && name === "down") return { text: "No JSON today." };
  });

  const { exitCode, result, stderr } = await scene.run();

  expect([exitCode, result.status]).toEqual([3, "incomplete"]);
  expect(outcomesOf(result)).toEqual({
    "cart.py": "caught",
    "tax.py": "missed",
    "down.py": "failed",
  });
  expect(result.leftOut).toMatchObject([
    { status: "rejected", fixSubject: "Fix the total of old" },
  ]);
  const { score } = result.configurations[0];
  expect(score.caught).toMatchObject({ count: 1, of: 2 });
  expect(score.gates[1]).toMatchObject({
    failOn: "high",
    bugsStopped: { count: 1 },
    bugsBlocked: { count: 2 },
    untouchedBlocked: { count: 0, of: 3 },
  });
  expect(result.spent.calls).toBe(scene.server.requests.length);
  expect(stderr).toContain("[4/4] 2 bugs, 1 caught");
  expect(scene.repository.git("status", "--porcelain")).toBe("");
  expect(readdirSync(join(scene.repository.path, ".git/revtrace"))).toEqual(["backtests"]);

  // Only what failed is asked again.
  isDown = false;
  const paid = scene.server.requests.length;
  expect((await scene.run()).exitCode).toBe(0);
  expect(scene.server.requests.slice(paid).filter(({ text }) => !text.includes("down"))).toEqual(
    [],
  );
});

test("a finding in another file is judged, and shown beside a fix without its secret", async () => {
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const elsewhere = claim({ path: "bill.py", line: 1, evidence: "print(total([3]))" });
  await using scene = await createBacktestScene([], (request) =>
    isLens(request) ? lensReply(elsewhere) : undefined,
  );
  const cart = (line) => ({ "cart.py": `def total(cart_items):\n    return sum(${line}\n` });
  scene.repository.commit("Add a cart", {
    ...cart("cart_items[1:])"),
    "bill.py": "print(total([3]))\n",
  });
  scene.repository.commit("Fix the total", cart(`cart_items)\nTOKEN = "${secret}"`));

  const { result, stdout } = await scene.run();

  const [{ outcomes, fix, excerpt }] = result.bugs;
  expect(outcomes).toMatchObject([{ status: "caught", finding: { path: "bill.py" } }]);
  expect(JSON.stringify(fix.files)).toMatch(/sum\(cart_items\).*TOKEN/);
  expect(excerpt.map(({ newLine }) => newLine)).toEqual([1, 2]);
  expect(stdout + JSON.stringify(scene.server.requests)).not.toContain(secret);
});

test("a budget that runs out leaves whole rounds, and a larger one goes on", async () => {
  await using scene = await createBacktestScene(["cart", "tax", "fee", "tip"], undefined);
  const tokensOf = ({ spent }) => spent.inputTokens + spent.outputTokens;
  const whole = await scene.run("--state-dir", ".git/other");
  const limit = Math.floor(0.7 * tokensOf(whole.result));
  scene.server.requests.length = 0;

  const { exitCode, result } = await scene.run("--max-tokens", String(limit));

  expect([exitCode, result.stoppedBy]).toEqual([3, "budget"]);
  expect(result.reasons[0]).toContain("--max-tokens");
  expect(tokensOf(result)).toBeLessThanOrEqual(limit);
  const { caught, untouchedFlagged } = result.configurations[0].score;
  expect([caught.share, caught.of >= 2, caught.of - untouchedFlagged.of <= 1]).toEqual([
    1,
    true,
    true,
  ]);

  const raised = await scene.run();
  expect(raised.result.configurations[0].score).toEqual(whole.result.configurations[0].score);
  expect(countRepeats(scene.server)).toBe(0);
});

test("after a kill, only the call that was in flight is sent again", async () => {
  let child: ChildProcess | undefined;
  await using scene = await createBacktestScene(["cart", "tax"], (request) => {
    if (!child || isQuestion(request) || roleOf(request) !== "verifier") return undefined;
    child.kill("SIGKILL");
    return { hang: true };
  });
  const killed = startCli([...scene.args, "--concurrency", "1"], { cwd: scene.repository.path });
  child = killed.child;
  await killed.result;
  child = undefined;

  const { result } = await scene.run();

  expect(outcomesOf(result)).toEqual({ "cart.py": "caught", "tax.py": "caught" });
  expect(countRepeats(scene.server)).toBe(1);
});

test("two configurations are compared on the same bugs, which are labelled once", async () => {
  await using scene = await createBacktestScene(["cart", "tax"], (request) =>
    request.model === "weak" && findBug(request.text) === "tax" ? lensReply() : undefined,
  );

  const { result } = await scene.run("--model", "strong", "vs", "--model", "weak");

  expect(outcomesOf(result)).toEqual({ "cart.py": "caught,caught", "tax.py": "caught,missed" });
  expect(result.comparison).toMatchObject({ both: 1, onlyA: 1, onlyB: 0 });
  expect([result.labeller.usage.calls, result.judge.usage.calls]).toEqual([2, 2]);

  const paid = scene.server.requests.length;
  await scene.run("--model", "weak", "--judge-model", "strong");
  expect(scene.server.requests.length).toBe(paid);
});

test("saved labels can be edited and replayed, and saving again keeps the edit", async () => {
  await using scene = await createBacktestScene(["cart", "tax"]);
  const file = join(scene.repository.path, ".git/labels.jsonl");
  await scene.run("--save", file);
  const row = readFileSync(file, "utf8")
    .split("\n")
    .find((line) => line.includes("cart.py"));
  const edited = row.replace("It skips the first item.", "Our own words.");
  writeFileSync(file, edited);
  const paid = scene.server.requests.length;

  const { result } = await scene.run("--labels", file);

  expect(result.bugs).toMatchObject([
    { label: { comment: "Our own words." }, fix: { subject: "Fix the total of cart" } },
  ]);
  const asked = scene.server.requests.slice(paid).filter(({ text }) => text.includes("cart.py"));
  expect(asked.filter(({ text }) => findBug(text))).toEqual([]);
  expect(asked.some(({ text }) => text.includes("Our own words."))).toBe(true);

  await scene.run("--save", file);
  await scene.run("--save", file, "--sample", "1");
  await scene.run("--save", file, "--last", "1");
  expect(readFileSync(`${file}.old`, "utf8")).toBe(edited);
  expect(readFileSync(file, "utf8")).toContain("It skips the first item.");
  const clash = [...scene.args, "--labels", file, "--output", file];
  expect((await runCli(clash, { cwd: scene.repository.path })).exitCode).toBe(2);

  writeFileSync(file, JSON.stringify({ ...JSON.parse(edited), head: "f".repeat(40) }));
  const refused = await runCli([...scene.args, "--labels", file], { cwd: scene.repository.path });
  expect(refused).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/line 1: .* no commit f{40}/),
  });
});

test("the labels alone cost no review, and are not paid for again", async () => {
  await using scene = await createBacktestScene(["cart", "tax"]);
  const { exitCode, result } = await scene.run("--label-only");
  expect([exitCode, result.bugs.length, result.configurations]).toEqual([0, 2, []]);
  expect(scene.server.requests.map(({ schemaName }) => schemaName)).toEqual([
    "labeller",
    "labeller",
  ]);

  await scene.run();
  expect(countRepeats(scene.server)).toBe(0);
});

test("a fault that took two fixes is one bug", async () => {
  await using scene = await createBacktestScene(["cart"]);
  const renamed = "def total_cart(items):\n    return sum(cart_items)\n";
  scene.repository.commit("Fix a crash in the total", { "cart.py": renamed });

  const { result } = await scene.run();

  expect(result.bugs).toMatchObject([{ fix: { subject: "Fix the total of cart" } }]);
  expect(result.leftOut).toMatchObject([{ reason: expect.stringContaining("same lines") }]);
});

test("a bad key ends it at once", async () => {
  await using scene = await createBacktestScene(["cart", "tax", "fee"], () => ({ status: 401 }));
  const { exitCode, result } = await scene.run("--concurrency", "1");
  expect([exitCode, result.stoppedBy, scene.server.requests.length]).toEqual([3, "failures", 1]);
  expect(result.leftOut.map(({ status }) => status)).toEqual(["failed", "not_run", "not_run"]);
});

test("it works where git opens a bare repository only by name", async () => {
  await using scene = await createBacktestScene(["cart"]);
  const settings = join(scene.repository.path, ".git/global");
  writeFileSync(settings, "[safe]\nbareRepository = explicit\n");
  vi.stubEnv("GIT_CONFIG_GLOBAL", settings);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(outcomesOf((await scene.run()).result)).toEqual({ "cart.py": "caught" });
});
