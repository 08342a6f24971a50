import type { Report } from "@revtrace/core";

/**
 * The report as a branch or a pull request remembers it. Instructions can say what to leave, and
 * hold for one review, so the next one judges again what they cleared.
 */
export function toHandedOn(report: Report, instructions: string | undefined): Report {
  if (!instructions) return report;
  return { ...report, earlier: report.earlier?.filter(({ outcome }) => outcome !== "cleared") };
}
