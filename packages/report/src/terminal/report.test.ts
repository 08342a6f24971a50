import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { runWith } from "../hostile.fixture.ts";
import { renderPlan, renderReport, renderTable, renderTimeline } from "../index.ts";
import { covered, fileDiff, finding, samplePlan, sampleRun } from "../sample.fixture.ts";

const tooWide = (output, width) => output.split("\n").filter((line) => stringWidth(line) > width);

it("gives a finding in a few rows, and ends with the verdict, the cost and the next command", async () => {
  const next = [{ command: "revtrace fix", purpose: "fixes it" }];
  const found = finding({ explanation: "A quote ends the string." });
  expect(
    await renderReport(sampleRun({ findings: [found], summary: "" }), "terminal", { next }),
  ).toBe(
    `[CRITICAL] SQL injection through \`name\`
  app/login.py:12 · security · 3f9a1c20
   12 │       user = db.one(f"SELECT * FROM users WHERE name = '{name}'")
  fix │ +     user = db.one("SELECT * FROM users WHERE name = ?", name)
  A quote ends the string.

4 files: 1 skipped, 1 analyzed, 2 reviewed
  skipped   logo.png · Binary.
  analyzed  package-lock.json · A lockfile.
2 candidates dropped: 1 rejected by the verifier, 1 ungrounded (the quoted code is not in the diff).

[NOT PASSED] 3 defects found in 2 files.
  • 1 finding is critical.
45.0 s · $0.0360 · 6 calls to openai-compatible/scripted · 12,240 tokens
Next: revtrace fix  # fixes it
`,
  );
});

it("folds a long finding, and still names every failed file", async () => {
  const long = finding({
    endLine: 41,
    excerpt: [],
    evidence: Array(30).fill("x").join("\n"),
    suggestion: "",
  });
  const files = Array.from({ length: 30 }, (_, at) => covered(`bad-${at}`, { coverage: "failed" }));
  const output = await renderReport(sampleRun({ findings: [long], files }), "terminal");
  expect(output).toMatch(/16 │ +x\n +│ +… 25 more lines\n +fix │ +delete lines 12-41\n/);
  expect(output.match(/bad-\d+/g)).toHaveLength(30);
});

it("frames the code with the numbers of both sides, and marks the finding's lines", async () => {
  expect(await renderReport(sampleRun(), "terminal", { verbose: true })).toContain(
    [
      "    10 10 │   def login(db, name, password):",
      '    11 11 │       """Returns a session for a known user."""',
      "  > 12    │ -     if too_many_attempts(name):",
      "  > 13    │ -         raise Locked(name)",
      '    14    │ -     user = db.one("SELECT * FROM users WHERE name = ?", name)',
      "       12 │ +     user = db.one(f",
    ].join("\n"),
  );
});

it("wraps a flagged line, cuts its neighbours, and folds a long excerpt", async () => {
  const rows = [` ${"a".repeat(90)}`, `+${"b".repeat(90)}END`, ...Array(100).fill(" c")];
  const excerpt = fileDiff("a.ts", 11, rows).hunks[0].lines;
  const run = sampleRun({ findings: [finding({ excerpt })] });
  const output = await renderReport(run, "terminal", { width: 60, verbose: true });
  expect(output).toMatch(/11 │ {3}a+…\n {2}> 12 │ \+ b+\n +│ ↪ b+END\n/);
  expect(output).toContain("… 62 more lines");
});

it("uses colour only when asked, and shows inline code either way", async () => {
  const plain = await renderReport(sampleRun(), "terminal");
  const coloured = await renderReport(sampleRun(), "terminal", { color: true });
  expect(plain).not.toContain("\x1b");
  expect(plain).toContain("through `name`");
  expect(coloured).toContain("through \x1b[36mname\x1b[39m");
});

describe.each([40, 60, 80, 200])("at %i columns", (width) => {
  it.each([false, true])("nothing is wider, with colour %s", async (color) => {
    const options = { width, color };
    const outputs = [
      await renderReport(sampleRun(), "terminal", options),
      await renderReport(sampleRun(), "terminal", { ...options, verbose: true }),
      await renderReport(runWith("漢字と🎉 wide ".repeat(40)), "terminal", options),
      renderPlan(samplePlan(), "terminal", options),
      renderTimeline(sampleRun(), options),
    ];
    // A table's numbers are never cut, and need some 70 columns.
    const prose = outputs.map((output) =>
      width < 80 ? stripVTControlCharacters(output).replace(/^\S.*\S {2,}\S+$/gm, "") : output,
    );
    expect(prose.flatMap((output) => tooWide(output, width))).toEqual([]);
  });
});

describe("renderTable", () => {
  const columns = [{ header: "File" }, { header: "Runs", align: "right" }];

  it("aligns by the columns that characters take", () => {
    const rows = [
      ["漢字.ts", "7"],
      ["a\n.ts", "1,200"],
    ];
    expect(renderTable(columns, rows)).toBe("File      Runs\n漢字.ts      7\na .ts    1,200\n");
  });

  it("cuts the middle of the widest text to fit", () => {
    const output = renderTable(columns, [[`src/${"deep/".repeat(30)}a.ts`, "12"]], { width: 40 });
    expect(tooWide(output, 40)).toEqual([]);
    expect(output).toMatch(/^src\/.*….*a\.ts +12$/m);
  });
});
