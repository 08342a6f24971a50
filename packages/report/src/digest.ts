import type { Report } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { describeOutcome, formatLocation, rankFindings } from "./content/outcome.ts";
import { cutAround, plainText } from "./text.ts";

/** A line for each finding and then the verdict, for the log of a review that went to a file. */
export function digestLines(report: Report): string[] {
  const findings = rankFindings(report).map((finding) => {
    const { severity, title, id, verdict, origin, otherPlaces = [] } = finding;
    const notes = [
      id,
      verdict === "unverified" && verdict,
      origin === "pre_existing" && "pre-existing",
      otherPlaces.length > 0 && `and ${formatCount(otherPlaces.length, "other place")}`,
    ].filter(Boolean);
    return `[${severity.toUpperCase()}] ${formatLocation(finding)} ${cutAround(title, 200)} (${notes.join(", ")})`;
  });
  const verdict = `[${describeOutcome(report).label.toUpperCase()}] ${report.headline}`;
  const reasons = report.reasons.map((reason) => `• ${reason}`);
  return [...findings, verdict, ...reasons].map(plainText);
}
