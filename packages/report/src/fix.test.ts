import { expect, test } from "vitest";
import { renderFixReport, renderPatch } from "./fix.ts";

const HOSTILE = "\x1b[2J\n::error:: <img src=x> @team";
const report = {
  headline: "1 finding: 1 reverted.",
  reasons: [HOSTILE],
  warnings: [HOSTILE],
  edits: [],
  model: null,
  artifactPath: null,
  usage: { calls: 0, costUsd: 0 },
  findings: [
    { id: "a", path: "a\x1b.py", line: 1, title: HOSTILE, outcome: "reverted", reason: HOSTILE },
  ],
};

test("a model's words stay text in a fix's report and in a patch on a terminal", () => {
  const markdown = renderFixReport(report, "markdown");
  const plain = [renderFixReport(report, "terminal"), renderFixReport(report, "agent")];
  for (const text of [markdown, ...plain, renderPatch(HOSTILE)]) {
    expect(text).toContain("‹U+001B›");
    expect(text).not.toContain("\x1b");
    expect(text).not.toMatch(/^\s*::/m);
  }
  expect(markdown).not.toMatch(/[^\\]<img| @team/);
});
