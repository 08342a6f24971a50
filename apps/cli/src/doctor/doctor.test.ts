import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Diagnosis } from "@revtrace/engine";
import {
  createTempRepository,
  lensReply,
  type ModelScript,
  startForgeServer,
  startModelServer,
} from "@revtrace/testkit";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../testing/cli.ts";

const KEY = "plainwordsforakey";
const READ = { toolCalls: [{ name: "read_file", args: { path: "pages.py" } }] };
const obedient: ModelScript = ({ mayCallTools, messages }) =>
  mayCallTools && messages.length === 1 ? READ : lensReply();

async function setUp(script = obedient, files: Record<string, string> = {}) {
  const repository = createTempRepository({ "own.py": "OWN_CODE = 1\n", ...files });
  const server = await startModelServer(script);
  onTestFinished(async () => {
    repository.remove();
    await server.close();
  });
  const run = (args: string[], env = {}) =>
    runCli(["doctor", ...args], { cwd: repository.path, env });
  async function examine(args: string[], env = {}) {
    const { stdout, stderr, exitCode } = await run([...args, "--format", "json"], env);
    const { checks, passed }: Diagnosis = JSON.parse(stdout);
    expect(exitCode).toBe(passed ? 0 : 1);
    const lines = checks.map(({ name, status, message }) => `${name} ${status}: ${message}`);
    const failures = checks.filter(({ status }) => status === "failed").map(({ name }) => name);
    return { text: lines.join("\n") + stderr, lines, failures };
  }
  const anthropic = { ANTHROPIC_API_KEY: KEY, REVTRACE_BASE_URL: server.baseUrl("anthropic") };
  return { repository, server, run, examine, anthropic };
}

test("passes a sound set-up, sends none of its code, and leaves nothing behind", async () => {
  const { repository, server, run, anthropic } = await setUp();
  repository.write({ "own.py": "OWN_CODE = 2\n" });
  const before = readdirSync(join(repository.path, ".git"));
  const { stdout, exitCode } = await run([], anthropic);

  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^Revtrace \d\S+, Node \d\S+, \w+/);
  expect(stdout.match(/^\w{4} {2}\w+/gm)).toEqual([
    ...["pass  git", "pass  base", "skip  config", "pass  state"],
    ...["skip  database", "skip  forge", "pass  model"],
  ]);
  expect(stdout).toMatch(/for \$0\.00\d\d, with .*ANTHROPIC_API_KEY.* It called a tool\./);
  expect(server.requests).toMatchObject([1, 2].map(() => ({ stream: true, effort: "low" })));
  expect(server.requests[1]?.text).toContain("PAGE_SIZE = 20");
  expect(JSON.stringify(server.requests)).not.toMatch(/OWN_CODE|own\.py/);
  expect(readdirSync(join(repository.path, ".git"))).toEqual(before);
});

test.each([
  ["openai", 2, 10],
  ["anthropic", 2, 10],
  ["google", 0.75, 3.75],
  ["groq", 0.15, 0.6],
  ["mistral", 1.5, 7.5],
] as const)(
  "spends under a cent on %s, however long it thinks",
  async (provider, input, output) => {
    let cost = 0;
    const { server, examine } = await setUp(async (request) => {
      const usage = { inputTokens: 900, outputTokens: request.maxOutputTokens ?? 100_000 };
      cost += (usage.inputTokens * input + usage.outputTokens * output) / 1e6;
      return { ...(await obedient(request)), usage };
    });
    const flags = ["--provider", provider, "--base-url", server.baseUrl(provider)];
    await examine(flags, { [`${provider.toUpperCase()}_API_KEY`]: KEY });
    expect(server.requests[0]?.maxOutputTokens).toBeGreaterThan(500);
    expect(cost).toBeLessThan(0.01);
  },
);

test("tries each configured model once, and one's failure hides no other", async () => {
  const config = [
    "model: big",
    "stageModels: {verify: {model: big, contextWindow: 64000}, combined: gone, security: gone}",
    "fallbackModels: [spare, {provider: groq, model: keyless}]",
  ].join("\n");
  const { server, examine, anthropic } = await setUp(
    (request) => (request.model === "gone" ? { status: 404 } : obedient(request)),
    { "revtrace.yaml": config },
  );
  const { lines } = await examine([], anthropic);
  expect(lines.filter((line) => line.startsWith("model"))).toEqual([
    expect.stringMatching(/^model passed: big .* as main and verify:/),
    expect.stringMatching(/^model failed: gone .* as combined and security: .*has no model/),
    expect.stringMatching(/^model passed: spare .* as fallback:/),
    expect.stringMatching(/^model failed: keyless .*Set GROQ_API_KEY/),
  ]);
  expect(server.requests.map(({ model }) => model).sort()).toEqual(
    "big big gone spare spare".split(" "),
  );
});

test("the models share the cost, however long each thinks", async () => {
  let cost = 0;
  const { examine, anthropic } = await setUp(
    ({ maxOutputTokens: outputTokens = 100_000 }) => {
      cost += (900 * 2 + outputTokens * 10) / 1e6;
      return { ...lensReply(), usage: { inputTokens: 900, outputTokens } };
    },
    { "revtrace.yaml": "fallbackModels: [claude-sonnet-5]" },
  );
  expect((await examine(["--max-cost", "0.04"], anthropic)).failures).toEqual([]);
  expect(cost).toBeLessThan(0.04);
});

test("fails a stand-in as a fallback, as a review does", async () => {
  const files = { "revtrace.yaml": "fallbackModels: [{provider: mock, model: mock}]" };
  const { examine, anthropic } = await setUp(obedient, files);
  expect((await examine([], anthropic)).text).toMatch(/model failed: .* can't hold a stand-in/);
});

test.each([
  ["a hang", { hang: true }, /timed out.*Raise --timeout/],
  ["a drip", { ...lensReply(), eventGapMs: 250 }, /had not finished after 1 s/],
  ["a long wait", { status: 429, headers: { "retry-after": "50" } }, /rate limit.*again in 50 s/],
  ["prose", { text: "Looks fine." }, /could not be used/],
] as const)("fails a model on %s", async (_, reply, cure) => {
  const { examine, anthropic } = await setUp(() => reply);
  const isSlow = "hang" in reply || "eventGapMs" in reply;
  const { failures, text } = await examine(isSlow ? ["--timeout", "0.5"] : [], anthropic);
  expect(failures).toEqual(["model"]);
  expect(text).toMatch(cure);
});

test("says so when a model uses no tool, as a review works without", async () => {
  const { examine, anthropic } = await setUp(() => lensReply());
  expect((await examine([], anthropic)).text).toMatch(/model passed: .*It called no tool/);
  expect((await examine(["--context-window", "8192"], anthropic)).text).toMatch(/too small for/);
});

test("reports every fault at once, each with its cure", async () => {
  const { repository, examine } = await setUp(obedient, { "revtrace.yaml": "efort: low\n" });
  const { failures, text } = await examine(["--base", "nowhere", "--state-dir", "own.py/state"], {
    REVTRACE_DATABASE_URL: "postgres://me:hunter2hunter2@/",
    GITEA_URL: "not a url",
  });
  expect(failures).toEqual(["base", "config", "state", "database", "forge", "model"]);
  for (const cure of ["git fetch", "effort", "--state-dir", "Write it as", "OPENAI_API_KEY"]) {
    expect(text).toContain(cure);
  }
  expect(text).not.toContain("hunter2");
  expect(existsSync(join(repository.path, ".git/revtrace"))).toBe(false);
});

test("goes on without git, or without the repository", async () => {
  const { examine } = await setUp();
  expect((await examine(["--provider", "none"], { PATH: "/nowhere" })).failures).toEqual(["git"]);
  expect((await examine(["--provider", "agent", "--repo", "gone"])).failures).toEqual(["base"]);
});

test("says that an uncommitted config is not the one in use", async () => {
  const { repository, examine } = await setUp();
  repository.write({ "revtrace.yaml": "efort: low\n" });
  expect((await examine(["--provider", "none"])).text).toContain("pass --config revtrace.yaml");
  const named = await examine(["--provider", "none", "--config", "revtrace.yaml"]);
  expect(named.failures).toEqual(["config"]);
});

test("prints no secret that a server repeats", async () => {
  const others = {
    OPENAI_CUSTOM_HEADERS: "x-gate:wordsofaheader",
    GITEA_TOKEN: "wordsofatoken",
    REVTRACE_STATE_SECRET: "long-".repeat(8),
  };
  const message = [KEY, ...Object.values(others), "\u001b[31m"].join(" ").replace("x-gate:", "");
  const { run, anthropic } = await setUp(() => ({ status: 401, message }));
  const { stdout, stderr } = await run([], { ...anthropic, ...others });
  expect(stdout).toContain("rejected the key");
  for (const secret of message.split(" ")) expect(stdout + stderr).not.toContain(secret);
});

test("checks a forge's token against its host, and the origin's pull requests", async () => {
  const { repository, examine } = await setUp();
  await using forge = await startForgeServer(repository);
  const check = async (GITHUB_TOKEN: string) =>
    (await examine(["--provider", "none"], { GITHUB_TOKEN, GITHUB_API_URL: forge.apiUrl })).text;

  expect(await check(forge.createToken({ login: "lead" }))).toMatch(/forge passed: .* as lead\./);
  expect(await check("expired")).toMatch(/forge failed: .*Set GITHUB_TOKEN/);
  repository.git("remote", "add", "origin", forge.cloneUrl);
  expect(await check(forge.token)).toContain("may read the pull requests of acme/shop");
  repository.git("remote", "set-url", "origin", `${forge.serverUrl}/acme/other.git`);
  expect(await check(forge.token)).toMatch(/forge failed: .*acme\/other/);
  expect(forge.requests.every(({ method }) => method === "GET")).toBe(true);
});

test("is the next step after a review that no model answered", async () => {
  const { repository, anthropic } = await setUp(() => ({ status: 401 }));
  repository.write({ "own.py": "OWN_CODE = compute(2)\n" });
  const { stdout } = await runCli(["--format", "agent"], { cwd: repository.path, env: anthropic });
  expect(stdout).toContain("next: `revtrace doctor`");
});
