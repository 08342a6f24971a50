import { MAX_DIFF_BYTES } from "@revtrace/core";
import { expect, test } from "vitest";
import { createPullScene } from "./scene.fixture.ts";

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;

test("an ignored file doesn't count toward a pull request's limit", async () => {
  await using scene = await createPullScene({}, { "revtrace.yaml": "ignore: [dump.sql]\n" });
  scene.repository.commit("Dump", {
    "dump.sql": Buffer.alloc(MAX_DIFF_BYTES, `${"x".repeat(999)}\n`),
  });
  const { report } = await scene.review();
  expect(report.status).toBe("success");
  expect(report.files).toMatchObject([
    { coverage: "reviewed" },
    { path: "dump.sql", coverage: "skipped" },
  ]);
});

test.each([true, false])("a pointer and a foreign encoding are named; git: %s", async (hasGit) => {
  await using scene = await createPullScene();
  scene.repository.commit("Add", { "run.py": POINTER, "old.py": Buffer.from("é = 1\n", "latin1") });
  if (!hasGit) scene.refuseGit();
  const { report } = await scene.review();
  expect(report.reasons).toEqual([expect.stringMatching(/run\.py.*Git LFS/)]);
  expect(report.warnings.join()).toContain("Not UTF-8: old.py");
});
