import { lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createScene, OFF_BY_ONE } from "../testing/scene.ts";

const MENDED = { "cart.py": "def total(items):\n    return sum(items, 0)\n" };

test.each([
  ["its code is edited", "fixed", MENDED],
  ["its code only moves", "unknown", { ...MENDED, "sums.py": `${OFF_BY_ONE.evidence}\n` }],
  ["the model falls silent", "unknown", { "cart.py": `import os\n${OFF_BY_ONE.evidence}\n` }],
  ["another branch lacks its code", "unknown", MENDED, "other"],
])("when %s, a local finding is %s", { timeout: 60_000 }, async (_, fate, edits, branch = "") => {
  const replies = [lensReply(OFF_BY_ONE)];
  await using scene = await createScene({ logic: () => replies.pop() });
  await scene.review();
  if (branch) scene.repository.git("switch", "--create", branch);
  scene.repository.write(edits);
  await scene.review();
  const { outcomes } = JSON.parse((await scene.run(["stats", "--format", "json"])).stdout);
  expect(outcomes).toMatchObject([{ pattern: "off_by_one", [fate]: 1 }]);
});
