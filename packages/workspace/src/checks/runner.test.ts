import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { describe, expect, test, vi } from "vitest";
import { listOutcomes, nodeCheck, runChecks } from "./checks.fixture.ts";

const FILES = { "a.txt": "one\n" };
const printing = (json, exitCode = 0) =>
  `console.log(JSON.stringify(${JSON.stringify(json)})); process.exitCode = ${exitCode}`;

async function check(script, options = {}) {
  using repository = createTempRepository(FILES);
  const custom = [typeof script === "string" ? nodeCheck(script) : script];
  return (await runChecks(repository, { custom, ...options }))[0];
}

describe("a custom command", () => {
  test("gives diagnostics, though it exits with an error", async () => {
    const diagnostic = {
      message: "Too plain\nSay more.",
      severity: "ERROR",
      code: { value: "style/noPlainWords" },
      location: { path: "./a.txt", range: { start: { line: 1 } } },
    };
    expect(await check(printing({ diagnostics: [diagnostic] }, 1))).toEqual({
      name: "custom",
      outcome: "failed",
      problem: null,
      failures: "",
      diagnostics: [
        {
          path: "a.txt",
          line: 1,
          endLine: 1,
          side: "new",
          severity: "high",
          category: "correctness",
          title: "Too plain",
          explanation: "Too plain\nSay more. (style/noPlainWords)",
          suggestion: null,
          pattern: "style_no_plain_words",
        },
      ],
    });
  });

  test("hands the reviewers what has no line in the repository", async () => {
    const at = (path) => ({ message: "odd", location: { path, range: { start: { line: 2 } } } });
    const diagnostics = [at("../a.txt"), at("/src/a.txt"), { message: "No licence" }];
    expect(await check(printing({ diagnostics }))).toMatchObject({
      outcome: "failed",
      diagnostics: [],
      failures: "../a.txt:2: odd\n/src/a.txt:2: odd\nNo licence",
    });
  });

  test.for(["utf8", "utf16le"])("may print %s with a byte order mark", async (encoding) => {
    const script = `process.stdout.write(Buffer.from('\\ufeff{"diagnostics":[]}\\r\\n', "${encoding}"))`;
    expect(await check(script)).toMatchObject({ outcome: "passed", problem: null });
  });

  test.for([
    ["prints nothing", "", /not rdjson.*printed nothing/],
    ["prints prose", `console.log("All good")`, /not rdjson.*starts: All good/],
    ["prints other JSON", printing({ error: "no licence" }), /list named diagnostics/],
    ["fails without a finding", printing({ diagnostics: [] }, 2), /exited with code 2/],
    ["crashes", `console.error("bad config"); process.exitCode = 3`, /code 3.*bad config/],
    ["is killed", `process.kill(process.pid, "SIGKILL")`, /SIGKILL|code 137/],
    ["prints for ever", `setInterval(() => console.log("x".repeat(1e6)), 1)`, /more than 20 MB/],
    [
      "is missing",
      { name: "custom", command: "no-such-linter", format: "sarif" },
      /no-such-linter.*not found.*Install it/,
    ],
  ])("is incomplete when it %s", async ([, script, problem]) => {
    expect(await check(script)).toMatchObject({
      outcome: "incomplete",
      problem: expect.stringMatching(problem),
    });
  });
});

/** With those that lead to a credential, or can be traded for one. */
const CLOUD_SECRETS = `AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_PROFILE
  AWS_BEARER_TOKEN_BEDROCK AWS_WEB_IDENTITY_TOKEN_FILE AWS_CONTAINER_AUTHORIZATION_TOKEN
  AZURE_OPENAI_API_KEY AZURE_CLIENT_SECRET AZURE_FEDERATED_TOKEN_FILE AZURE_CUSTOM_HEADERS
  GOOGLE_APPLICATION_CREDENTIALS GOOGLE_CLOUD_API_KEY REVTRACE_BASE_URL
  ACTIONS_ID_TOKEN_REQUEST_TOKEN ACTIONS_ID_TOKEN_REQUEST_URL`.split(/\s+/);

describe("a check", () => {
  test("gets only allowed variables, and no input", async () => {
    const env = {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      OPENAI_API_KEY: "hidden",
      GOOGLE_API_KEY: "hidden",
      HTTPS_PROXY: "hidden",
      ...Object.fromEntries(CLOUD_SECRETS.map((name) => [name, "hidden"])),
      ANYTHING_ELSE: "hidden",
    };
    vi.stubEnv("GITHUB_TOKEN", "hidden");
    const script = `say(JSON.stringify([Object.values(process.env).includes("hidden"), process.env.LANG, fs.readFileSync(0, "utf8")]))`;
    const result = await check(script, { env }).finally(vi.unstubAllEnvs);
    expect(result.diagnostics[0].title).toBe('[false,"C.UTF-8",""]');
  });

  /** Starts a child that holds the output pipes and ignores a polite request to end. */
  const withChild = (file, detached = false) => `
    const child = child_process.spawn(process.execPath,
      ["-e", "process.on('SIGTERM', () => {}); setTimeout(() => {}, 90000)"],
      { stdio: "inherit", detached: ${detached} });
    fs.writeFileSync(${JSON.stringify(file)}, String(child.pid));`;

  async function expectEnded(file) {
    const pid = Number(readFileSync(file, "utf8"));
    // In a container, nothing may reap an orphan that has ended.
    const isZombie = () => / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    const isRunning = () => {
      try {
        return process.kill(pid, 0) && !isZombie();
      } catch (error) {
        return error.code !== "ESRCH";
      }
    };
    await expect.poll(isRunning, { timeout: 10_000 }).toBe(false);
  }

  test("is stopped at its time limit, and the next one still runs", async () => {
    using repository = createTempRepository(FILES);
    const custom = [
      { name: "slow", command: "sleep 90 & echo $! > pid; wait", format: "rdjson" },
      { name: "next", command: "echo {}", format: "rdjson" },
    ];
    expect(listOutcomes(await runChecks(repository, { custom, timeoutMs: 1500 }))).toEqual({
      slow: expect.stringMatching(/stopped after 1.5 s. Raise checkTimeout/),
      next: "passed",
    });
    await expectEnded(join(repository.path, "pid"));
  });

  test("ends with its children when the review is aborted", async () => {
    using folder = createTempFolder();
    const file = join(folder.path, "pid");
    const controller = new AbortController();
    const result = check(withChild(file), { signal: controller.signal });
    await vi.waitUntil(() => existsSync(file) && readFileSync(file, "utf8"), { timeout: 30_000 });
    controller.abort(new Error("Interrupted"));
    await expect(result).rejects.toThrow("Interrupted");
    await expectEnded(file);
  });

  test("leaves no child running when it ends by itself", async () => {
    using folder = createTempFolder();
    const file = join(folder.path, "pid");
    const result = await check(`${withChild(file)} child.unref(); say("done")`);
    expect(result.diagnostics).toMatchObject([{ title: "done" }]);
    await expectEnded(file);
  });

  test("doesn't wait for a daemon that keeps its output open", async () => {
    using folder = createTempFolder();
    const file = join(folder.path, "pid");
    const result = await check(`${withChild(file, true)} child.unref(); say("done")`);
    process.kill(Number(readFileSync(file, "utf8")), "SIGKILL");
    expect(result.diagnostics).toMatchObject([{ title: "done" }]);
  });
});
