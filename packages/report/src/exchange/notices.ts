import type { Category, DiffLine, Finding, Report, RunDetail, Severity } from "@revtrace/core";
import { pointsAt } from "@revtrace/core/internal";
import { isCommittable } from "../comment/finding.ts";
import { unlistedNote } from "../content/coverage.ts";
import { describeOutcome, formatLocation, selectFindings } from "../content/outcome.ts";
import { describeOtherPlaces, PARTIAL_SUGGESTION_NOTE } from "../content/places.ts";
import { document, inline, prose } from "../markdown/syntax.ts";
import { phrase, splitParagraphs } from "../text.ts";
import { type Place, placeOfFinding, placeOfReview } from "./place.ts";

/** One entry of a format that is only a list of problems. Its texts are not yet escaped. */
export interface Notice extends Place {
  /** Never the finding's pattern: a model may choose another, and hosts would see a new problem. */
  rule: Category | "incomplete_review";
  /** `info` is for what was there before the change. */
  severity: Severity | "info";
  fingerprint: string;
  title: string;
  explanation: string;
  /** The lines from `line` to `endLine`, where the finding points at them. */
  lines: DiffLine[];
  /** Code that a tool may put in their place unread. Empty deletes them. */
  replacement: string | null;
  /** Where else its finding is, each with a title. */
  related: (Place & { title: string })[];
  finding: Finding | null;
}

/** Each format's word for a severity. */
export const LEVELS: Record<Notice["severity"], Record<"sarif" | "rdjson" | "gitlab", string>> = {
  critical: { sarif: "error", rdjson: "ERROR", gitlab: "blocker" },
  high: { sarif: "error", rdjson: "ERROR", gitlab: "critical" },
  medium: { sarif: "warning", rdjson: "WARNING", gitlab: "major" },
  low: { sarif: "note", rdjson: "INFO", gitlab: "minor" },
  info: { sarif: "note", rdjson: "INFO", gitlab: "info" },
};

const MAX_NAMED_FILES = 20;

function formatTitle(finding: Finding): string {
  const marks = [
    finding.verdict === "unverified" && "unverified",
    finding.origin === "pre_existing" && "pre-existing",
    finding.side === "old" && `deleted code, was ${formatLocation(finding)}`,
  ].filter(Boolean);
  return `${marks.length > 0 ? `(${marks.join("; ")}) ` : ""}${finding.title}`;
}

function findReplacement({ suggestion, side, verdict }: Finding): string | null {
  if (suggestion === null || side === "old" || verdict === "unverified") return null;
  const code = suggestion.replace(/\n$/, "");
  return isCommittable(code) ? code : null;
}

/** Many hosts show only the message, so it names the other places too. */
function explain(finding: Finding): string {
  const others = describeOtherPlaces(finding);
  if (others === "") return finding.explanation;
  const caveat = findReplacement(finding) === null ? "" : ` ${PARTIAL_SUGGESTION_NOTE}`;
  return `${finding.explanation}\n\n${others}${caveat}`;
}

function incompleteNotice(report: Report, place: Place): Notice {
  const failed = report.files.filter(({ coverage }) => coverage === "failed");
  const names = failed.slice(0, MAX_NAMED_FILES).map(({ path }) => phrase(path));
  const unlisted = failed.length - names.length;
  if (unlisted > 0) names.push(unlistedNote({ coverage: "failed", unlisted }));
  const unread = names.length > 0 ? [`Not reviewed: ${names.join(", ")}`] : [];
  return {
    ...place,
    rule: "incomplete_review",
    severity: "high",
    // A host hides a fingerprint that was dismissed once, or that the base branch has too.
    fingerprint: `incomplete-${report.runId}`,
    title: `${describeOutcome(report).label}: Revtrace did not finish reviewing this change`,
    explanation: [report.headline, ...report.reasons, ...unread].join("\n"),
    lines: [],
    replacement: null,
    related: [],
    finding: null,
  };
}

/** An empty list reads as clean, so every status but `success` opens it with a notice. */
export function listNotices({ report, diff }: RunDetail): Notice[] {
  const files = new Map(diff.map((file) => [file.path, file]));
  const findings = [
    ...selectFindings(report, "introduced"),
    ...selectFindings(report, "pre_existing"),
  ];
  const seen = new Map<string, number>();
  const notices = findings.map((finding): Notice => {
    const repeat = seen.get(finding.id) ?? 0;
    seen.set(finding.id, repeat + 1);
    return {
      ...placeOfFinding(finding, files.get(finding.path)),
      rule: finding.category,
      severity: finding.origin === "pre_existing" ? "info" : finding.severity,
      // Hosts keep one of each fingerprint.
      fingerprint: repeat === 0 ? finding.id : `${finding.id}-${repeat + 1}`,
      title: formatTitle(finding),
      explanation: explain(finding),
      lines: finding.excerpt.filter((line) => finding.side === "new" && pointsAt(finding, line)),
      replacement: findReplacement(finding),
      related: (finding.otherPlaces ?? []).map((place) => ({
        ...placeOfFinding(place, files.get(place.path)),
        title: formatTitle(place),
      })),
      finding,
    };
  });
  if (report.status === "success") return notices;
  return [incompleteNotice(report, placeOfReview(report, files)), ...notices];
}

export function lineMessage({ title, explanation }: Notice): string {
  const opening = phrase(title).replace(/(?<![.!?])$/, ".");
  return [opening, ...splitParagraphs(explanation).flat()].join(" ");
}

export function markdownMessage({ title, explanation }: Notice): string {
  // GitLab obeys a comment's line that starts with a slash, such as `/approve`.
  return document([inline(title), ...prose(explanation)])
    .replace(/^\//gm, "\\/")
    .trimEnd();
}
