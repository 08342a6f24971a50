import { expect, it } from "vitest";
import { renderFindingComment } from "./comment/finding.ts";
import { renderReport } from "./index.ts";
import { sampleRun } from "./sample.fixture.ts";

const detailWith = (suggestion, indent) => {
  const detail = sampleRun();
  const finding = {
    ...detail.report.findings[0],
    suggestion,
    evidence: `${indent}old()`,
    excerpt: [],
  };
  return { ...detail, report: { ...detail.report, findings: [finding] } };
};

it.each(["        ", "\t\t"])(
  "a suggestion keeps the indentation %j in each format",
  async (indent) => {
    const lines = [
      `${indent}first`,
      `${indent}${indent}second`,
      `${indent}third ${"x".repeat(300)}`,
    ];
    const detail = detailWith(lines.join("\n"), indent);
    const [finding] = detail.report.findings;
    const shown = [
      [await renderReport(detail, "markdown"), "\n+ "],
      [await renderReport(detail, "terminal"), "│ + "],
      [await renderReport(detail, "html"), "<code>"],
      [renderFindingComment(finding, { replaceable: false, returned: false }, 9000), "\n+ "],
      [renderFindingComment(finding, { replaceable: true, returned: false }, 9000), "\n"],
    ];
    for (const [output, before] of shown) {
      for (const line of lines) expect(output).toContain(before + line.slice(0, 30));
    }
  },
);
