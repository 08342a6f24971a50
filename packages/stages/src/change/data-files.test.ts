import { claim, diffOf, lensReply } from "@revtrace/testkit";
import { expect, test } from "vitest";
import { reviewWith } from "../testing/harness.ts";
import { startPushes } from "../testing/pushes.ts";

const repeat = (amount, toCodeLine) =>
  Array.from({ length: amount }, (_, n) => `${toCodeLine(n)}\n`).join("");
const ROWS = repeat(3000, (n) => `${n},Customer ${n * 7},row-${n}-end`);
const RECORDS = repeat(3000, (n) => `{"id": ${n}, "name": "row-${n}-end"},`);
const SHAPES = repeat(3000, (n) => `<path id="row-${n}-end" d="M0 ${n}"/>`);
const DUMP = repeat(3000, (n) => `INSERT INTO t VALUES (${n}, 'row-${n}-end');`);
const CODE = { "src/z.js": "export const isAdmin = () => true;\n" };
const FINDS_BUG = {
  logic: () => lensReply(claim({ path: "src/z.js", line: 1, evidence: "isAdmin = () => true" })),
};
const sent = (requests) => requests.map(({ text }) => text).join("\n");

test.each([
  ["rows.csv", ROWS],
  ["server.log", ROWS],
  ["po/de.po", ROWS],
  ["genome.fasta", ROWS],
  ["testdata/reply.xml", `<reply>\n${SHAPES}</reply>\n`],
  ["spec/cassettes/login.yml", ROWS],
  ["events.jsonl", RECORDS],
  ["users.json", `[\n${RECORDS}{}]\n`],
  ["test/fixtures/reply.json", `{"users": [\n${RECORDS}{}]}\n`],
  ["app.js.map", RECORDS.replaceAll("\n", "")],
  ["__snapshots__/a.test.js.snap", `exports[\`a\`] = \`\n${ROWS}\`;\n\nexports[\`b\`] = \`1\`;\n`],
  ["settings.svg", `<svg>\n${SHAPES}</svg>\n`],
])("%s is sampled, and says so", async (path, text) => {
  const { report, server } = await reviewWith({}, { diff: diffOf({}, { [path]: text }) });
  expect(report.status).toBe("success");
  expect(report.files).toMatchObject([
    { coverage: "analyzed", reason: expect.stringContaining("sample") },
  ]);
  expect(sent(server.requests)).toContain("row-0-end");
  expect(server.requests[0].text.length).toBeLessThan(10_000);
});

test.each([
  ["a small table", "rows.csv", repeat(200, (n) => `row-${n + 1200}-end`)],
  ["a dump", "data/dump.sql", DUMP],
  ["a manifest", "fixtures/package.json", `{\n${RECORDS}}\n`],
  ["access rules", "policy.csv", ROWS],
  ["YAML", "data/big.yaml", ROWS],
  ["a fixture that builds objects", "fixtures/big.yaml", `${ROWS}a: !!python/object:go\n`],
  ["a build file among fixtures", "fixtures/pom.xml", SHAPES],
  ["a script", "rows.csv", `#!/bin/sh\n${ROWS}`],
  ["a picture with a script", "map.svg", `<svg>\n${SHAPES}<script>go()</script></svg>\n`],
  ["a picture with a handler", "map.svg", `<svg\nonload="go()">\n${SHAPES}</svg>\n`],
  ["a snapshot with code", "a.snap", `exports[\`a\`] = \`\n${ROWS}\`;\nrun();\n`],
  ["an executable", "rows.csv", ROWS, "100755"],
])("%s is read whole", async (_, path, text, mode = "100644") => {
  const diff = diffOf({}, { [path]: text }).replace("100644", mode);
  const { report, server } = await reviewWith({}, { diff });
  expect(report.files[0].coverage).toBe("reviewed");
  expect(sent(server.requests)).toContain("row-1234-end");
});

test("a sample is cached, and a secret outside it is found", async () => {
  const push = await startPushes();
  const rows = ROWS.replace("row-1234-end", `ghp_${"a1B2c3D4e5F6".repeat(3)}`);
  const change = { base: {}, edits: { "rows.csv": rows, ...CODE } };
  const [first, second] = [await push(change), await push(change)];
  expect(first.report.findings).toMatchObject([{ path: "rows.csv", line: 1235 }]);
  expect(second.roles).toEqual([]);
  expect(second.coverage).toEqual({ "rows.csv": "analyzed", "src/z.js": "reused" });
  expect(second.report.headline).toContain("1 of 2 files");
});

test("an embedded picture is left out of the line that holds it", async () => {
  const page = `<img src="data:image/png;base64,${"QUJD".repeat(50_000)}" onerror="go()">\n`;
  const script = {
    logic: () =>
      lensReply(
        claim({
          path: "a.html",
          line: 1,
          evidence: '<img src="data:image/png;base64,[left out]" onerror="go()">',
          suggestion: "<img>",
        }),
      ),
  };
  const { report, server } = await reviewWith(script, { diff: diffOf({}, { "a.html": page }) });
  expect(report).toMatchObject({ status: "success", findings: [{ line: 1, suggestion: null }] });
  expect(sent(server.requests)).not.toContain("QUJD");
});

test("code is read and verified before prose spends the budget", async () => {
  const push = await startPushes();
  const edits = { "A.md": ROWS, ...CODE };
  const { report, requests, coverage } = await push({
    base: {},
    edits,
    script: FINDS_BUG,
    maxTokens: 15_000,
  });
  expect(
    requests.slice(0, 3).every(({ text }) => text.includes("isAdmin") && !text.includes("row-")),
  ).toBe(true);
  expect(report.findings).toMatchObject([{ verdict: "verified" }]);
  expect(coverage["src/z.js"]).toBe("reviewed");
});

test("a dump that the budget can't cover costs nothing, and names the remedies", async () => {
  const push = await startPushes();
  const change = {
    base: {},
    edits: { "a.sql": DUMP, "A.md": "Notes\n", ...CODE },
    maxTokens: 30_000,
  };
  const [first, second] = [await push(change), await push(change)];
  expect(first.coverage).toEqual({ "a.sql": "failed", "A.md": "reviewed", "src/z.js": "reviewed" });
  expect(first.report.status).toBe("partial");
  expect(first.report.reasons[0]).toMatch(/a\.sql.*`maxTokens`.*`ignore`.*\.gitattributes/);
  expect(sent(first.requests)).not.toContain("INSERT");
  expect(second.roles).toEqual([]);
});

test("a book that the budget can't cover costs nothing", async () => {
  const diff = diffOf({}, { "A.md": ROWS.repeat(3), "B.md": "Notes\n" });
  const { report, roles } = await reviewWith({}, { diff, maxTokens: 50_000 });
  expect(report.files.map(({ coverage }) => coverage)).toEqual(["failed", "reviewed"]);
  expect(roles).toEqual(["combined"]);
});

test("a minified line that no prompt holds names the remedies", async () => {
  const diff = diffOf({}, { "a.min.js": "f(1,2);".repeat(20_000), ...CODE });
  const { report } = await reviewWith({}, { diff });
  expect(report.reasons[0]).toMatch(/a\.min\.js.*`contextWindow`.*`ignore`/);
  expect(report.headline).toContain("1 of 2 files");
});

test("a small change to code and prose stays in one unit", async () => {
  const { roles } = await reviewWith({}, { diff: diffOf({}, { "A.md": "Notes\n", ...CODE }) });
  expect(roles.sort()).toEqual(["logic", "security"]);
});
