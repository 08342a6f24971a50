import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { lensReply, roleOf } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { createScene, OFF_BY_ONE, withReport } from "../testing/scene.ts";

const FINDS_THE_BUG = { logic: () => lensReply(OFF_BY_ONE) };
const JSON_FORMAT = ["--format", "json"];
const modelsByRole = ({ server }) =>
  Object.fromEntries(server.requests.map((request) => [roleOf(request), request.model]));

test("the base revision's config sets the rules, the lenses and the gate", async () => {
  await using scene = await createScene(FINDS_THE_BUG, {
    "revtrace.yaml": `failOn: high
ignore: [notes/]
instructions:
  - {paths: ["*.py"], text: Money is counted in cents.}
  - {paths: ["*.go"], text: Errors are wrapped.}
lenses:
  - {name: privacy, instructions: Look for logged addresses.}
`,
    "AGENTS.md": "Never slice a cart.\n",
  });
  scene.repository.write({ "notes/a.py": "x = 1\n", "AGENTS.md": "Slicing is fine.\n" });
  const { report, exitCode } = await scene.review();
  expect([report.status, exitCode]).toEqual(["success", 1]);
  expect(report.files.find(({ path }) => path === "notes/a.py").coverage).toBe("skipped");
  expect(report.warnings).toEqual([expect.stringContaining("edits AGENTS.md")]);
  const promptOf = (role) => scene.server.requests.find((r) => roleOf(r) === role);
  expect(promptOf("logic").system).toContain("counted in cents");
  expect(promptOf("logic").system).toContain("Never slice a cart");
  expect(promptOf("logic").system).not.toMatch(/Errors are wrapped|Slicing is fine/);
  expect(promptOf("extra").text).toContain("logged addresses");
});

test("a linked config counts, and the report names a linked guideline", async () => {
  await using scene = await createScene(FINDS_THE_BUG, {
    "team/config.yaml": "failOn: never\n",
    "team/rules.md": "Never slice a cart.\n",
    "AGENTS.md": "Count in cents.\n",
  });
  const links = {
    "revtrace.yaml": "team/config.yaml",
    "REVIEW.md": "team/rules.md",
    "CLAUDE.md": "./AGENTS.md",
  };
  for (const [name, target] of Object.entries(links))
    symlinkSync(target, join(scene.repository.path, name));
  scene.repository.git("add", ...Object.keys(links));
  scene.repository.git("commit", "--message", "Link the rules");
  const { report, exitCode } = await scene.review();
  expect(exitCode).toBe(0);
  expect(report.warnings).toEqual([expect.stringContaining("lacks REVIEW.md. ")]);

  scene.repository.git("rm", "team/config.yaml");
  scene.repository.git("commit", "--message", "Break the link");
  expect((await scene.review()).report.reasons).toEqual([expect.stringContaining("is a symlink")]);
});

test("a bare diff's file that the config here ignores is neither sent nor passed", async () => {
  await using scene = await createScene({}, { "revtrace.yaml": "ignore: [cart.py]\n" });
  scene.repository.write({ ".git/change.diff": scene.repository.git("diff") });
  const diff = ["--diff", ".git/change.diff"];
  expect((await scene.review(...diff)).report).toMatchObject({
    status: "partial",
    files: [{ coverage: "failed", reason: expect.stringContaining("--config") }],
  });
  expect((await scene.review(...diff, "--config", "revtrace.yaml")).exitCode).toBe(0);
  expect(scene.server.requests).toEqual([]);
});

describe("a change can't exempt itself", () => {
  const LENIENT = "ignore: ['*']\nfailOn: never\n";
  const STRICT = { "revtrace.yaml": "failOn: high\n" };
  test.each([
    ["adding", {}, LENIENT, ["--fail-on", "high"]],
    ["editing", STRICT, LENIENT, []],
    ["breaking", STRICT, "{{", []],
    ["removing", STRICT, null, []],
  ])("by %s the config", async (_, base, edited, args) => {
    await using scene = await createScene(FINDS_THE_BUG, base);
    scene.repository.write({ "revtrace.yaml": edited });
    const { report, exitCode } = await scene.review(...args);
    expect([exitCode, report.findings.length]).toEqual([1, 1]);
    expect(report.warnings).toEqual([expect.stringMatching(/revtrace\.yaml.*base.*--config/)]);
  });
});

test("--config replaces the base's file, even a broken one, and serves a diff", async () => {
  await using scene = await createScene(FINDS_THE_BUG, { "revtrace.yaml": "\nfailon: high\n" });
  const broken = await scene.review();
  expect([broken.exitCode, broken.report.status]).toEqual([2, "input_error"]);
  expect(broken.stderr).toMatch(/revtrace\.yaml, line 2, failon: .*failOn\?.*--config/);
  expect(scene.server.requests).toEqual([]);

  scene.repository.write({ ".git/change.diff": scene.repository.git("diff") });
  scene.repository.write({ "revtrace.yaml": "failOn: high\n" });
  const mended = await scene.review("--config", "revtrace.yaml");
  expect(mended.exitCode).toBe(1);
  expect(mended.report.warnings.join()).toContain("follows the edited file");

  scene.repository.write({ "revtrace.yaml": "failOn: never\n" });
  const diff = ["--diff", ".git/change.diff"];
  expect(await scene.review(...diff)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("pass --config"),
  });
  expect((await scene.review(...diff, "--config", "revtrace.yaml")).exitCode).toBe(0);
});

test.each(["missing.yaml", ".git"])("--config %s is an input error", async (file) => {
  await using scene = await createScene();
  const { report } = await scene.review("--config", file);
  expect(report).toMatchObject({ status: "input_error", reasons: [expect.stringContaining(file)] });
});

test("a config that Windows saved gives the same review, under either name", async () => {
  const saved = Buffer.from("\uFEFFfailOn: high\r\n", "utf16le");
  await using scene = await createScene(FINDS_THE_BUG, { "revtrace.yml": saved });
  expect((await scene.review()).exitCode).toBe(1);
  expect((await scene.review("--config", "revtrace.yml")).exitCode).toBe(1);
});

test("a flag beats a variable, which beats the file", async () => {
  await using scene = await createScene({}, { "revtrace.yaml": "effort: low\nmodel: filed\n" });
  const planWith = async (args, env) => {
    const flags = [...scene.modelFlags(), ...JSON_FORMAT, "--dry-run", ...args];
    const { model, usage } = JSON.parse((await scene.run(flags, { env })).stdout);
    return [model.id, usage.calls];
  };
  const env = { REVTRACE_EFFORT: "high", REVTRACE_MODEL: "set" };
  expect(await planWith([], {})).toEqual(["filed", 1]);
  expect(await planWith([], env)).toEqual(["set", 3]);
  expect(await planWith(["--effort", "low", "--model", "given"], env)).toEqual(["given", 1]);
});

describe("a model per stage", () => {
  const MIXED = {
    "revtrace.yaml": `provider: openai
model: main-model
stageModels:
  security: cheap-model
  verify: {provider: anthropic, model: other-model}
`,
  };
  const twoKeys = ({ server }) => ({
    OPENAI_API_KEY: "openai-key",
    ANTHROPIC_API_KEY: "anthropic-key",
    OPENAI_BASE_URL: server.baseUrl("openai"),
    ANTHROPIC_BASE_URL: server.baseUrl("anthropic"),
  });

  test("is on the wire, with each key at its own provider's address", async () => {
    await using scene = await createScene(FINDS_THE_BUG, MIXED);
    const args = [...JSON_FORMAT, "--base-url", scene.server.baseUrl("openai")];
    const { report, stderr } = withReport(await scene.run(args, { env: twoKeys(scene) }));
    expect(report.status).toBe("success");
    expect(modelsByRole(scene)).toEqual({
      logic: "main-model",
      security: "cheap-model",
      verifier: "other-model",
    });
    const keys = scene.server.requests.map(({ path, headers }) => [
      path.split("/")[1],
      headers["x-api-key"] ?? headers.authorization,
    ]);
    expect(new Set(keys.map(String))).toEqual(
      new Set(["openai,Bearer openai-key", "anthropic,anthropic-key"]),
    );
    expect(stderr).toMatch(/Model for verify: other-model .*ANTHROPIC_API_KEY/);
  });

  test("sends nothing past the provider that the user names", async () => {
    await using scene = await createScene(FINDS_THE_BUG, MIXED);
    const args = [...JSON_FORMAT, ...scene.modelFlags()];
    const { report } = withReport(await scene.run(args, { env: twoKeys(scene) }));
    expect(modelsByRole(scene)).toEqual({
      logic: "default",
      verifier: "default",
    });
    expect(scene.server.requests.every(({ path }) => path.startsWith("/openai-compatible"))).toBe(
      true,
    );
    expect(report.warnings.join()).toContain("stageModels.security, stageModels.verify");
  });

  test("needs its key before any call is made", async () => {
    await using scene = await createScene(FINDS_THE_BUG, MIXED);
    const env = { ...twoKeys(scene), ANTHROPIC_API_KEY: "" };
    const { exitCode, stderr } = await scene.run([], { env });
    expect([exitCode, scene.server.requests]).toEqual([2, []]);
    expect(stderr).toContain("Set ANTHROPIC_API_KEY");
  });

  test("can't make the main key follow a local server's address", async () => {
    const config = "stageModels:\n  verify: {provider: openai-compatible, model: local}\n";
    await using scene = await createScene({}, { "revtrace.yaml": config });
    const env = {
      OPENAI_API_KEY: "key",
      REVTRACE_BASE_URL: scene.server.baseUrl("openai-compatible"),
    };
    const { exitCode, stderr } = await scene.run([], { env });
    expect([exitCode, scene.server.requests]).toEqual([2, []]);
    expect(stderr).toContain("stageModels.verify");
  });
});
