import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createForgeClient, parsePullRequestUrl, readPosted } from "@revtrace/forge";
import { describe, expect, test } from "vitest";
import { restore, SETS } from "./restore.ts";
import { EMPTY, listOtherPlaces, REASON, SKIPPED, STATE_SECRET } from "./story.ts";

const BOT = "github-actions[bot]";
const DISMISSALS = "revtrace-dismissals.yaml";
const ONE_DISMISSED = { findings: [{ title: SKIPPED }], dismissed: [{ title: EMPTY }] };

function pullWithComments(stage) {
  const { summary, threads } = stage.readJson("comments.json");
  const pull = stage.forge.openPullRequest({ head: "cart" });
  pull.comment(BOT, summary);
  for (const thread of threads) pull.startThread(BOT, thread);
  return pull;
}

async function requestOf(stage, args) {
  const report = JSON.parse((await stage.start([...args, "--format", "json"]).result).stdout);
  expect(report.status, report.reasons.join("\n")).toBe("success");
  return JSON.parse(readFileSync(join(report.artifactPath, "manifest.json"), "utf8")).request;
}

describe.each(SETS)("what a team keeps, written as %s", (set) => {
  test("the dismissals hold from the working tree, and in CI from the base", async () => {
    await using stage = await restore(set);
    const files = { [DISMISSALS]: stage.read(DISMISSALS) };
    stage.repository.write(files);
    const local = await stage.start([...stage.modelFlags, "--format", "json"]).result;
    expect(JSON.parse(local.stdout)).toMatchObject(ONE_DISMISSED);

    stage.repository.git("switch", "main");
    stage.repository.commit("Dismiss a finding", files);
    stage.repository.git("rebase", "main", "cart");
    // The other finding is high, and stays open.
    const flags = [...stage.modelFlags, "--fail-on", "critical"];
    const inCi = await stage.json(flags, { CI: "true" });
    expect(inCi).toMatchObject(ONE_DISMISSED);
    expect(JSON.stringify(inCi.dismissed)).toContain(REASON);
    // Only `site` can tell the dismissed line from a twin.
    const cart = readFileSync(join(stage.repository.path, "cart.py"), "utf8");
    stage.repository.write({
      "cart.py": `${cart}\n\n\ndef mean(items):\n${cart.split("\n")[5]}\n`,
    });
    expect(await stage.json(flags, { CI: "true" })).toMatchObject(ONE_DISMISSED);
  });

  test("the comments' markers verify, and give the findings back", async () => {
    await using stage = await restore(set);
    const pull = pullWithComments(stage);
    const env = { GITHUB_API_URL: stage.forge.apiUrl, GITHUB_TOKEN: stage.forge.token };
    const client = createForgeClient({ env });
    const name = parsePullRequestUrl(pull.url, client.host);
    const both = [
      { title: SKIPPED, line: 2 },
      { title: EMPTY, line: 6 },
    ];
    const places = [...both, ...listOtherPlaces(set).map(({ line }) => ({ title: EMPTY, line }))];
    expect(await readPosted(client, name, { secret: STATE_SECRET })).toMatchObject({
      summary: { state: { push: { number: 1, head: pull.headSha }, findings: places } },
      threads: both.map((finding) => ({ finding })),
      open: places,
      warnings: [],
    });
  });

  test("the Action repeats none of those comments, and obeys a thumbs-down on one", async () => {
    await using stage = await restore(set);
    const pull = pullWithComments(stage);
    pull.react(pull.threads[1].comments[0].id, "lead", "THUMBS_DOWN");
    const { outputs } = await stage.runAction(pull);
    expect(JSON.parse(readFileSync(outputs["report-json"], "utf8"))).toMatchObject(ONE_DISMISSED);
    expect([pull.comments.length, pull.threads.length]).toEqual([1, 2]);
  });

  test("the config that init wrote is read", async () => {
    await using stage = await restore(set);
    const { settings } = await requestOf(stage, [
      ...stage.modelFlags,
      "--config",
      stage.path("config-from-init.yaml"),
    ]);
    const failOn = /^failOn: (\w+)$/m.exec(stage.read("config-from-init.yaml"))[1];
    expect(settings).toMatchObject({ failOn, maxCostUsd: 2 });
  });

  test("every key of the config still has its effect", async () => {
    await using stage = await restore(set);
    const config = stage.path("config-with-every-key.yaml");
    expect(
      await requestOf(stage, ["--config", config, "--base-url", stage.baseUrl, "--run-checks"]),
    ).toMatchObject({
      model: { provider: "openai-compatible", id: "configured", contextWindow: 64_000 },
      stageModels: { verify: { id: "careful" }, security: { id: "wary", contextWindow: 50_000 } },
      settings: {
        ...{ failOn: "medium", effort: "medium", etrace: "pattern", maxCostUsd: 0.5 },
        ...{ maxTokens: 90_000, maxRetries: 2, concurrency: 3, timeoutMs: 40_000 },
      },
      rules: { minSeverity: "medium", ignore: ["fixtures/"], sensitive: ["src/auth/"] },
      checks: { custom: [{ name: "house_style" }], timeoutMs: 30_000 },
    });
    const sent = stage.model.requests.map(({ text }) => text).join("\n");
    expect(sent).toContain("Money is counted in whole cents.");
    expect(sent).toContain("Messages say what to do next.");
  });
});
