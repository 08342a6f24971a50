import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { IncompleteCheckError } from "../check.ts";
import { RDJSON } from "./rdjson.ts";
import { readJson } from "./read-json.ts";
import { SARIF } from "./sarif.ts";

const read = (format, json) =>
  readJson({ exitCode: 0, stdout: JSON.stringify(json), stderr: "" }, format).remarks;

describe("SARIF", () => {
  const log = (results, run) => ({ runs: [{ tool: { driver: {} }, results, ...run }] });
  const result = (more, artifactLocation = { uri: "a.py" }, region = { startLine: 3 }) => ({
    message: { text: "Odd" },
    locations: [{ physicalLocation: { artifactLocation, region } }],
    ...more,
  });

  test("takes level, message and category from the rule", () => {
    const rules = [
      {
        id: "R1",
        defaultConfiguration: { level: "error" },
        messageStrings: { unused: { text: "{0} is unused" } },
      },
      { id: "R2", properties: { "security-severity": "9.8" } },
      { id: "R3", properties: { tags: ["security"] } },
    ];
    const results = [
      result({ ruleIndex: 0, message: { id: "unused", arguments: ["x"] } }),
      result({ ruleId: "R1", level: "note" }),
      result({ ruleId: "R2" }),
      result({ ruleId: "R3" }),
    ];
    expect(read(SARIF, log(results, { tool: { driver: { rules } } }))).toMatchObject([
      { rule: "R1", message: "x is unused", severity: "high", category: "correctness", line: 3 },
      { severity: "low" },
      { severity: "critical", category: "security" },
      { severity: "medium", category: "security" },
    ]);
  });

  test("leaves out what passed, was suppressed or is gone", () => {
    const results = [
      { kind: "pass" },
      { suppressions: [{ kind: "inSource" }] },
      { baselineState: "absent" },
      { ruleId: "kept", suppressions: [{ status: "rejected" }] },
    ].map((more) => result(more));
    expect(read(SARIF, log(results))).toMatchObject([{ rule: "kept" }]);
  });

  test.for([
    [{ uri: "a%20b.py", uriBaseId: "%SRCROOT%" }, "a b.py"],
    [{ uri: "100%.py" }, "100%.py"],
    [{ uri: "a.py", uriBaseId: "SRC" }, "/repo/src/a.py"],
    [{ uri: "a.py", uriBaseId: "LOOP" }, "a.py"],
    [{ index: 0 }, "listed.py"],
  ])("finds %j at %s", ([location, path]) => {
    const run = {
      artifacts: [{ location: { uri: "listed.py" } }],
      originalUriBaseIds: {
        SRC: { uri: "src/", uriBaseId: "ROOT" },
        ROOT: { uri: "file:///repo/" },
        LOOP: { uriBaseId: "LOOP" },
      },
    };
    expect(read(SARIF, log([result({}, location)], run))).toMatchObject([{ path }]);
  });

  test("reads any file's URL back", async () => {
    const name = fc.string({ unit: fc.constantFrom(..."a2 %#?+é日:-"), minLength: 1 });
    const property = fc.property(name, (file) => {
      const path = `/repo/${file}.py`;
      const uri = pathToFileURL(path).href;
      expect(read(SARIF, log([result({}, { uri })]))).toMatchObject([{ path }]);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("an analysis that didn't complete is not clean", () => {
    const failed = { invocations: [{ executionSuccessful: false }] };
    expect(read(SARIF, log([]))).toEqual([]);
    expect(() => read(SARIF, log([], failed))).toThrow("did not complete");
    expect(() => read(SARIF, log(null))).toThrow("did not complete");
    expect(() => read(SARIF, { runs: [] })).toThrow("At runs");
  });
});

describe("rdjson", () => {
  test("falls back on the result's severity, and reads ends as exclusive", () => {
    const at = (end) => ({ path: "a.go", range: { start: { line: 2 }, end } });
    const diagnostics = [
      { message: "a", location: at({ line: 4, column: 1 }) },
      { message: "b", location: at({ line: 4 }), severity: 1 },
      { message: "c", location: at({ line: 4, column: 2 }), severity: "WARNING" },
    ];
    expect(read(RDJSON, { severity: "INFO", diagnostics })).toMatchObject([
      { line: 2, endLine: 3, severity: "low" },
      { endLine: 4, severity: "high" },
      { endLine: 4, severity: "medium" },
    ]);
  });

  test("may leave out an empty list", () => {
    expect(read(RDJSON, { source: { name: "lint" } })).toEqual([]);
  });
});

test.for([RDJSON, SARIF])("other JSON never reads as clean $name", async (format) => {
  const property = fc.property(fc.jsonValue(), (json) => {
    fc.pre(JSON.stringify(json) !== "{}");
    expect(() => read(format, json)).toThrow(IncompleteCheckError);
  });
  await fc.assert(property, { seed: 1 });
});
