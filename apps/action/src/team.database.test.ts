import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PASSWORD, startServer, unusedUrl } from "@revtrace/postgres/testing";
import { expect, test } from "vitest";
import { BUGGY_CART, openScene, SECRETS } from "./testing/scene.ts";

const SLOW = { timeout: 180_000 };
const withVariable = (url) => ({
  env: { ANTHROPIC_API_KEY: SECRETS.ANTHROPIC_API_KEY, REVTRACE_DATABASE_URL: url },
});

async function openPull() {
  const scene = await openScene();
  scene.push("feature", { "cart.py": BUGGY_CART });
  return { ...scene, pull: scene.forge.openPullRequest({ head: "feature" }) };
}

test(
  "runners share reviews through the input or the variable, and carry no file",
  SLOW,
  async () => {
    await using server = await startServer();
    const { pull, step } = await openPull();
    const state = {
      "state-folder": "state",
      "state-secret": SECRETS.REVTRACE_STATE_SECRET,
      post: "false",
    };
    const first = await step(pull.event(), { inputs: { ...state, "database-url": server.url } });
    expect([first.calls.length, first.outputs["state-changed"]]).toEqual([2, "false"]);
    const second = await step(pull.event(), { inputs: state, ...withVariable(server.url) });
    expect(second).toMatchObject({ exitCode: 1, calls: [], outputs: { findings: "1" } });
    const unsigned = await step(pull.event(), {
      inputs: { post: "false" },
      ...withVariable(server.url),
    });
    expect(unsigned.calls).toHaveLength(2);
    expect(unsigned.report().warnings).toEqual([expect.stringContaining("`state-secret`")]);
  },
);

test(
  "a server that is down costs a warning, and its password is only ever masked",
  SLOW,
  async () => {
    const { pull, step, newRunner } = await openPull();
    const [url, runner] = [await unusedUrl(), newRunner()];
    const ran = await step(pull.event(), { runner, ...withVariable(url) });
    expect(ran).toMatchObject({ exitCode: 1, outputs: { status: "success", findings: "1" } });
    expect(ran.report().warnings).toEqual([expect.stringContaining("ECONNREFUSED")]);
    expect(ran.log.split("\n").filter((line) => line.includes(PASSWORD))).toEqual([
      `::add-mask::${url}`,
    ]);
    expect(textUnder(runner.temp) + pull.comments[0].body + ran.sent).not.toContain(PASSWORD);
  },
);

test.each([
  [{ "database-url": "hunter2" }, /`database-url`.*malformed/],
  [{ "run-checks": "true" }, /run-checks is refused beside a database's URL/],
])("%j is refused", SLOW, async (inputs, reason) => {
  const { pull, step } = await openPull();
  const ran = await step(pull.event(), { inputs, ...withVariable(await unusedUrl()) });
  expect([ran.outputs.status, ran.calls]).toEqual(["input_error", []]);
  expect(ran.said).toMatch(reason);
});

function textUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"))
    .join("\n");
}
