import { expect, test } from "vitest";
import { Format, renderReport } from "../index.ts";
import { finding, paging, sampleRun } from "../sample.fixture.ts";

const other = finding({
  ...{ id: "b7", path: paging.path, line: 5, endLine: 5, severity: "low", title: "Another page" },
  ...{ evidence: "  const start = page * size;", excerpt: [], suggestion: null },
});
const run = sampleRun({ findings: [finding({ otherPlaces: [other] })] });
const parsed = async (format) => JSON.parse(await renderReport(run, format));

test.each(Format.options.filter((format) => format !== "json"))(
  "%s names a finding's other place, and explains the finding once",
  async (format) => {
    const text = await renderReport(run, format);
    expect(text).toMatch(/Also at.*web\/paging\.ts:5.*Another page/is);
    expect(text).toMatch(/this place only|only these lines/);
    if (["terminal", "markdown", "html"].includes(format))
      expect(text.match(/f-string/g)).toHaveLength(1);
  },
);

test("SARIF and rdjson have one entry, with a related location", async () => {
  const physicalLocation = { artifactLocation: { uri: paging.path }, region: { startLine: 5 } };
  expect((await parsed("sarif")).runs[0].results).toMatchObject([
    { relatedLocations: [{ physicalLocation }] },
  ]);
  const location = { path: paging.path, range: { start: { line: 5 } } };
  expect((await parsed("rdjson")).diagnostics).toMatchObject([
    { related_locations: [{ location }] },
  ]);
});
