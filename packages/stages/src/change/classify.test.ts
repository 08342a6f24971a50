import { parseDiff } from "@revtrace/core";
import { expect, test } from "vitest";
import { planCoverage } from "./classify.ts";

const head = (path) => `diff --git a/${path} b/${path}\n`;
const edit = (path) => `${head(path)}--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-a\n+b\n`;
const binary = (path) =>
  `${head(path)}index 1..2 100644\nBinary files a/${path} and b/${path} differ\n`;
const RENAME =
  "diff --git a/a.py b/b.py\nsimilarity index 100%\nrename from a.py\nrename to b.py\n";
const MODES = "old mode 100644\nnew mode 100755\n";

test.each([
  ["a test", edit("a.test.ts"), {}, "reviewed"],
  ["a lockfile that no analyzer understands", edit("yarn.lock"), {}, "reviewed"],
  ["a lockfile that one does", edit("yarn.lock"), { coveredBy: "lockfile" }, "analyzed"],
  ["generated code", edit("a.pb.go"), { exemption: "generated" }, "analyzed"],
  ["a change of mode", head("a.sh") + MODES, {}, "reviewed"],
  ["a pure rename", RENAME, {}, "reviewed"],
  ["a pure rename of vendored code", RENAME, { exemption: "vendored" }, "reviewed"],
  [
    "a rename with a change of mode",
    RENAME.replace("similarity", `${MODES}similarity`),
    {},
    "reviewed",
  ],
  ["a picture", binary("logo.png"), {}, "skipped"],
  [
    "a program that the repository shows to be binary",
    binary("tool"),
    { provenBinary: true },
    "skipped",
  ],
  ["a file that only a diff calls binary", binary("tool"), {}, "failed"],
  ["source code that passes for binary", binary("auth.js"), { provenBinary: true }, "failed"],
])("%s gets its coverage", (_, diff, facts, coverage) => {
  const [file] = parseDiff(diff).files;
  expect(planCoverage(file, facts).coverage).toBe(coverage);
});
