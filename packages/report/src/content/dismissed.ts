import { type DismissedFinding, listPlaces, type Report } from "@revtrace/core";
import { formatCount, formatList } from "@revtrace/core/internal";
import { cutAround, phrase } from "../text.ts";
import { formatLocation } from "./outcome.ts";

const MOST_LISTED = 20;

function describeDismissed(finding: DismissedFinding): string {
  const { id, reason, by, from } = finding.dismissal;
  const thumb = by === null ? "" : `Thumbs-down from ${by}.`;
  const parts = [
    `${id} ${formatList(listPlaces(finding).map(formatLocation))}`,
    finding.severity,
    cutAround(finding.title, 200),
    from === "working_tree" ? "not in the base revision" : "",
    from === "reply" ? `withdrawn after a reply from ${by}` : "",
    reason === null ? thumb : `Reason: ${cutAround(reason, 300)}`,
  ];
  return phrase(parts.filter(Boolean).join(" · "));
}

/** Untrusted text, a line each. It leads with the dismissal's id, which is what undoes it. */
export function dismissedLines({ dismissed = [] }: Report): string[] {
  const lines = dismissed.slice(0, MOST_LISTED).map(describeDismissed);
  const more = dismissed.length - lines.length;
  return more > 0 ? [...lines, `And ${formatCount(more, "other")}, in the JSON report.`] : lines;
}

export function dismissedHeading({ dismissed = [] }: Report): string {
  return `Dismissed (${dismissed.length})`;
}
