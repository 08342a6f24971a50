import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, OFF_BY_ONE, withReport } from "../testing/scene.ts";

const SECRET = "a-company-secret";
const AWS = { AWS_ACCESS_KEY_ID: "KEYID", AWS_SECRET_ACCESS_KEY: SECRET, AWS_REGION: "us-east-1" };
const JSON_REPORT = ["--format", "json"];

/** Looks something up before it answers. */
const logic = ({ messages }) =>
  messages.some(({ role }) => role === "tool")
    ? lensReply(OFF_BY_ONE)
    : { toolCalls: [{ name: "read_file", args: { path: "cart.py" } }] };

function readState({ repository }) {
  const options = { recursive: true, withFileTypes: true };
  return readdirSync(join(repository.path, ".git/revtrace"), options)
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"))
    .join("\n");
}

test.each([
  ["azure", [], { AZURE_OPENAI_API_KEY: SECRET }],
  ["bedrock", [], AWS],
  ["vertex", [], { GOOGLE_CLOUD_API_KEY: SECRET }],
  ["vertex", ["--model", "claude-sonnet-5-5"], { GOOGLE_CLOUD_API_KEY: SECRET }],
])(
  "%s %j reviews with tools at a listed price, and keeps no secret",
  async (provider, flags, env) => {
    await using scene = await createScene({ logic });
    const args = [...scene.modelFlags(provider), ...flags, "--base-url"];
    const baseUrl = `${scene.server.baseUrl(provider)}?code=${SECRET}`;

    const { report, stdout, stderr } = withReport(
      await scene.run([...args, baseUrl, ...JSON_REPORT], { env }),
    );

    expect(report).toMatchObject({
      status: "success",
      findings: [{ path: "cart.py" }],
      warnings: [],
    });
    expect(report.usage.costUsd).toBeGreaterThan(0);
    expect(scene.server.requests.map(({ query }) => query.get("code"))).toEqual([
      SECRET,
      SECRET,
      SECRET,
    ]);
    expect(stdout + stderr + readState(scene)).not.toContain(SECRET);
  },
);

test("the config's prices are charged, each to its own model, and hold the cap", async () => {
  const config = `model: fast
price: { input: 1000, output: 0 }
stageModels:
  verify: { model: careful, price: { input: 0, output: 0 } }
`;
  const script = { logic: () => lensReply(OFF_BY_ONE) };
  await using scene = await createScene(script, { "revtrace.yaml": config });

  const capped = await scene.review("--max-cost", "0.01");
  expect([capped.exitCode, scene.server.requests]).toEqual([3, []]);
  expect(capped.report.reasons.join()).toContain("$0.01");

  const { report } = await scene.review("--max-cost", "100");
  const [look, verdict] = scene.server.requests;
  expect([look.model, verdict.model]).toEqual(["fast", "careful"]);
  expect(report.usage.costUsd).toBeCloseTo(look.inputTokens / 1000);
});

test("a model that the price list lacks is charged by an estimate, and the report says so", async () => {
  await using scene = await createScene();
  const args = [...scene.modelFlags("anthropic"), "--model", "claude-sonnet-99", ...JSON_REPORT];
  const { report } = withReport(await scene.run(args, { env: { ANTHROPIC_API_KEY: SECRET } }));
  expect(report.usage.costUsd).toBeGreaterThan(0);
  expect(report.warnings).toEqual([expect.stringContaining("cautious estimate")]);
});

test("a tracked .env with only a project's own cloud settings draws no warning", async () => {
  await using scene = await createScene({}, { ".env": "AWS_REGION=eu-west-1\n" });
  expect((await scene.review()).stderr).not.toContain(".env");
});
