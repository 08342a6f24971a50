import { parseDiff } from "@revtrace/core";
import { claim, diffOf, lensReply } from "@revtrace/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reviewWith } from "../../testing/harness.ts";
import { callingOnce, startPushes } from "../../testing/pushes.ts";
import { maskOutputs } from "./outputs.ts";
import { encodeSuggestion } from "./quotes.ts";
import { diffNotebookSource } from "./source-diff.ts";

const PATH = "plot.ipynb";
const SETUP = Array.from({ length: 12 }, (_, n) => `step_${n} = load(${n})`);
const BUG = 'mean = df["total"] / 0';

function notebook(code, { run = 1, indent = 1, joined = false, printed = "" } = {}) {
  const sourceOf = (lines) => (joined ? lines.join("\n") : lines.join("\n").split(/(?<=\n)/));
  const rows = Array.from(
    { length: 20 },
    (_, n) => `OUTPUT row ${n === 10 ? run : ""}${printed}\n`,
  );
  const outputs = [
    { name: "stdout", output_type: "stream", text: rows },
    { data: { "image/png": `OUTPUT${run}`.repeat(9000) }, output_type: "display_data" },
  ];
  const attachments = { "a.png": { "image/png": `OUTPUT${run}`.repeat(900) } };
  const cells = [
    { attachments, cell_type: "markdown", metadata: {}, source: sourceOf(["# Sales"]) },
    { cell_type: "code", execution_count: run, metadata: {}, outputs, source: sourceOf(code) },
  ];
  return `${JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, indent)}\n`;
}

const withLine = (line) => [...SETUP.slice(0, 6), line, ...SETUP.slice(6)];
const toCodeLine = (text, part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
const sent = (requests) => JSON.stringify(requests.map(({ messages }) => messages));

describe.each([
  ["Jupyter's", {}],
  ["Colab's", { indent: 2 }],
  ["a joined", { joined: true }],
  ["a one-line", { indent: 0 }],
])("%s layout", (_, layout) => {
  const before = notebook(withLine("mean = 1"), layout);
  const after = notebook(withLine(BUG), { ...layout, run: 2 });
  const line = toCodeLine(after, "mean = df");
  const finds = (evidence, more) => ({
    logic: () => lensReply(claim({ path: PATH, line, evidence, ...more })),
  });

  test("shows the source and no output, with or without a repository", async () => {
    const push = await startPushes();
    const pushed = await push({
      base: { [PATH]: before },
      edits: { [PATH]: after },
      script: finds(BUG),
    });
    const bare = await reviewWith(finds(`${line} +    ${JSON.stringify(`${BUG}\n`)},`), {
      diff: diffOf({ [PATH]: before }, { [PATH]: after }),
    });
    for (const [report, requests] of [
      [pushed.report, pushed.requests],
      [bare.report, bare.server.requests],
    ]) {
      expect(requests[0].text).toContain(`${line} +${BUG}`);
      expect(requests[0].text).not.toMatch(/\+step_/);
      expect(sent(requests)).not.toContain("OUTPUT");
      expect(report.findings).toMatchObject([{ path: PATH, line, verdict: "verified" }]);
    }
  });

  test("needs no model when only outputs change", async () => {
    const rerun = notebook(withLine("mean = 1"), { ...layout, run: 2 });
    const { report, roles } = await reviewWith(
      {},
      { diff: diffOf({ [PATH]: before }, { [PATH]: rerun }) },
    );
    expect([report.status, report.files[0].coverage, roles]).toEqual(["success", "analyzed", []]);
  });

  test("shows the source of an added and of a deleted notebook", async () => {
    for (const diff of [diffOf({}, { [PATH]: after }), diffOf({ [PATH]: after }, {})]) {
      const { server } = await reviewWith({}, { diff });
      expect(server.requests[0].text).toContain(BUG);
      expect(sent(server.requests)).not.toContain("OUTPUT");
    }
  });

  test("gives a suggestion only where it keeps the notebook whole", async () => {
    const { report } = await reviewWith(
      finds(BUG, { suggestion: 'n = 2\nmean = df["total"] / n' }),
      {
        diff: diffOf({ [PATH]: before }, { [PATH]: after }),
      },
    );
    const [{ suggestion }] = report.findings;
    if (layout.joined || layout.indent === 0) return expect(suggestion).toBeNull();
    const fixed = after
      .split("\n")
      .with(line - 1, suggestion)
      .join("\n");
    expect(JSON.parse(fixed).cells[1].source.join("")).toBe(
      withLine('n = 2\nmean = df["total"] / n').join("\n"),
    );
  });

  test("masks outputs for the model that writes a fix", () => {
    const masked = maskOutputs(PATH, after);
    expect(masked).not.toContain("OUTPUT");
    expect(JSON.parse(masked).cells[1].source).toEqual(JSON.parse(after).cells[1].source);
  });
});

test.each([
  ["read_file", { path: PATH }, "step_11"],
  ["search", { text: "row" }, "No matches"],
])("%s finds no output", async (name, args, expected) => {
  const push = await startPushes();
  const base = { [PATH]: notebook(SETUP), "a.py": "x = 1\n" };
  const script = { logic: callingOnce(name, args) };
  const { requests } = await push({ base, edits: { "a.py": "x = y\n" }, script });
  expect(sent(requests)).toContain(expected);
  expect(sent(requests)).not.toContain("OUTPUT");
});

test("finds a secret in an output, and masks one in the source", async () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const after = notebook(['password = "hunter2-Zx81kQ"'], { printed: ` ${token}` });
  const { report, server } = await reviewWith({}, { diff: diffOf({}, { [PATH]: after }) });
  expect(report.findings).toContainEqual(
    expect.objectContaining({ source: "secrets", line: toCodeLine(after, token) }),
  );
  expect(sent(server.requests)).not.toContain("hunter2");
});

test.each([
  ["a script", "import os\nos.system(command)\n"],
  ["format 3", '{\n "worksheets": [{"cells": [{"input": ["os.system(command)"]}]}]\n}\n'],
])("reads %s with a notebook's name as it is", async (_, text) => {
  const { server } = await reviewWith({}, { diff: diffOf({}, { [PATH]: text }) });
  expect(server.requests[0].text).toContain("os.system(command)");
});

test("masks a copy of another file's secret in the source", async () => {
  const secret = "Zx81kQ-hunter2-9fj";
  const files = { ".env": `DB_PASSWORD=${secret}\n`, [PATH]: notebook([`connect("${secret}")`]) };
  const { server } = await reviewWith({}, { diff: diffOf({}, files) });
  expect(sent(server.requests)).toContain("connect(");
  expect(sent(server.requests)).not.toContain(secret);
});

test("shows a cell that turns into code", async () => {
  const before = notebook(SETUP);
  const diff = diffOf({ [PATH]: before }, { [PATH]: before.replace('"markdown"', '"code"') });
  const { server } = await reviewWith({}, { diff });
  expect(server.requests[0].text).toContain('+"cell_type": "code"');
});

test("any edited line is shown at its number, in a hunk that starts anywhere", () => {
  const edit = fc.record({
    text: fc.stringMatching(/^[ a-z"\\[\]{}:,]{0,12}$/).map((text) => `${text}EDIT`),
    at: fc.nat(SETUP.length - 1),
    indent: fc.constantFrom(1, 2, 4),
    context: fc.nat(40),
  });
  fc.assert(
    fc.property(edit, ({ text, at, indent, context }) => {
      const before = notebook(SETUP, { indent }).trimEnd().split("\n");
      const after = notebook(SETUP.with(at, text), { indent }).trimEnd().split("\n");
      const index = after.findIndex((line) => line.includes("EDIT"));
      const start = Math.max(index - context, 0);
      const lines = [
        ...before.slice(start, index).map((line) => ` ${line}`),
        `-${before[index]}`,
        `+${after[index]}`,
      ];
      const range = `${start + 1},${lines.length - 1}`;
      const diff = `--- a/${PATH}\n+++ b/${PATH}\n@@ -${range} +${range} @@\n${lines.join("\n")}\n`;
      const shown = diffNotebookSource(parseDiff(diff).files[0], null).flatMap(
        (hunk) => hunk.lines,
      );
      expect(shown.filter(({ kind }) => kind === "added")).toMatchObject([
        { text, newLine: index + 1 },
      ]);
      expect(JSON.stringify(shown)).not.toContain("OUTPUT");
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a suggestion for a cell's last line adds no comma or line end", () => {
  expect(encodeSuggestion("a\nb", "x", '    "x"')).toBe('    "a\\n",\n    "b"');
});
