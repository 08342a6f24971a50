import { expect, test } from "vitest";
import { openScene } from "./testing/scene.ts";

test("a shared config that the job's token can't read fails the job, until config-token can", async () => {
  const { repository, forge, push, step } = await openScene();
  const commit = push("rules", { "org.yaml": "instructions: [{ text: Count in cents. }]\n" });
  repository.git("switch", "--quiet", "main");
  repository.commit("Pin", { "revtrace.yaml": `extends: acme/shop:org.yaml@${commit}\n` });
  push("feature", { "price.py": "price = 1\n" });
  const event = forge.openPullRequest({ head: "feature" }).event();
  const configToken = forge.createToken();
  forge.intercept(({ path, headers }) =>
    path.includes("org.yaml") && !headers.authorization?.includes(configToken)
      ? { status: 404 }
      : undefined,
  );

  const refused = await step(event);
  expect(refused.calls).toEqual([]);
  expect(refused.report()).toMatchObject({
    passed: false,
    reasons: [expect.stringContaining("set `config-token` to a token")],
  });
  const allowed = await step(event, { inputs: { "config-token": configToken } });
  expect(allowed.sent).toContain("Count in cents.");
});
