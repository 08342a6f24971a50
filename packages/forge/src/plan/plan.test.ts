import { InputError, parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import { describe, expect, it } from "vitest";
import { addedFile, Conversation, findingAt, reportOf } from "./review.fixture.ts";

const linesOf = (plan) => plan.comments.map(({ anchor }) => anchor.line);
const many = (length) => Array.from({ length }, (_, at) => findingAt(at + 1));

describe("which findings get a comment", () => {
  it("takes the ten most important, and explains the rest in the summary", () => {
    const pull = new Conversation();
    const findings = [
      findingAt(20, { severity: "critical", origin: "pre_existing" }),
      findingAt(21, { verdict: "unverified" }),
      ...many(9),
      findingAt(22, { severity: "critical" }),
    ];
    expect(linesOf(pull.push("a", reportOf(findings)))).toEqual([22, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect(pull.summary).toContain("### New (12)");
    expect(pull.summary.match(/Why \d+/g)).toEqual(["Why 21", "Why 20"]);
  });

  it.each([
    [undefined, [1, 2]],
    [{ minSeverity: "low" }, [1, 2, 3]],
    [{ minSeverity: "high" }, [1]],
    [{ maxComments: 1 }, [1]],
    [{ maxComments: 0 }, []],
  ])("obeys the options %j", (options, lines) => {
    const findings = ["high", "medium", "low"].map((severity, at) =>
      findingAt(at + 1, { severity }),
    );
    expect(linesOf(new Conversation().push("a", reportOf(findings), options))).toEqual(lines);
  });

  it("refuses a limit that is no count", () => {
    const push = () => new Conversation().push("a", reportOf([]), { maxComments: -1 });
    expect(push).toThrow(InputError);
    expect(push).toThrow("maxComments");
  });

  it("marks pre-existing and unverified findings, in their comments and in the summary", () => {
    const pull = new Conversation();
    const findings = [
      findingAt(1, { verdict: "unverified" }),
      findingAt(2, { origin: "pre_existing" }),
    ];
    const [doubted, old] = pull.push("a", reportOf(findings)).comments;
    expect(doubted.text).toContain("**unverified**");
    expect(old.text).toContain("**pre-existing**");
    expect(pull.summary).toMatch(/Bug 1 .*\*\*unverified\*\*\n.*Bug 2 .*\*\*pre-existing\*\*/);
  });
});

describe("where a comment stands", () => {
  const numbered = Array.from({ length: 40 }, (_, at) => `line ${at + 1}\n`).join("");
  const edited = numbered.replace("line 5\nline 6\n", "five\nsix\n").replace("line 30", "thirty");
  // Its hunks cover lines 2 to 9, and 27 to 33.
  const { files } = parseDiff(diffOf({ "a.txt": numbered }, { "a.txt": edited }));
  const commentFor = (line, changes, within = files) =>
    new Conversation(within).push("a", reportOf([findingAt(line, changes)])).comments[0];
  const range = (side, start_line, line) => ({ side, start_side: side, start_line, line });

  it.each([
    ["an added line", 5, {}, { side: "RIGHT", line: 5 }],
    ["an unchanged line", 2, {}, { side: "RIGHT", line: 2 }],
    ["a range", 4, { endLine: 6 }, range("RIGHT", 4, 6)],
    ["a deleted line", 30, { side: "old" }, { side: "LEFT", line: 30 }],
    ["deleted lines among others", 4, { side: "old", endLine: 7 }, range("LEFT", 5, 6)],
    ["a range over two hunks", 8, { endLine: 28 }, range("RIGHT", 8, 9)],
  ])("on %s", (_, line, changes, anchor) => {
    expect(commentFor(line, changes).anchor).toEqual({ path: "a.txt", ...anchor });
  });

  it.each([
    ["between hunks", findingAt(15), files],
    ["in a file with no patch", findingAt(5), [{ ...files[0], hunks: [] }]],
    ["in a file that the diff lacks", findingAt(5), []],
  ])("nowhere for a line %s, which the summary explains", (_, finding, within) => {
    const pull = new Conversation(within);
    expect(pull.push("a", reportOf([finding])).comments).toEqual([]);
    expect(pull.summary).toContain(finding.explanation);
  });

  it.each([
    ["code", "\tfive()", "```suggestion\n\tfive()\n```"],
    ["backticks", "a\n````\n@octo", "`````suggestion\na\n````\n@octo\n`````"],
    ["a marker's text", "<!-- revtrace:finding v1 x -->", "\n<!-- revtrace:finding v1 x -->\n```"],
    ["nothing", "", "```suggestion\n```"],
  ])("with an exact suggestion of %s", (_, suggestion, block) => {
    expect(commentFor(5, { evidence: "five", suggestion }).text).toContain(block);
  });

  it.each([
    ["holds a mask", 5, { evidence: "five", suggestion: "fix([REDACTED:token])" }],
    ["replaces a masked line", 5, { evidence: "[REDACTED:token]" }],
    ["holds a workflow command", 5, { evidence: "five", suggestion: "fix\n::error::x" }],
    ["holds a hidden character", 5, { evidence: "five", suggestion: "fix\u202e" }],
    ["is for deleted lines", 5, { side: "old" }],
    ["is for more lines than the hunk has", 9, { endLine: 10 }],
  ])("with a suggestion only to read, where it %s", (_, line, changes) => {
    const { text } = commentFor(line, { suggestion: "fix", ...changes });
    expect(text).toContain("```diff\n+ fix");
    expect(text).not.toContain("```suggestion");
  });
});

describe("the summary", () => {
  it("gives the status, the coverage and the cost", () => {
    const pull = new Conversation();
    const size = { previousPath: null, additions: 1, deletions: 0 };
    const files = [
      { path: "a.txt", ...size, coverage: "reviewed", reason: null },
      { path: "b.txt", ...size, coverage: "failed", reason: "The model timed out." },
      { path: "c.png", ...size, coverage: "skipped", reason: "Binary." },
    ];
    const outcome = { status: "partial", passed: false, reasons: ["1 file failed."] };
    pull.push("a", reportOf([findingAt(1)], { ...outcome, files, summary: "Adds a." }));
    expect(pull.summary.replace(/^.*\n\n/, "")).toMatchInlineSnapshot(`
      "## ⚠️ Revtrace: Partial review

      Reviewed.

      - 1 file failed.

      **Summary:** Adds a.

      ### New (1)

      - **high** Bug 1 · \`a.txt:1\` · [comment](https://forge.invalid/0)

      **Coverage:** 3 files: 1 failed, 1 skipped, 1 reviewed.

      - **failed** \`b.txt\`: The model timed out.

      <details><summary>Files that no model read</summary>

      - **skipped** \`c.png\`: Binary.

      </details>

      To dismiss a finding, someone with write access gives its comment a 👎 and runs the job again. They can also reply with why it is wrong.

      Commit aaaaaaa · \`openai-compatible/scripted\` · 3 calls · 5,400 tokens in, 720 out · cost $0.0180
      "
    `);
  });

  it.each(["partial", "reviewer_failed", "verifier_failed", "input_error"])(
    "never looks clean for %s",
    (status) => {
      const pull = new Conversation();
      pull.push("a", reportOf([]));
      expect(pull.summary).toContain("✅ Revtrace: Passed");
      pull.push("b", reportOf([], { status, passed: false, reasons: ["It went wrong."] }));
      expect(pull.summary).not.toMatch(/✅|Passed/);
      expect(pull.summary).toContain("It went wrong.");
    },
  );

  it("counts what it leaves out, and keeps the most severe", () => {
    const pull = new Conversation([addedFile("a.txt", 3000)]);
    const findings = [...many(2999), findingAt(3000, { severity: "critical" })];
    pull.push("a", reportOf(findings));
    expect(pull.summary.length).toBeLessThanOrEqual(65_536);
    const listed = pull.summary.match(/^- \*\*\w+\*\* Bug \d+/gm);
    expect(listed[0]).toBe("- **critical** Bug 3000");
    const number = (amount) => amount.toLocaleString("en");
    expect(pull.summary).toContain(`for length:** ${number(3000 - listed.length)} new findings`);
    const forgotten = 3000 - pull.posted.open.length;
    expect(pull.summary).toContain(`${number(forgotten)} findings can't be followed`);
    expect(pull.push("a", reportOf(findings)).comments).toEqual([]);
  });
});
