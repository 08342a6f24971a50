import type { FileCoverage, Finding, ReviewPlan, RunDetail } from "@revtrace/core";
import { coverageGroups, coverageSummary, fileName, unlistedNote } from "../content/coverage.ts";
import { dismissedHeading, dismissedLines } from "../content/dismissed.ts";
import {
  buildFrame,
  createGutterFormatter,
  type FrameLine,
  SIGNS,
  suggestionLabel,
} from "../content/frame.ts";
import {
  describeOutcome,
  discardedNote,
  formatLocation,
  listRunFacts,
  listTags,
  modelName,
  PRE_EXISTING_NOTE,
  reuseNote,
  selectFindings,
} from "../content/outcome.ts";
import { listOtherPlaces, OTHER_PLACES_HEADING } from "../content/places.ts";
import { estimateNote, planHeadline, UNREAD_HEADING, unreadFiles } from "../content/plan.ts";
import { promptCacheNote, stageTable, unitTable } from "../content/tables.ts";
import { phrase } from "../text.ts";
import { codeSpan, diffBlock, document, inline, prose, table } from "./syntax.ts";

export const TONE_MARKS = { good: "✅", bad: "❌", incomplete: "⚠️" };

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

function warningItems(warnings: string[]): string[] {
  return warnings.map((warning) => `- **Warning:** ${inline(warning)}`);
}

function codeFrame(lines: FrameLine[], formatGutter: (line: FrameLine) => string): string | null {
  if (lines.length === 0) return null;
  return diffBlock(
    lines.map((line) => `${SIGNS[line.kind]} ${formatGutter(line)}${line.text}`.trimEnd()),
  );
}

export function otherPlaceBlocks(finding: Finding): string[] {
  const items = listOtherPlaces(finding).map(
    ({ location, difference }) =>
      `- ${codeSpan(location)}${difference && ` · ${inline(difference)}`}`,
  );
  return items.length > 0 ? [`**${OTHER_PLACES_HEADING}**`, items.join("\n")] : [];
}

export function findingBlocks(finding: Finding): (string | null)[] {
  const { code, suggestion } = buildFrame(finding);
  const formatLineNumbers = createGutterFormatter(code);
  const doubt = finding.verdict === "unverified" ? "(unverified) " : "";
  const tags = [finding.severity, ...listTags(finding)].map(inline);
  return [
    `### ${doubt}${inline(finding.title)}`,
    [codeSpan(formatLocation(finding)), ...tags, codeSpan(phrase(finding.id))].join(" · "),
    codeFrame(code, (line) => `${formatLineNumbers(line)} ${line.flagged ? ">" : "|"} `),
    ...prose(finding.explanation),
    ...otherPlaceBlocks(finding),
    ...(suggestion
      ? [`**${suggestionLabel(finding, suggestion)}**`, codeFrame(suggestion, () => "")]
      : []),
  ];
}

function findingSection(title: string, findings: Finding[], note?: string): (string | null)[] {
  if (findings.length === 0) return [];
  return [`## ${title} (${findings.length})`, note ?? null, ...findings.flatMap(findingBlocks)];
}

function coverageList(files: FileCoverage[]): string {
  const item = (file: FileCoverage): string =>
    `  - ${codeSpan(fileName(file))} +${file.additions} -${file.deletions}`;
  return coverageGroups(files)
    .flatMap((group) => [
      ...[...group.listed].flatMap(([reason, sharing]) => [
        `- **${capitalised(group.coverage)}**${reason && `: ${inline(reason)}`}`,
        ...sharing.map(item),
      ]),
      ...(group.unlisted > 0 ? [`  - ${unlistedNote(group)}`] : []),
    ])
    .join("\n");
}

export function markdownReport(detail: RunDetail): string {
  const { report } = detail;
  const { label, tone } = describeOutcome(report);
  const reasons = report.reasons.map((reason) => `- ${inline(reason)}`);
  const opening = [
    `# ${TONE_MARKS[tone]} Revtrace: ${label}`,
    inline(report.headline),
    [...reasons, ...warningItems(report.warnings)].join("\n"),
  ];
  if (report.status === "input_error") return document(opening);

  const bySeverity = Map.groupBy(selectFindings(report, "introduced"), ({ severity }) => severity);
  return document([
    ...opening,
    report.summary.trim() && `**Summary:** ${inline(report.summary)}`,
    listRunFacts(report)
      .map(([name, value]) => `${name} ${codeSpan(value)}`)
      .join(" · "),
    ...[...bySeverity].flatMap(([severity, findings]) =>
      findingSection(capitalised(severity), findings),
    ),
    ...findingSection("Pre-existing", selectFindings(report, "pre_existing"), PRE_EXISTING_NOTE),
    report.dismissed?.length ? `## ${dismissedHeading(report)}` : null,
    dismissedLines(report)
      .map((line) => `- ${inline(line)}`)
      .join("\n"),
    "## Coverage",
    `${coverageSummary(report.files)}.`,
    coverageList(report.files),
    discardedNote(report),
    "## Time and cost",
    reuseNote(report),
    promptCacheNote(report.usage),
    table(stageTable(detail)),
  ]);
}

export function markdownPlan(plan: ReviewPlan): string {
  const unread = coverageList(unreadFiles(plan));
  return document([
    "# Revtrace: Dry run",
    planHeadline(plan),
    `model ${codeSpan(modelName(plan.model))}`,
    warningItems(plan.warnings).join("\n"),
    ...(plan.units.length > 0 ? [table(unitTable(plan)), estimateNote(plan)] : []),
    unread && `## ${UNREAD_HEADING}`,
    unread,
  ]);
}
