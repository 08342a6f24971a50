import { runDetailOf, Status, stoppedReport } from "@revtrace/core";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hostileText, runWith, UNSAFE } from "../hostile.fixture.ts";
import { renderReport } from "../index.ts";
import { covered, fileDiff, finding, paging, sampleRun } from "../sample.fixture.ts";

/** Each format's entries, in the same terms. */
const READERS = {
  sarif: ({ runs }) =>
    runs[0].results.map(({ locations: [{ physicalLocation: place }], ...result }) => ({
      path: decodeURIComponent(place.artifactLocation.uri),
      line: place.region.startLine,
      level: result.level,
      text: result.message.text,
      fingerprint: result.partialFingerprints["revtrace/v1"],
      fix: result.fixes?.[0].artifactChanges[0].replacements[0].insertedContent.text,
    })),
  rdjson: ({ diagnostics }) =>
    diagnostics.map(({ location, severity, message, suggestions }) => ({
      path: location.path,
      line: location.range.start.line,
      level: severity,
      text: message,
      fix: suggestions[0]?.text,
    })),
  codequality: (issues) =>
    issues.map(({ location, severity, description, fingerprint }) => ({
      path: location.path,
      line: location.lines.begin,
      level: severity,
      text: description,
      fingerprint,
    })),
};
const read = async (format, run) => READERS[format](JSON.parse(await renderReport(run, format)));

describe.each([
  ["sarif", ["error", "error", "warning", "note"]],
  ["rdjson", ["ERROR", "ERROR", "WARNING", "INFO"]],
  ["codequality", ["blocker", "critical", "major", "info"]],
])("%s", (format, levels) => {
  const entries = (changes, rest) => read(format, { ...sampleRun(changes), ...rest });

  it("ranks findings, and gives a pre-existing one the lowest level", async () => {
    const findings = sampleRun().report.findings.with(
      3,
      finding({ id: "old", origin: "pre_existing" }),
    );
    const listed = await entries({ findings: findings.toReversed() });
    expect(listed.map(({ level }) => level)).toEqual(levels);
    expect(listed[3].text).toMatch(/^\(pre-existing\) SQL injection/);
    expect(listed[2]).toMatchObject({ path: "web/paging.ts", line: 5 });
  });

  it.each(Status.options)("is empty for %s only if it is a success", async (status) => {
    const listed = await entries({ status, findings: [], reasons: ["The model timed out."] });
    const notice = { level: levels[1], text: expect.stringContaining("The model timed out.") };
    expect(listed).toMatchObject(status === "success" ? [] : [notice]);
  });

  it("says on a failed file's first added line which files went unread", async () => {
    const paths = [...Array.from({ length: 21 }, (_, index) => `${index}.bin`), paging.path];
    const failed = paths.map((path) => covered(path, { coverage: "failed" }));
    const [notice] = await entries({
      status: "partial",
      files: [covered("app/login.py"), ...failed],
    });
    expect(notice).toMatchObject({ path: paging.path, line: 5 });
    expect(notice.text).toMatch(/Not reviewed: 0.bin, .*19.bin, … and 2 more failed files/);
  });

  it("has a notice even when the change could not be read", async () => {
    const run = runDetailOf(stoppedReport("input_error", "No such revision."), []);
    expect(await read(format, run)).toMatchObject([
      { path: ".", line: 1, text: expect.stringContaining("No such revision.") },
    ]);
  });

  it.each([
    ["the line after", [" a", "-b", "-c", "-d", "-e", " f"], 11],
    ["the line before, at a file's end", [" a", "-b", "-c"], 10],
    ["the line before, with no context", ["-a", "-b"], 9],
  ])("puts a finding about deleted code on %s", async (_, rows, line) => {
    const found = finding({ path: "a.py", side: "old", line: 11, endLine: 11, excerpt: [] });
    const [entry] = await entries({ findings: [found] }, { diff: [fileDiff("a.py", 10, rows)] });
    expect(entry.line).toBe(line);
    expect(entry.text).toContain("(deleted code, was a.py:11)");
    expect(entry.fix).toBeUndefined();
  });

  it("places deleted code by its excerpt where there is no diff, and else on line 1", async () => {
    const deleted = finding({ side: "old", line: 14, endLine: 14 });
    const listed = await entries(
      { findings: [deleted, { ...deleted, excerpt: [] }] },
      { diff: [] },
    );
    expect(listed.map(({ line }) => line)).toEqual([12, 1]);
  });

  it("marks an unverified finding", async () => {
    const [entry] = await entries({ findings: [finding({ verdict: "unverified" })] });
    expect(entry.text).toMatch(/^\(unverified\) /);
  });

  it.each([
    ["a b/#1?é%20:漢.py", "a b/#1?é%20:漢.py"],
    ["./src/a.py", "src/a.py"],
    ["\ud800.py", "\ufffd.py"],
  ])("names the path %j", async (path, named) => {
    expect(await entries({ findings: [finding({ path })] })).toMatchObject([{ path: named }]);
  });

  it("has nothing that a log would obey, before or after it is parsed", async () => {
    const property = fc.asyncProperty(hostileText, async (text) => {
      const run = runWith(text);
      run.report.status = "partial";
      expect(await renderReport(run, format)).not.toMatch(UNSAFE);
      for (const entry of await read(format, run)) {
        expect(`${entry.text}\n${entry.fix}`).not.toMatch(UNSAFE);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it.each(["sarif", "codequality"])("%s has no fingerprint twice", async (format) => {
  const fingerprints = async (runId) => {
    const run = sampleRun({ runId, status: "partial", findings: [finding(), finding()] });
    return (await read(format, run)).map(({ fingerprint }) => fingerprint);
  };
  expect(await fingerprints("a")).toEqual(["incomplete-a", "3f9a1c20", "3f9a1c20-2"]);
  expect(await fingerprints("b")).toEqual(["incomplete-b", "3f9a1c20", "3f9a1c20-2"]);
});

it.each(["sarif", "rdjson"])("%s offers a fix only where it is exact", async (format) => {
  const exact = "\tif a[0] < b:\n\t\treturn `{x}`";
  const findings = [
    finding({ suggestion: exact }),
    finding({ suggestion: "" }),
    finding({ verdict: "unverified" }),
    finding({ suggestion: 'key = "[REDACTED]"' }),
    finding({ suggestion: "a\u202eb" }),
  ];
  const fixes = (await read(format, sampleRun({ findings }))).map(({ fix }) => fix);
  expect(fixes).toEqual([exact, "", undefined, undefined, undefined]);
});

it("keeps mentions, images and GitLab's commands out of what reviewdog posts", async () => {
  const found = finding({ title: "Ask @lead", explanation: "![x](y)\n/approve" });
  const [{ text }] = await read("rdjson", sampleRun({ findings: [found] }));
  expect(text).toBe("Ask `@lead`\n\n!\\[x\\](y)  \n\\/approve");
});

it("gives reviewdog one safe line to print", async () => {
  const found = finding({ path: "::error::a\n.py", title: "Bad", explanation: "One.\n\nTwo." });
  const { diagnostics } = JSON.parse(
    await renderReport(sampleRun({ findings: [found] }), "rdjson"),
  );
  expect(diagnostics[0].original_output).toBe("\\::error::a .py:12: Bad. One. Two.");
});
