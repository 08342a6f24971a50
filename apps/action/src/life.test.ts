import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUGGY_CART, CART, openScene } from "./testing/scene.ts";
import { METADATA } from "./testing/step.ts";

const TAX = "def tax(price):\n    return price * 0.2\n";
const padding = (name) => Array.from({ length: 8 }, (_, at) => `${name}_${at} = ${at}\n`).join("");

test("a pull request's life, under the workflow that init writes", {
  timeout: 180_000,
}, async () => {
  const top = padding("first");
  const scene = await openScene({ files: { "cart.py": top + CART } });
  const { repository, forge, actions, push, workflow } = scene;
  push("feature", { "cart.py": top + BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature" });

  const opened = await workflow(pull.event());
  expect(opened.exitCode).toBe(1);
  expect(opened.calls).toEqual(["logic", "verifier"]);
  expect(Object.keys(opened.outputs).sort()).toEqual(Object.keys(METADATA.outputs).sort());
  expect(opened.outputs).toMatchObject({
    status: "success",
    passed: "false",
    findings: "1",
    critical: "1",
    high: "0",
    "summary-url": expect.stringContaining(pull.url),
    "state-changed": "true",
  });
  expect(Number(opened.outputs["cost-usd"])).toBeGreaterThan(0);
  expect(opened.summary).toContain("A scripted defect");
  expect(opened.said).toMatch(/^error: 1 verified defect found\. .*high\.$/);
  expect(opened.commands.filter(({ properties }) => properties.file)).toEqual([]);
  expect(pull.threads).toMatchObject([{ path: "cart.py", line: 10 }]);
  const uploaded = actions.artifacts.get("revtrace-report-1");
  expect(readdirSync(uploaded).sort()).toEqual([opened.report().runId, "reports"]);
  expect(readFileSync(join(uploaded, "reports/report.html"), "utf8")).toContain("scripted defect");

  push("feature", { "tax.py": TAX });
  const pushed = await workflow(pull.event());
  expect(pushed.report().files).toMatchObject([
    { path: "cart.py", coverage: "reused" },
    { path: "tax.py", coverage: "reviewed" },
  ]);
  expect(pushed.sent).not.toContain("items[1:]");
  expect([pushed.exitCode, pushed.outputs.findings]).toEqual([1, "1"]);

  push("main", { "notes.txt": "Unrelated.\n" });
  repository.git("rebase", "--quiet", "main", "feature");
  const rebased = await workflow(pull.event());
  expect([rebased.calls, rebased.exitCode]).toEqual([[], 1]);
  expect(pull.threads).toHaveLength(1);

  push("feature", { "cart.py": top + CART.replace("sum(items)", "sum(items, 0)") });
  const event = pull.event();
  const fixed = await workflow(event);
  expect(fixed.outputs).toMatchObject({ passed: "true", findings: "0" });
  expect([fixed.exitCode, fixed.report().etrace.reused]).toEqual([0, 1]);
  expect(pull.threads[0].comments[0].body).toMatch(/fixed/i);

  const again = await workflow({ ...event, env: { ...event.env, GITHUB_RUN_ATTEMPT: "2" } });
  expect([again.calls, again.exitCode, again.outputs["state-changed"]]).toEqual([[], 0, "false"]);
  expect([pull.comments.length, pull.reviews.length, pull.threads.length]).toEqual([1, 1, 1]);
});
