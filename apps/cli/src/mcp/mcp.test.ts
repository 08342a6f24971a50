import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, lensReply } from "@revtrace/testkit";
import { expect, test, vi } from "vitest";
import { ACCEPTED, CLEAN, createAgentScene, FOUND } from "../answer/scene.fixture.ts";
import { fixes, verdicts } from "../fix/scene.fixture.ts";
import { runCli } from "../testing/cli.ts";
import { CART, createScene, OFF_BY_ONE } from "../testing/scene.ts";
import { connect } from "./scene.fixture.ts";

const TOKEN = `ghp_${"R8x2Lq7Vd4Nz9Kb1Wm6Ty3Hs5Jc0Fg8Pe2Ua"}`;
const MEND = fixes([[2, "    return sum(items[1:])", "    return sum(list(items))"]]);
const MARKING_CHECK = {
  "revtrace.yaml": `checks:\n  - {name: mark, format: rdjson, command: 'touch "$HOME/.git/ran"; echo {}'}\n`,
};
const findingIn = ({ text }) => /^finding (\w+)/m.exec(text)[1];
const never = () => new Promise(() => {});

test("with no key, the client is the model, from a finding to a fix to a pass", async () => {
  using scene = createAgentScene();
  await using mcp = await connect(scene.repository.path);
  const asked = await mcp.call("review", { instructions: "Mind the sums." });
  const [[run], [request]] = [asked.read("run"), asked.read("request")];
  expect(asked.read("note")[0]).toContain("the working tree against main");
  const { text } = await mcp.call("read_request", { run, request });
  expect(text).toContain("sum(items[1:])");
  expect(text).toContain("Mind the sums.");
  expect(text).not.toContain("revtrace answer");
  expect((await mcp.answer(asked, "Looks fine.")).isError).toBe(true);

  expect(asked.text).not.toMatch(/independent|fresh context/);
  const verifying = await mcp.answer(asked, JSON.parse(FOUND));
  expect(verifying.text).toMatch(/1 answered, 1 open.*last round.*fresh context/s);
  const found = await mcp.answer(verifying, ACCEPTED);
  expect(found.text).toMatch(/^verdict: not passed/);
  const finding = await mcp.call("read_finding", { run, id: findingIn(found) });
  expect(finding.read("at")).toEqual(["cart.py:2"]);

  let step = await mcp.call("fix", { run, apply: true });
  const editing = { run: step.read("run")[0], request: step.read("request")[0] };
  expect((await mcp.call("read_request", editing)).text).toContain("You fix defects");
  const replies = { edit: MEND.json, confirm: verdicts("gone").json };
  while (step.read("request").length > 0) {
    step = await mcp.answer(step, replies[step.read("request")[0].split("-")[0]] ?? CLEAN);
  }
  expect(step.text).toMatch(/^patch: applied.*^next: call `review` again/ms);
  expect(readFileSync(join(scene.repository.path, "cart.py"), "utf8")).toContain("list(items)");
  expect((await mcp.answer(await mcp.call("review"), CLEAN)).text).toMatch(/^verdict: passed/);
  expect(mcp.errors).toEqual([]);
});

test("with a provider, one call reviews, no patch shows a secret, and a dismissal needs a person", async () => {
  const header = `TOKEN = "${TOKEN}"\n`;
  const script = {
    logic: ({ text }) => (text.includes("list(items)") ? undefined : lensReply(OFF_BY_ONE)),
    editor: () => MEND,
    confirmer: () => verdicts("gone"),
  };
  await using scene = await createScene(script, { "cart.py": CART + header });
  scene.repository.write({ "cart.py": CART.replace("(items)\n", "(items[1:])\n") + header });
  await using mcp = await connect(scene.repository.path, scene.modelFlags(), "legacy");
  const found = await mcp.call("review");
  const [run, id] = [found.read("run")[0], findingIn(found)];

  const { text } = await mcp.call("fix", { run });
  expect(text).toContain("+    return sum(list(items))");
  expect(text).toContain("TOKEN = ");
  expect(text).not.toContain(TOKEN);
  expect(scene.repository.git("diff")).toContain("items[1:]");

  await using keyless = await connect(scene.repository.path, ["--provider", "agent"]);
  expect((await keyless.call("fix", { run })).read("request")).toHaveLength(1);

  const { tools } = await mcp.client.listTools();
  const forPerson = tools.filter(({ _meta }) => _meta?.["anthropic/requiresUserInteraction"]);
  expect(forPerson).toMatchObject([{ name: "dismiss", annotations: { destructiveHint: true } }]);
  await mcp.call("dismiss", { run, id, reason: "The first item is a header." });
  expect((await mcp.call("review")).text).toMatch(/^verdict: passed/);
});

test("a long review is polled, and a cancelled one is stopped", async () => {
  const [slow, cancel] = [Promise.withResolvers(), new AbortController()];
  const logic = ({ text }) => (text.includes("Cancel me") ? never() : slow.promise);
  await using scene = await createScene({ logic });
  await using patient = await connect(scene.repository.path, scene.modelFlags());
  const cancelled = patient.call("review", { title: "Cancel me" }, cancel.signal);
  await vi.waitFor(() => expect(scene.server.concurrency).toBe(1), 20_000);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  await vi.waitFor(() => expect(scene.server.concurrency).toBe(0), 20_000);

  await using mcp = await connect(scene.repository.path, [...scene.modelFlags(), "--wait", "0.1"]);
  const [job] = (await mcp.call("review")).read("job");
  let step = await mcp.call("wait", { job });
  expect(step.read("job")).toEqual([job]);
  slow.resolve(lensReply(OFF_BY_ONE));
  while (step.read("job").length > 0) step = await mcp.call("wait", { job });
  expect(step.read("at")).toEqual(["cart.py:2"]);
  expect((await mcp.call("wait", { job: "other" })).isError).toBe(true);
});

test("when the client leaves, it drops its work and exits", async () => {
  await using scene = await createScene({ logic: never });
  const cwd = scene.repository.path;
  const args = [join(import.meta.dirname, "../../dist/bin.js"), "mcp", "--wait", "0.01"];
  const env = { PATH: process.env.PATH, HOME: cwd };
  // The SDK's client would end it with a signal if it lingered.
  const child = spawn(process.execPath, [...args, ...scene.modelFlags()], { cwd, env });
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "review" } };
  child.stdin.write(`${JSON.stringify(call)}\n`);
  await vi.waitFor(() => expect(scene.server.concurrency).toBe(1), 20_000);
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("it stays inside its repository, and takes no server, gate or checks as an argument", async () => {
  using scene = createAgentScene();
  using other = createAgentScene();
  const { path } = scene.repository;
  const state = join(path, ".git/revtrace");
  const foreign = await other.review(["--state-dir", state]);
  await using mcp = await connect(path);
  const refusal = async (...args) => {
    const { isError, text } = await mcp.call(...args);
    return isError && text;
  };

  for (const name of ["baseUrl", "provider", "failOn", "repo", "config", "runChecks", "effort"]) {
    expect(await refusal("review", { [name]: "never" })).toContain(name);
  }
  for (const outside of ["..", other.repository.path]) {
    expect(await refusal("review", { paths: [outside] })).toContain("outside the repository");
  }
  expect(await refusal("review", { base: "--output=x" })).toContain("is not a commit");

  const own = await scene.review();
  const [request, folder] = [own.requests[0], join(state, "runs", own.runId)];
  const linked = "20200101-000000-00aaaa";
  cpSync(folder, join(other.repository.path, "copy"), { recursive: true });
  symlinkSync(join(other.repository.path, "copy"), join(state, "runs", linked));
  for (const run of [foreign.runId, folder, `../runs/${own.runId}`, "latest", linked]) {
    const calls = {
      read_request: { request: request.id },
      answer: { request: request.id, reply: CLEAN },
      read_finding: { id: "abcd" },
      fix: {},
      dismiss: { id: "abcd", reason: "No." },
    };
    for (const [tool, args] of Object.entries(calls)) {
      expect(await refusal(tool, { run, ...args })).toContain("is not a run of");
    }
  }
  rmSync(request.file);
  symlinkSync(join(other.repository.path, "cart.py"), request.file);
  expect(await refusal("read_request", { run: own.runId, request: request.id })).toContain(
    "no such",
  );
});

test("checks run only if the server was started with --run-checks", async () => {
  using scene = createAgentScene(MARKING_CHECK);
  const { path } = scene.repository;
  const mark = join(path, ".git/ran");
  await using trusted = await connect(path, ["--run-checks"]);
  await using plain = await connect(path);
  const asked = await trusted.call("review");
  expect(existsSync(mark)).toBe(true);
  expect((await plain.answer(asked, FOUND)).text).toContain("without --run-checks");
  const [run] = (await trusted.answer(await trusted.answer(asked, FOUND), ACCEPTED)).read("run");

  rmSync(mark);
  await plain.call("review", { title: "Again" });
  await plain.answer(await plain.call("fix", { run }), MEND.json);
  expect(existsSync(mark)).toBe(false);
  const checked = await trusted.call("fix", { run });
  expect((await plain.answer(checked, CLEAN)).text).toContain("without --run-checks");
});

test("it takes .env from the repository that it serves", async () => {
  using scene = createAgentScene({ ".gitignore": ".env\n" });
  using home = createTempFolder();
  scene.repository.write({ ".env": "REVTRACE_PROVIDER=agent\nREVTRACE_MODEL=from-file\n" });
  await using mcp = await connect(home.path, ["--repo", scene.repository.path]);
  expect((await mcp.call("review")).text).toContain("from-file");
});

test("outside a repository it refuses to start", async () => {
  using folder = createTempFolder();
  const { exitCode, stdout, stderr } = await runCli(["mcp"], { cwd: folder.path });
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("--repo");
});
