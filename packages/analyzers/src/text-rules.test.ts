import { parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { textAnalyzer } from "./text-rules.ts";

async function hits(path: string, after: string, before = "") {
  const { files } = parseDiff(diffOf({ [path]: before }, { [path]: after }));
  const { diagnostics } = await textAnalyzer.analyze(files, undefined);
  return diagnostics.map(({ pattern, line }) => `${pattern}:${line}`);
}

const CONFLICT = `${"<".repeat(7)} HEAD\r\na\r\n=======\r\nb\r\n${">".repeat(7)} topic\r\n`;
const OVERRIDE = "\u202E";

test("reports each conflict once, and a marker left by itself", async () => {
  expect(await hits("a.yml", `${CONFLICT}${CONFLICT}${">".repeat(7)} other\n`)).toEqual([
    "conflict_marker:1",
    "conflict_marker:6",
    "conflict_marker:11",
  ]);
});

test("takes no underline, ruler or resolved conflict for a conflict", async () => {
  expect(await hits("a.rst", `Heading\n=======\n${"<".repeat(20)}\n`)).toEqual([]);
  expect(await hits("a.yml", "a\r\n", CONFLICT)).toEqual([]);
});

test("reports direction controls in code, even beside right-to-left letters", async () => {
  expect(await hits("a.c", `ok();\n/* שלום ${OVERRIDE} */\n`)).toEqual(["bidi_control:2"]);
  expect(await hits("a.md", `run ${OVERRIDE}this\n`)).toEqual(["bidi_control:1"]);
});

test("leaves right-to-left prose, and a line that was only indented", async () => {
  expect(await hits("locales/he.json", `"\u202Bשלום\u202C"\n`)).toEqual([]);
  expect(await hits("a.c", `  // ${OVERRIDE}\n`, `// ${OVERRIDE}\n`)).toEqual([]);
});
