import { type FileCoverage, type Finding, listPlaces, type Report } from "@revtrace/core";
import { formatCount, formatList } from "@revtrace/core/internal";
import { formatCost, formatTokens } from "../amounts.ts";
import { coverageSummary, fileName } from "../content/coverage.ts";
import { dismissedLines } from "../content/dismissed.ts";
import { describeOutcome, modelName, reuseNote } from "../content/outcome.ts";
import { findingBlocks, TONE_MARKS } from "../markdown/report.ts";
import { codeSpan, document } from "../markdown/syntax.ts";
import { cutAround, phrase } from "../text.ts";
import { brief, commitName, type FindingStatus, fixedBecause, listLabels } from "./finding.ts";

export interface SummaryEntry
  extends FindingStatus,
    Pick<Finding, "path" | "line" | "side" | "severity" | "title"> {
  otherPlaces?: Pick<Finding, "path" | "line" | "side">[];
  /** What the latest push did to it. */
  change: "new" | "open" | "fixed" | "dismissed" | "withdrawn";
  /** The verifier's, if it cleared the finding. */
  reason: string | null;
  commentUrl: string | null;
  /** The finding in full, when it has no inline comment. */
  detail: Finding | null;
}

export interface CommentSummary {
  report: Report;
  headSha: string;
  /** The commit of the push before; null on the first. */
  previousSha: string | null;
  /** The most important first, since the last are left out first. */
  entries: SummaryEntry[];
  /** How many open findings the next review will not be told of. */
  forgotten: number;
}

/** For the headings, and for the note of what was left out. */
const RESERVE = 1000;
const HOW_TO_DISMISS =
  "To dismiss a finding, someone with write access gives its comment a 👎 and runs the job again. They can also reply with why it is wrong.";
const MAX_PLACES = 10;
const MAX_NOTES = 10;
const MAX_UNFAILED_FILES = 30;

/** Shares the comment's length among its lists. Those that are added first get space first. */
class LengthBudget {
  readonly leftOut: string[] = [];
  #free: number;

  constructor(free: number) {
    this.#free = free;
  }

  /** The texts of the first items that fit in `share` of what is free. */
  take<Item>(
    items: Item[],
    render: (item: Item) => string,
    noun: string,
    { share = 1, most = items.length } = {},
  ): string[] {
    const floor = this.#free * (1 - share);
    const kept: string[] = [];
    for (const item of items.slice(0, most)) {
      const text = render(item);
      const size = document([text]).length + 1;
      if (this.#free - size < floor) break;
      this.#free -= size;
      kept.push(text);
    }
    if (kept.length < items.length)
      this.leftOut.push(formatCount(items.length - kept.length, noun));
    return kept;
  }
}

function formatPlace({ path, line, side }: Pick<Finding, "path" | "line" | "side">): string {
  const place = codeSpan(`${phrase(cutAround(path, 200, path.length))}:${line}`);
  return side === "old" ? `${place} (deleted)` : place;
}

function entryItem(entry: SummaryEntry): string {
  const parts = [
    `- **${entry.severity}** ${brief(entry.title)}`,
    formatList(listPlaces(entry).map(formatPlace), MAX_PLACES),
    ...(entry.commentUrl === null ? [] : [`[comment](${entry.commentUrl})`]),
    ...(entry.change === "fixed" ? [fixedBecause(entry.reason)] : listLabels(entry)),
  ];
  return parts.join(" · ");
}

function fileItem(file: FileCoverage): string {
  const reason = file.reason === null ? "" : `: ${brief(file.reason)}`;
  return `- **${file.coverage}** ${codeSpan(fileName(file))}${reason}`;
}

function renderDetail(finding: Finding): string {
  const origin = finding.origin === "pre_existing" ? "(pre-existing) " : "";
  const blocks = findingBlocks({ ...finding, title: `${origin}${finding.title}` });
  return blocks.filter(Boolean).join("\n\n");
}

function section(title: string, total: number, items: string[]): string[] {
  return total === 0 ? [] : [`### ${title} (${total})`, items.join("\n")];
}

function folded(title: string, body: string): string[] {
  return body === "" ? [] : [`<details><summary>${title}</summary>`, body, "</details>"];
}

function describeCost({ model, usage }: Report): string {
  if (usage.calls === 0) return "no model calls";
  const tokens = `${formatTokens(usage.inputTokens)} tokens in, ${formatTokens(usage.outputTokens)} out`;
  const name = codeSpan(cutAround(modelName(model), 100));
  return `${name} · ${formatCount(usage.calls, "call")} · ${tokens} · cost ${formatCost(usage.costUsd)}`;
}

/** The pull request's one summary, in at most `maxLength` characters, which must be 10,000 or more. */
export function renderSummaryComment(summary: CommentSummary, maxLength: number): string {
  const { report, headSha, previousSha, entries, forgotten } = summary;
  const byChange = Object.groupBy(entries, ({ change }) => change);
  const { new: fresh = [], open = [], fixed = [], dismissed = [], withdrawn = [] } = byChange;
  const { label, tone } = describeOutcome(report);
  const opening = [`## ${TONE_MARKS[tone]} Revtrace: ${label}`, brief(report.headline, 300)];
  const progress =
    previousSha &&
    `**Since the last push** (${commitName(previousSha)}): ${fresh.length} new, ${fixed.length} fixed, ${open.length} still open.`;
  const coverage = `**Coverage:** ${coverageSummary(report.files)}.`;
  const closing = [
    forgotten > 0
      ? `${formatCount(forgotten, "finding")} can't be followed into the next push.`
      : null,
    [...fresh, ...open].some(({ commentUrl }) => commentUrl !== null) ? HOW_TO_DISMISS : null,
    reuseNote(report),
    `Commit ${commitName(headSha)} · ${describeCost(report)}`,
  ];

  const budget = new LengthBudget(
    maxLength - RESERVE - document([...opening, progress, coverage, ...closing]).length,
  );
  const notes = (texts: string[], noun: string, prefix: string): string[] =>
    budget.take(texts, (text) => `- ${prefix}${brief(text, 500)}`, noun, {
      share: 1 / 4,
      most: MAX_NOTES,
    });
  const failed = report.files.filter((file) => file.coverage === "failed");
  const unread = report.files.filter(({ coverage }) => ["skipped", "analyzed"].includes(coverage));
  const details = entries.flatMap(({ detail }) => detail ?? []);

  const reasons = notes(report.reasons, "reason", "");
  const freshItems = budget.take(fresh, entryItem, "new finding", { share: 1 / 2 });
  const openItems = budget.take(open, entryItem, "open finding", { share: 1 / 2 });
  const failedItems = budget.take(failed, fileItem, "failed file", { share: 1 / 3 });
  const warnings = notes(report.warnings, "warning", "**Warning:** ");
  const fixedItems = budget.take(fixed, entryItem, "fixed finding", { share: 1 / 3 });
  const dismissedItems = budget.take(dismissed, entryItem, "dismissed finding", { share: 1 / 4 });
  const withdrawnItems = budget.take(withdrawn, entryItem, "withdrawn finding", { share: 1 / 4 });
  const quietItem = (line: string): string => `- ${brief(line, 800)}`;
  const quietItems = budget.take(dismissedLines(report), quietItem, "dismissal", { share: 1 / 4 });
  const overview = [report.summary.trim()].filter(Boolean);
  const about = budget.take(overview, (text) => `**Summary:** ${brief(text, 1500)}`, "summary");
  const detailTexts = budget.take(details, renderDetail, "explanation");
  const unreadItems = budget.take(unread, fileItem, "skipped or analyzed file", {
    most: MAX_UNFAILED_FILES,
  });

  return document([
    ...opening,
    [...reasons, ...warnings].join("\n"),
    ...about,
    progress,
    ...section("New", fresh.length, freshItems),
    ...section("Still open", open.length, openItems),
    ...section("Fixed", fixed.length, fixedItems),
    ...section("Withdrawn", withdrawn.length, withdrawnItems),
    ...section("Dismissed", dismissed.length, dismissedItems),
    ...folded(
      `Dismissals that this review used (${report.dismissed?.length})`,
      quietItems.join("\n"),
    ),
    ...folded("Findings with no comment of their own", detailTexts.join("\n\n")),
    coverage,
    failedItems.join("\n"),
    ...folded("Files that no model read", unreadItems.join("\n")),
    budget.leftOut.length > 0
      ? `**Left out for length:** ${budget.leftOut.join(", ")}. The run's report has the whole review.`
      : null,
    ...closing,
  ]);
}
