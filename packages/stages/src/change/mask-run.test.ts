import { Dismissal, EarlierFinding } from "@revtrace/core";
import { claim, lensReply } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { callingOnce, startPushes } from "../testing/pushes.ts";

// Every credential here is made up.
const SECRET = ["Zq8vT3", "mKg7x9", "Wp2L"].join("");
const NAMED = `PASSWORD = "${SECRET}"\n`;
const BARE = `launch("${SECRET}")\n`;
const FILLER = "step()\n".repeat(10);

function storedResults() {
  const results = new Map();
  return {
    runId: "run",
    path: null,
    results,
    write: async (result) => void results.set(`${result.stage}/${result.unit}`, result),
    read: async (key) => results.get(`${key.stage}/${key.unit}`),
  };
}

/** All that a model was sent, that was stored, and that is reported. */
async function reviewAndCollect(change, artifacts = storedResults()) {
  const { report, requests } = await (await startPushes())({ base: {}, ...change, artifacts });
  expect(requests.length).toBeGreaterThan(0);
  return JSON.stringify([requests, [...artifacts.results.values()], report]);
}

describe("a bare copy in the diff is masked when its name is", () => {
  test.each([
    ["in a later file of the change", { edits: { "a.py": BARE, "z.py": NAMED } }],
    ["in the title", { edits: { "a.py": BARE }, title: `Set password=${SECRET}` }],
    [
      "outside the hunks",
      { base: { "a.py": NAMED + FILLER }, edits: { "a.py": NAMED + FILLER + BARE } },
    ],
    ["in a file that isn't changed", { base: { "conf.py": NAMED }, edits: { "a.py": BARE } }],
    [
      "in an env file that the config ignores",
      {
        base: { "prod.env": `ANYTHING=${SECRET}\n` },
        edits: { "a.py": BARE },
        rules: { ignore: ["prod.env"] },
      },
    ],
  ])("%s", async (_, change) => {
    const seen = await reviewAndCollect(change);
    expect(seen).toContain('launch(\\"[REDACTED:');
    expect(seen).not.toContain(SECRET);
  });
});

describe("a secret of the change is masked", () => {
  const base = { "old.py": BARE };
  const edits = { "conf.py": NAMED };
  const related = [{ path: "old.py", startLine: 1, text: BARE, reason: "caller" }];
  const context = { contextOf: async () => [], definitionsOf: async () => related };
  const failing = { name: "broken", analyze: () => Promise.reject(new Error(`bad ${SECRET}`)) };

  test.each([
    ["in the title", { title: `Use ${SECRET}` }, "Use [REDACTED"],
    ["in a guideline", { base: { "REVIEW.md": `Try ${SECRET}\n` } }, "Try [REDACTED"],
    ["in an error", { analyzers: [failing] }, "bad [REDACTED"],
    ["in read_file", { script: { logic: callingOnce("read_file", { path: "old.py" }) } }],
    ["in search", { script: { logic: callingOnce("search", { text: "launch" }) } }],
    [
      "in find_definition",
      { context, script: { logic: callingOnce("find_definition", { name: "launch" }) } },
    ],
  ])("%s", async (_, change, shown = 'launch(\\"[REDACTED') => {
    const seen = await reviewAndCollect({ base, edits, ...change });
    expect(seen).toContain(shown);
    expect(seen).not.toContain(SECRET);
  });

  test("so that a search confirms no part of it, however many copies there are", async () => {
    const script = { logic: callingOnce("search", { text: SECRET.slice(0, 5) }) };
    const seen = await reviewAndCollect({ base: { "old.py": BARE.repeat(40) }, edits, script });
    expect(seen).toContain("No matches.");
    expect(seen).not.toContain("more matches");
  });

  test.each([
    ["a deleted line", { base: { ...base, "conf.py": NAMED }, edits: { "conf.py": "x = 1\n" } }],
    ["the title", { base, edits: { "a.py": "x = 1\n" }, title: `Drop password=${SECRET}` }],
  ])("after a resume, though only %s named it", async (_, change) => {
    const artifacts = storedResults();
    await reviewAndCollect(change, artifacts);
    for (const key of artifacts.results.keys()) {
      if (!key.startsWith("parse_diff")) artifacts.results.delete(key);
    }
    const script = { logic: callingOnce("read_file", { path: "old.py" }) };
    const seen = await reviewAndCollect({ ...change, title: undefined, script }, artifacts);
    expect(seen).toContain('launch(\\"[REDACTED');
    expect(seen).not.toContain(SECRET);
  });
});

test("a changed copy is a changed patch", async () => {
  const push = await startPushes();
  const base = { ".env": `A_KEY=${SECRET}\nB_KEY=${SECRET}x7\n` };
  await push({ base, edits: { "a.py": BARE } });
  expect((await push({ base, edits: { "a.py": BARE } })).roles).toEqual([]);
  const other = await push({ base, edits: { "a.py": BARE.replace(SECRET, `${SECRET}x7`) } });
  expect(other.roles).not.toEqual([]);
});

test("a finding and a dismissal from before a line was masked still find it", async () => {
  const push = await startPushes();
  const edits = { "a.py": BARE };
  const logic = (evidence) => () => lensReply(claim({ path: "a.py", line: 1, evidence }));
  const { report } = await push({ base: {}, edits, script: { logic: logic(BARE.trim()) } });
  const [finding] = report.findings;
  expect(finding.evidence).toContain(SECRET);

  const base = { "conf.py": NAMED };
  const carried = await push({ base, edits, earlier: [EarlierFinding.parse(finding)] });
  expect(carried.report.earlier).toMatchObject([{ outcome: "open" }]);
  expect(JSON.stringify(carried)).not.toContain(SECRET);

  const dismissed = await push({
    base,
    edits,
    script: { logic: logic('launch("[REDACTED:password]")') },
    dismissals: [Dismissal.parse({ ...finding, reason: "It is a local one." })],
    etrace: "off",
  });
  expect(dismissed.report).toMatchObject({ findings: [], dismissed: [{ line: 1 }] });
});
