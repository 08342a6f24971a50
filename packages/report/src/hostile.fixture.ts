import type { RunDetail } from "@revtrace/core";
import * as fc from "fast-check";
import { call, covered, fileDiff, finding, result, sampleRun } from "./sample.fixture.ts";

export const HOSTILE_PARTS = [
  ...["\x1b[2J", "\x1b]8;;http://x.invalid\x07", "\x9b31m", "\x00", "\x08", "\x7f", "\x85", "\r"],
  ...["\u202e", "\u2066", "\u200b", "\u200d", "\ufeff", "\u2028", "\u{e0041}", "\ud800", "\u3164"],
  ...["\n", "\n\n", "\r\n", "\t", " ", "    ", "\u00a0", "漢字", "é", "word", "a", "1"],
  ...["::error::x", "\n::stop-commands::x", " ::", "##[error]", "##vso[task.x]", "##", "["],
  ...["`", "``", "```", "\n```\n", "~~~", "~~", "*", "**", "_", "__", "\\", "|", "\n|-|-|\n"],
  ...["# ", " #", "> ", "- ", "+ ", "1. ", "2) ", "---", "===", ":-", "[ ] ", "[^1]", "[^1]: x"],
  ...["[x](y)", "![x](y)", "[x]: y", "]", "(", ")", ".", "!", "&amp;", "&#64;", "&", "$x$"],
  ...["<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<!--", "-->", "<", ">"],
  ...['"', "'", "</style>", "</title>", "</code>", "@user", "@", "#12", "GH-3", "o/r#4", ":smile:"],
  ...["https://x.invalid", "www.x.invalid", "a@x.invalid", "<https://x.invalid>", "www", "http"],
];

export const hostileText = fc
  .array(fc.constantFrom(...HOSTILE_PARTS), { minLength: 1, maxLength: 10 })
  .map((parts) => parts.join(""));

/** What a terminal would act on or hide, and what a CI runner would obey. */
export const UNSAFE =
  /(?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|^\s*::|##(vso)?\[/mu;

/** A run with `text` in every field that a diff, a path, a server or a model can fill. */
export function runWith(text: string): RunDetail {
  const file = fileDiff(`${text}.py`, 1, [`-${text}`, `+${text}`, ` ${text}`]);
  const hunks = file.hunks.map((hunk) => ({ ...hunk, section: text }));
  const found = finding({
    ...{ id: text, path: file.path, line: 1, endLine: 1, excerpt: hunks[0]?.lines ?? [] },
    ...{ title: text, explanation: text, suggestion: text, evidence: text },
    ...{ pattern: text, source: text },
  });
  const { usage } = sampleRun().report;
  const { report } = sampleRun({
    ...{ runId: text, headline: text, reasons: [text], warnings: [text], summary: text },
    subject: { kind: "repository", repository: text, branch: text, change: text },
    model: { provider: text, id: text },
    findings: [{ ...found, otherPlaces: [{ ...found, id: `${text}2`, title: `${text}!` }] }],
    files: [covered(file.path, { coverage: "failed", previousPath: text, reason: text })],
    stages: [{ name: text, latencyMs: 1, ...usage }],
  });
  const calls = [call(0, 5, { error: text, reply: null })];
  return {
    report,
    diff: [{ ...file, hunks, oldMode: "100644", newMode: text }],
    discarded: [{ ...found, outcome: "rejected", reason: text }],
    results: [result(text, 0, 5, { status: "failed", error: text, calls })],
  };
}
