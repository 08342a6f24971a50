import { expect, test } from "vitest";
import { BUG, BUGGY_CART, openScene } from "./testing/scene.ts";

const FILE = "revtrace-dismissals.yaml";
const DISMISSALS = `version: 1
dismissals:
  - { id: abcd, reason: A header., title: Skips one, path: cart.py, line: 2, side: new,
      severity: critical, category: correctness, pattern: scripted_defect, code: "${BUG}" }
`;

test("a change's own dismissal counts only once its base branch has it", {
  timeout: 120_000,
}, async () => {
  const { forge, push, step } = await openScene();
  push("feature", { "cart.py": BUGGY_CART, [FILE]: DISMISSALS });
  expect((await step(forge.openPullRequest({ head: "feature" }).event())).exitCode).toBe(1);

  push("older", { "cart.py": BUGGY_CART });
  push("main", { [FILE]: DISMISSALS });
  const merged = await step(forge.openPullRequest({ head: "older" }).event());
  expect([merged.exitCode, merged.report().dismissed.length]).toEqual([0, 1]);
});

test("after a thumbs-down, running the job again clears the gate", {
  timeout: 120_000,
}, async () => {
  const { forge, push, workflow } = await openScene({
    forge: { collaborators: { lead: "write" } },
  });
  push("feature", { "cart.py": BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature" });
  const event = pull.event();
  expect((await workflow(event)).exitCode).toBe(1);

  pull.react(pull.threads[0].comments[0].id, "lead", "THUMBS_DOWN");
  const again = await workflow({ ...event, env: { ...event.env, GITHUB_RUN_ATTEMPT: "2" } });
  expect([again.exitCode, again.calls, again.outputs.findings]).toEqual([0, [], "0"]);
  expect(again.summary).toContain("Thumbs-down from lead");
});
