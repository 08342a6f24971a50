import { expect, test } from "vitest";
import { BUGGY_CART, openScene } from "./testing/scene.ts";

/** As AWS's login action leaves them. */
const env = {
  AWS_ACCESS_KEY_ID: "THEJOBSKEYID",
  AWS_SECRET_ACCESS_KEY: "the-jobs-secret",
  AWS_SESSION_TOKEN: "the-jobs-session",
  AWS_REGION: "us-east-1",
  BEDROCK_CUSTOM_HEADERS: "X-Key: the-gateways-key",
};

async function reviewOnBedrock(options = {}) {
  const { push, forge, step, model } = await openScene();
  push("feature", { "cart.py": BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature", ...options });
  const inputs = {
    provider: "bedrock",
    "base-url": `${model.baseUrl("bedrock")}?code=the-querys-key`,
  };
  return step(pull.event(), { inputs, env });
}

test("a cloud needs no key, and its credentials and a gateway's are masked", async () => {
  const { outputs, commands } = await reviewOnBedrock();
  expect(outputs).toMatchObject({ status: "success", findings: "1" });
  const masked = commands.filter(({ name }) => name === "add-mask").map(({ text }) => text);
  expect(masked).toEqual(
    expect.arrayContaining([
      "the-jobs-secret",
      "the-jobs-session",
      "the-gateways-key",
      "the-querys-key",
    ]),
  );
});

test("a fork's pull request doesn't get to use the runner's own identity", async () => {
  const { calls, outputs } = await reviewOnBedrock({ fork: true, author: "visitor" });
  expect([calls, outputs.status]).toEqual([[], "partial"]);
});
