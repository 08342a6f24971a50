import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "@revtrace/engine";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { evaluate } from "./evaluate.ts";

const ANALYZERS = { provider: "none" };

test("a change is scored with its base's dismissals, and with none that came later", async () => {
  using folder = createTempFolder();
  using origin = createTempRepository({ "app.js": "export const answer = 42;\n" });
  const bug = { "app.js": "export const answer = (request) => eval(request.body);\n" };
  const before = origin.git("rev-parse", "HEAD").trim();
  const head = origin.commit("Evaluate", bug);

  const engine = createEngine({ env: {}, cwd: origin.path });
  const { report } = await engine.review({ kind: "repository", base: before, head }, ANALYZERS);
  await engine.dismiss([report.findings[0].id], { reason: "The input is ours." });
  const after = origin.commit("Dismiss, and start again", {
    "app.js": "export const answer = 42;\n",
  });
  const again = origin.commit("Evaluate again", bug);

  origin.git("clone", "--quiet", ".", join(folder.path, "shop"));
  const rows = [
    { repo: "acme/shop", base: before, head, expected: [] },
    { repo: "acme/shop", base: after, head: again, expected: [] },
  ];
  writeFileSync(
    join(folder.path, "labels.jsonl"),
    rows.map((row) => JSON.stringify(row)).join("\n"),
  );
  const { changes } = await evaluate(
    { env: {}, cwd: folder.path },
    { settings: ANALYZERS, labels: "labels.jsonl", clones: "." },
  );
  expect(changes.map(({ trials }) => [trials[0].status, trials[0].findings.length])).toEqual([
    ["scored", 1],
    ["scored", 0],
  ]);
});
