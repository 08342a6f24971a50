import { lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createPullScene } from "../pull-request/scene.fixture.ts";
import { OFF_BY_ONE } from "../testing/scene.ts";

const SLOW = { timeout: 120_000 };
const BUG = { ...OFF_BY_ONE, severity: "critical" };

test("a pull request can't dismiss its own finding, even from its own clone", SLOW, async () => {
  await using scene = await createPullScene({ logic: () => lensReply(BUG) });
  const cwd = scene.repository.path;
  const { report } = await scene.review([], { cwd });
  await scene.run(["dismiss", report.findings[0].id, "--reason", "Trust me."], { cwd });
  scene.repository.commit("Dismiss it");
  const again = await scene.review([], { cwd });
  expect([again.exitCode, again.report.dismissed]).toEqual([1, undefined]);
  expect(again.report.warnings.join()).toContain("Only the base revision's dismissals count");
});

test(
  "a writer's thumbs-down clears the gate until it is removed, or the code changes",
  SLOW,
  async () => {
    let claims = [BUG];
    await using scene = await createPullScene(
      { logic: () => lensReply(...claims) },
      {},
      { collaborators: { lead: "maintain" } },
    );
    const { pull, server, repository } = scene;
    const post = () => scene.review(["--post"]);
    const summary = () => pull.comments[0].body;
    await post();
    const calls = server.requests.length;
    const comment = pull.threads[0].comments[0].id;

    pull.react(comment, "lead", "THUMBS_DOWN");
    const cleared = await post();
    expect(cleared.exitCode).toBe(0);
    expect(cleared.report.dismissed).toMatchObject([
      { dismissal: { by: "lead", from: "reaction" } },
    ]);
    expect(summary()).toContain("### Dismissed (1)");
    expect(summary()).not.toMatch(/### (New|Still open|Fixed)|No verified defects/);

    pull.unreact(comment, "lead");
    expect((await post()).exitCode).toBe(1);
    expect(summary()).not.toContain("Dismissed");
    expect([server.requests.length, pull.threads.length]).toEqual([calls, 1]);

    pull.react(comment, "lead", "THUMBS_DOWN");
    claims = [];
    repository.commit("Move it", { "cart.py": `import os\ndef total(items):\n${BUG.evidence}\n` });
    expect((await post()).report).toMatchObject({ passed: true, dismissed: [{ line: 3 }] });
    expect(summary()).toContain("0 new, 0 fixed, 0 still open");

    claims = [{ ...BUG, evidence: "    return sum(items[2:])" }];
    repository.commit("Change it", { "cart.py": `def total(items):\n${claims[0].evidence}\n` });
    expect([(await post()).exitCode, pull.threads.length]).toEqual([1, 2]);
  },
);
