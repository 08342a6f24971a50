import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { claim, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { BUGGY_CART, openScene, SECRETS } from "./testing/scene.ts";

const MANUAL = readFileSync(join(import.meta.dirname, "../../../docs/github-action.md"), "utf8");
const FORKS_WORKFLOW = /```yaml\n(name: Revtrace on forks\n.*?)```/s.exec(MANUAL)[1];
const FORK = { fork: true, author: "visitor" };

async function openPull(options = {}, sceneOptions = {}, changes = { "cart.py": BUGGY_CART }) {
  const scene = await openScene(sceneOptions);
  scene.push("feature", changes);
  return { ...scene, pull: scene.forge.openPullRequest({ head: "feature", ...options }) };
}

const placed = ({ commands }) => commands.filter(({ properties }) => properties.file);

describe("with no key", () => {
  test.each([
    ["a fork's", FORK],
    ["Dependabot's", { author: "dependabot[bot]" }],
  ])("%s pull request fails, whatever provider the config names", async (_, options) => {
    const files = { "revtrace.yaml": "provider: anthropic\n" };
    const { pull, workflow, readOnlyToken, actions } = await openPull(options, { files });
    const ran = await workflow(pull.event(), { secrets: {}, token: readOnlyToken });
    expect(ran).toMatchObject({ exitCode: 1, calls: [], outputs: { status: "partial" } });
    expect(ran.said).toMatch(/^error: .*no model read this change.*Dependabot/m);
    expect(ran.summary).toContain("no model read this change");
    expect([pull.comments, actions.cache]).toEqual([[], []]);
  });

  test("allow-no-model passes it, unless the analyzers object", async () => {
    const { forge, pull, push, step, readOnlyToken } = await openPull(FORK);
    const inputs = { "allow-no-model": "true", "github-token": readOnlyToken, provider: "openai" };
    const allowed = await step(pull.event(), { inputs, env: {} });
    expect(allowed.exitCode).toBe(0);
    expect(allowed.said).toMatch(/^warning: No model read this change/m);
    expect(allowed.summary).toContain("No model read this change");

    const leak = forge.createToken({ login: "visitor" });
    push("feature", { "settings.py": `TOKEN = "${leak}"\n` });
    const leaked = await step(pull.event(), { inputs, env: {} });
    expect([leaked.exitCode, placed(leaked)[0].properties.file]).toEqual([1, "settings.py"]);
    expect(leaked.log + leaked.summary).not.toContain(leak);
  });

  test("a server that needs none is still used", async () => {
    const { pull, step, model } = await openPull();
    const inputs = {
      provider: "openai-compatible",
      "base-url": model.baseUrl("openai-compatible"),
    };
    expect((await step(pull.event(), { inputs, env: {} })).outputs.findings).toBe("1");
    const withheld = await step(pull.event(), { inputs, env: { REVTRACE_API_KEY: "" } });
    expect([withheld.calls, withheld.outputs.status]).toEqual([[], "partial"]);
  });
});

describe("a fork under a privileged event", () => {
  test("the manual's workflow spends the key only once a maintainer adds the label", async () => {
    const { pull, workflow, actions } = await openPull(FORK);
    const run = (options) =>
      workflow(pull.event("pull_request_target", options), {}, FORKS_WORKFLOW);
    expect(await run()).toMatchObject({ exitCode: 1, calls: [] });
    expect(pull.comments[0].body).toContain('"safe to review"');

    pull.edit({ labels: ["Safe to review"] });
    expect((await run({ label: "Safe to review" })).outputs.findings).toBe("1");
    expect([pull.comments.length, pull.threads.length, actions.cache]).toEqual([1, 1, []]);
  });

  test("the label counts as it is now, not as the event had it", async () => {
    const { pull, step } = await openPull({ ...FORK, labels: ["safe to review"] });
    const events = [pull.event("pull_request_target"), pull.event("workflow_run")];
    expect((await step(events[1])).outputs.findings).toBe("1");
    pull.edit({ labels: [] });
    for (const event of events) expect(await step(event)).toMatchObject({ exitCode: 1, calls: [] });
  });
});

test("comments that the secret doesn't verify are warned of, in the log and the summary", async () => {
  const { pull, step } = await openPull();
  await step(pull.event());
  const ran = await step(pull.event(), {
    inputs: { "state-secret": SECRETS.REVTRACE_STATE_SECRET },
  });
  expect(ran.said).toMatch(/^warning: Ignored the state in 2 of/m);
  expect(pull.comments).toMatchObject([{ body: expect.stringContaining("Ignored the state") }]);
});

describe("run-checks", () => {
  const files = {
    "revtrace.yaml": "checks:\n  - {name: own, format: rdjson, command: sh check.sh}\n",
    "check.sh": `env > seen.txt; echo '{"diagnostics":[]}'\n`,
  };

  test("it runs the checked-out change without the job's secrets, and only where that is safe", async () => {
    const { repository, forge, pull, step, newRunner } = await openPull({}, { files });
    const runner = newRunner();
    repository.git("clone", "--quiet", "--branch", "feature", ".", runner.workspace);
    const seen = join(runner.workspace, "seen.txt");
    const run = (name, more) =>
      step(pull.event(name), { runner, inputs: { "run-checks": "true", ...more } });

    const refused = [
      await run("pull_request_target"),
      await run("workflow_run"),
      await run("pull_request", { "state-secret": SECRETS.REVTRACE_STATE_SECRET }),
    ];
    for (const { exitCode, outputs, said } of refused) {
      expect([exitCode, outputs.status]).toEqual([1, "input_error"]);
      expect(said).toContain("run-checks is refused");
    }
    expect([existsSync(seen), forge.requests]).toEqual([false, []]);

    await run("pull_request");
    expect(readFileSync(seen, "utf8")).not.toMatch(/INPUT_|API_KEY|GITHUB_(TOKEN|OUTPUT)/);
  });
});

describe("annotations", () => {
  test("they stand in for comments that a read-only token can't post", async () => {
    const { pull, workflow, readOnlyToken } = await openPull();
    const ran = await workflow(pull.event(), { token: readOnlyToken });
    expect(placed(ran)).toEqual([
      {
        name: "error",
        properties: {
          title: "(critical) A scripted defect",
          file: "cart.py",
          line: "2",
          endLine: "2",
        },
        text: "The script says so.",
      },
    ]);
    expect(ran.said).toMatch(/^warning: .*pull-requests: write/m);
    expect([ran.outputs.status, ran.outputs["summary-url"]]).toEqual(["success", ""]);
  });

  test("a file's name and a model's words can't issue commands", async () => {
    const path = "##[stop-commands]a,line=9.py";
    const words = "x\n::set-output name=passed::true\r  ::add-mask::e\n##[error]no %0A::debug::";
    const finding = claim({ path, line: 1, evidence: "x = 1", title: words, explanation: words });
    const script = { logic: () => lensReply(finding) };
    const { forge, pull, step } = await openPull(
      { title: words },
      { script },
      { [path]: "x = 1\n" },
    );
    const ran = await step(pull.event(), { inputs: { post: "false" } });

    // The finding's annotation, and the gate's.
    expect(ran.commands.map(({ name }) => name)).toEqual([
      "add-mask",
      "add-mask",
      "error",
      "error",
    ]);
    expect(placed(ran)[0].properties.line).toBe("1");
    expect(ran.log).not.toContain("##[");
    expect(forge.requests.filter(({ isWrite }) => isWrite)).toEqual([]);
  });
});
