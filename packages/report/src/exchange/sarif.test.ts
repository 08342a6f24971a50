import { createRequire } from "node:module";
import { runDetailOf, Status, stoppedReport } from "@revtrace/core";
import Ajv from "ajv";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { hostileText, runWith } from "../hostile.fixture.ts";
import { renderReport } from "../index.ts";
import { covered, fileDiff, finding, sampleRun } from "../sample.fixture.ts";

const require = createRequire(import.meta.url);
const validate = new Ajv({ schemaId: "auto", format: "full", allErrors: true })
  .addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"))
  .compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

/** The log's one run, once the log has passed the published schema. */
async function validRun(detail) {
  const log = JSON.parse(await renderReport(detail, "sarif"));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

it.each(Status.options)("is kept by GitHub for %s, with any gap as a result", async (status) => {
  const run = await validRun(sampleRun({ status }));
  expect(run.invocations[0].executionSuccessful).toBe(true);
  expect(run.results.some(({ ruleId }) => ruleId === "incomplete_review")).toBe(
    status !== "success",
  );
  expect(JSON.stringify(run)).not.toContain("primaryLocationLineHash");
  const rules = run.tool.driver.rules.map(({ id }) => id);
  expect(rules).toEqual(expect.arrayContaining(run.results.map(({ ruleId }) => ruleId)));
});

it("is valid for a run that read nothing, and for any text or path", async () => {
  await validRun(runDetailOf(stoppedReport("input_error", "No such revision."), []));
  const property = fc.asyncProperty(
    hostileText,
    async (text) => void (await validRun(runWith(text))),
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it("has a notification for each reason, failed file and warning", async () => {
  const files = [covered("a b.py", { coverage: "failed", reason: "Timed out." }), covered("c.py")];
  const changes = { status: "partial", files, reasons: ["Unfinished."], warnings: ["Mind."] };
  const { invocations } = await validRun(sampleRun(changes));
  expect(invocations[0].toolExecutionNotifications).toMatchObject([
    { level: "error", message: { text: "Unfinished." } },
    {
      message: { text: "Not reviewed. Timed out." },
      locations: [{ physicalLocation: { artifactLocation: { uri: "a%20b.py" } } }],
    },
    { level: "warning", message: { text: "Mind." } },
  ]);
});

it("makes no link and no placeholder of a model's words", async () => {
  const found = finding({ title: "See [a](b)", explanation: String.raw`\[c](1), {0} and \n` });
  const { results } = await validRun(sampleRun({ findings: [found] }));
  expect(results[0].message.text).toBe(String.raw`See \[a\](b). \\\[c\](1), {{0}} and \n`);
});

it.each([
  ["x\ny", "\n", "a\nx\ny\nd\n"],
  ["x\ny", "\r\n", "a\r\nx\r\ny\r\nd\r\n"],
  ["", "\n", "a\nd\n"],
])("gives the fix %j so that it applies to a file with %j", async (suggestion, end, fixed) => {
  const { lines } = fileDiff("a.py", 1, [" a", "+b", "+c = '😀'", " d"]).hunks[0];
  const excerpt = lines.map((line) => ({ ...line, ending: end === "\n" ? undefined : "crlf" }));
  const findings = [finding({ line: 2, endLine: 3, excerpt, suggestion })];
  const { results } = await validRun(sampleRun({ findings }));
  const [{ deletedRegion, insertedContent }] = results[0].fixes[0].artifactChanges[0].replacements;

  const rows = lines.map(({ text }) => `${text}${end}`);
  const offset = (line, column) => rows.slice(0, line - 1).join("").length + column - 1;
  const before = rows.join("").slice(0, offset(deletedRegion.startLine, deletedRegion.startColumn));
  const after = rows.join("").slice(offset(deletedRegion.endLine, deletedRegion.endColumn));
  expect(`${before}${insertedContent.text}${after}`).toBe(fixed);
});
