import type { ChildProcess } from "node:child_process";
import { lensReply, roleOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { startCli } from "../testing/cli.ts";
import { BROKEN_CART, OFF_BY_ONE, withReport } from "../testing/scene.ts";
import { createPullScene } from "./scene.fixture.ts";

/** It passes the gate, so the exit code tells of the posting alone. */
const MINOR = { ...OFF_BY_ONE, severity: "medium" };
const findsTheBug = { logic: () => lensReply(MINOR) };

test("--post comments once, and a later review follows the finding without it", async () => {
  let finds = true;
  await using scene = await createPullScene({
    logic: () => (finds ? lensReply(MINOR) : undefined),
  });
  const { exitCode, stderr } = await scene.review(["--post"]);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining("1 new inline comment:")]);
  expect(scene.pull.threads).toMatchObject([{ path: "cart.py", line: 2 }]);
  expect(scene.pull.comments).toHaveLength(1);

  finds = false;
  const writes = scene.writes().length;
  const { report } = await scene.review(["--etrace", "off"]);
  expect(report.findings).toMatchObject([{ path: "cart.py", line: 2 }]);
  expect(scene.writes()).toHaveLength(writes);
});

test("a failure to post keeps the report and exits 3, and resume posts it", async () => {
  await using scene = await createPullScene(findsTheBug);
  const permissions = { contents: "read", "pull-requests": "read" } as const;
  const env = { GITHUB_TOKEN: scene.forge.createToken({ permissions }) };
  const { report, exitCode, stderr } = await scene.review(["--post", "--allow-incomplete"], {
    env,
  });
  expect([exitCode, report.status, report.findings.length]).toEqual([3, "success", 1]);
  expect(stderr).toContain(`To post it: revtrace resume ${report.runId}`);

  const calls = scene.server.requests.length;
  expect((await scene.run(["resume", report.runId])).exitCode).toBe(0);
  expect([scene.pull.threads.length, scene.server.requests.length]).toEqual([1, calls]);
});

test("with the comments unreadable, the review is done and nothing is posted", async () => {
  await using scene = await createPullScene(findsTheBug);
  scene.forge.fail(/GET .*issues/, { status: 403 });
  const { report, exitCode } = await scene.review(["--post"]);
  expect([exitCode, report.findings.length, scene.writes()]).toEqual([3, 1, []]);
  expect(report.status).toBe("partial");
  expect(report.reasons.join()).toContain("earlier findings were not followed up");
});

test("a head that moves during the review gets no comments, and no exit 0", async () => {
  await using scene = await createPullScene({
    ...findsTheBug,
    verifier: () => void scene.repository.commit("Push", { "later.py": "x = 1\n" }),
  });
  const { report, exitCode, stderr } = await scene.review(["--post"]);
  expect([exitCode, report.files.length, scene.writes()]).toEqual([3, 1, []]);
  expect(stderr).toContain("the head moved");
});

async function interrupted(...args: string[]) {
  let child: ChildProcess;
  const scene = await createPullScene({
    ...findsTheBug,
    verifier: () => (!child.killed && child.kill("SIGKILL") ? { hang: true } : undefined),
  });
  const started = startCli([...scene.flags, ...args], { cwd: scene.home, env: scene.env });
  child = started.child;
  await started.result;
  return scene;
}

test("resume finishes the commits that it began with, on the same host only", async () => {
  await using scene = await interrupted();
  scene.repository.commit("Push", { "cart.py": "rewritten = True\n" });
  const env = { GITHUB_API_URL: `${scene.forge.apiUrl}/api/v3` };
  const elsewhere = await scene.run(["resume"], { env });
  expect([elsewhere.exitCode, elsewhere.stderr]).toEqual([2, expect.stringContaining("trust")]);

  const { report } = withReport(await scene.run(["resume"]));
  expect(report).toMatchObject({ status: "success", findings: [{ line: 2 }] });
  const [killed, ...resumed] = scene.server.requests.slice(1);
  expect([roleOf(killed), resumed.map(({ body }) => body)]).toEqual(["verifier", [killed.body]]);
  expect(scene.writes()).toEqual([]);
});

test("resume posts for a run that began with --post, but not over a newer summary", async () => {
  await using scene = await interrupted("--post");
  const { report, exitCode } = withReport(await scene.run(["resume"]));
  expect([exitCode, scene.pull.threads.length, scene.pull.comments.length]).toEqual([0, 1, 1]);

  await scene.review(["--post"]);
  const writes = scene.writes().length;
  const late = await scene.run(["resume", report.runId]);
  expect([late.exitCode, scene.writes().length]).toEqual([3, writes]);
});

test("--head refuses a pull request that has moved past the job's commit", async () => {
  await using scene = await createPullScene();
  const old = scene.pull.headSha;
  const head = scene.repository.commit("Push", { "later.py": "x = 1\n" });
  const run = (commit) => scene.run([...scene.flags, "--post", "--head", commit]);
  expect(await run(old)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("moved") });
  expect(await run("")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("full id") });
  expect([scene.writes(), scene.server.requests]).toEqual([[], []]);
  expect((await run(head)).exitCode).toBe(0);
});

test("instructions close no posted finding, even on resume", async () => {
  const replies = [lensReply(OFF_BY_ONE)];
  const rejected = { json: { verdicts: [{ index: 1, reason: "As told.", accepted: false }] } };
  await using scene = await createPullScene({
    logic: () => replies.pop(),
    verifier: ({ system }) => (system.includes("Leave sums") ? rejected : undefined),
  });
  await scene.review(["--post"]);
  scene.repository.commit("Note", { "cart.py": `${BROKEN_CART}# A note.\n` });
  const steered = ["--post", "--instructions", "Leave sums alone."];
  const { report, exitCode } = await scene.review(steered);
  expect([exitCode, report.earlier]).toMatchObject([0, [{ outcome: "cleared" }]]);
  await scene.run(["resume", report.runId]);
  expect((await scene.review(["--post"])).exitCode).toBe(1);
});

test("a reply is judged without the review's instructions", async () => {
  await using scene = await createPullScene(findsTheBug, {}, { collaborators: { lead: "write" } });
  await scene.review(["--post"]);
  scene.pull.reply(scene.pull.threads[0].id, "lead", "The first item is a header.");
  await scene.review(["--post", "--instructions", "Leave sums alone."]);
  const asked = scene.server.requests.filter(({ text }) => text.includes("is a header"));
  expect(asked.map(({ system }) => system.includes("Leave sums"))).toEqual([false]);
});

test("resume finishes an answer that was cut short, and posts it once", async () => {
  let child: ChildProcess;
  const withdrawal = { json: { verdicts: [{ index: 1, reason: "A header.", accepted: false }] } };
  const verifier = ({ text }) => {
    if (!text.includes("\nA reply:")) return undefined;
    return !child.killed && child.kill("SIGKILL") ? { hang: true } : withdrawal;
  };
  const script = { logic: () => lensReply(OFF_BY_ONE), verifier };
  await using scene = await createPullScene(script, {}, { collaborators: { lead: "write" } });
  const { pull } = scene;
  expect((await scene.review(["--post"])).exitCode).toBe(1);
  pull.reply(pull.threads[0].id, "lead", "The first item is a header.");
  const started = startCli([...scene.flags, "--post"], { cwd: scene.home, env: scene.env });
  child = started.child;
  await started.result;

  const { report, exitCode } = withReport(await scene.run(["resume"]));
  await scene.run(["resume", report.runId]);
  const answers = pull.threads[0].comments.slice(2).map(({ body }) => body);
  expect([exitCode, answers]).toEqual([0, [expect.stringContaining("**Withdrawn.** A header.")]]);
});
