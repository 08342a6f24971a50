import { expect, test } from "vitest";
import { planAnnotations } from "./annotations.ts";
import { fitJobSummary, MAX_SUMMARY_BYTES } from "./job-summary.ts";

const finding = (fields) => ({
  ...{ path: "a.py", line: 3, endLine: 4, side: "new", origin: "introduced", verdict: "verified" },
  ...{ severity: "high", title: "A defect", explanation: "Why.", ...fields },
});

test("past ten of a level, the verdict and the worst findings keep their annotations", () => {
  const findings = [...Array(12).fill(finding()), finding({ severity: "critical" })];
  const all = planAnnotations([{ level: "error", text: "The verdict" }], findings);
  const { error, notice, info } = Object.groupBy(all, ({ level }) => level);
  expect([error.length, info.length]).toEqual([10, 4]);
  expect([error[0].text, error[1].place.title]).toEqual(["The verdict", "(critical) A defect"]);
  expect(info[0].text).toBe("error: a.py: (high) A defect: Why.");
  expect(notice).toMatchObject([{ text: expect.stringContaining("job summary") }]);
});

test("a deleted line is not taken for one of the head's, and an old defect is only a notice", () => {
  const [{ level, place }] = planAnnotations(
    [],
    [finding({ side: "old", origin: "pre_existing" })],
  );
  expect(level).toBe("notice");
  expect(place).toEqual({ file: "a.py", title: "(high, pre-existing, deleted line 3) A defect" });
});

test.each([
  ["findings", `\n\n### Finding\n\n\`\`\`diff\n+ ${"é".repeat(900)}\n\`\`\``],
  ["one list", `\n- ${"é".repeat(900)}`],
])("a summary of too many %s fits, in whole blocks, and says so", (_, block) => {
  const whole = `# Revtrace${block.repeat(700)}\n`;
  const [kept, note] = fitJobSummary(whole).split("\n\n---\n");
  expect(Buffer.byteLength(fitJobSummary(whole))).toBeLessThanOrEqual(MAX_SUMMARY_BYTES);
  expect(kept.replaceAll(block, "")).toBe("# Revtrace");
  expect(Buffer.byteLength(kept)).toBeGreaterThan(MAX_SUMMARY_BYTES - 4000);
  expect(note).toContain("The rest is left out");
  expect(fitJobSummary(kept)).toBe(kept);
});
