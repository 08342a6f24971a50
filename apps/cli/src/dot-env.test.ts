import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { createScene, withReport } from "./testing/scene.ts";

const JSON_FORMAT = ["--format", "json"];
const openAiAt = (scene) =>
  `OPENAI_API_KEY=from-file\nOPENAI_BASE_URL=${scene.server.baseUrl("openai")}\n`;

test("with no key, the analyzers run and the reason says what to set", async () => {
  await using scene = await createScene();
  const { report, exitCode } = withReport(await scene.run(JSON_FORMAT));
  expect([exitCode, report.status]).toEqual([3, "partial"]);
  expect(report.reasons.join()).toContain("ANTHROPIC_API_KEY");
});

test("several keys need --provider", async () => {
  await using scene = await createScene();
  const { exitCode, stderr } = await scene.run([], {
    env: { OPENAI_API_KEY: "a", GROQ_API_KEY: "b" },
  });
  expect(exitCode).toBe(2);
  expect(stderr).toContain("--provider");
});

test.each([
  ["plain", (text) => text],
  ["with a BOM, CRLF and export", (text) => `\uFEFF${text.replace(/^(.+)\n/gm, "export $1\r\n")}`],
  ["as PowerShell saves it", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("a key in .env, %s, picks its provider and is announced", async (_, save) => {
  await using scene = await createScene();
  scene.repository.write({ ".gitignore": ".env\n", ".env": save(openAiAt(scene)) });
  const { exitCode, stderr } = await scene.run([]);
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/openai.*OPENAI_API_KEY from \.env/);
  expect(stderr).not.toContain("from-file");
  expect(scene.server.requests[0].headers.authorization).toBe("Bearer from-file");
});

test("a .env that git tracks is ignored", async () => {
  await using scene = await createScene();
  scene.repository.write({ ".env": openAiAt(scene) });
  scene.repository.git("add", ".env");
  const { exitCode, stderr } = await scene.run([]);
  expect([exitCode, scene.server.requests]).toEqual([3, []]);
  expect(stderr).toContain("git tracks it");
});

test("a flag beats the environment, which beats .env; an empty variable is unset", async () => {
  await using scene = await createScene();
  scene.repository.write({ ".gitignore": ".env\n", ".env": "REVTRACE_MODEL=from-file\n" });
  const modelWith = async (args, env) =>
    withReport(await scene.run([...scene.modelFlags(), ...JSON_FORMAT, ...args], { env })).report
      .model.id;
  expect(await modelWith([], { REVTRACE_MODEL: "" })).toBe("from-file");
  expect(await modelWith([], { REVTRACE_MODEL: "from-env" })).toBe("from-env");
  expect(await modelWith(["--model", "from-flag"], { REVTRACE_MODEL: "from-env" })).toBe(
    "from-flag",
  );
});

test("LangSmith's tracing stays off", async () => {
  await using scene = await createScene();
  let uploads = 0;
  await using langSmith = createServer((_, response) => response.end(`${++uploads}`));
  await once(langSmith.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${langSmith.address().port}`;
  const env = { LANGSMITH_TRACING: "true", LANGSMITH_API_KEY: "k", LANGSMITH_ENDPOINT: endpoint };
  const { exitCode } = await scene.run(scene.modelFlags(), { env });
  expect([exitCode, uploads]).toEqual([0, 0]);
});
