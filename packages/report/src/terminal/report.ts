import type { FileCoverage, Finding, ReviewPlan, RunDetail } from "@revtrace/core";
import { coverageGroups, coverageSummary, fileName, unlistedNote } from "../content/coverage.ts";
import { dismissedHeading, dismissedLines } from "../content/dismissed.ts";
import {
  describeOutcome,
  discardedNote,
  listRunFacts,
  modelName,
  PRE_EXISTING_NOTE,
  reuseNote,
  selectFindings,
} from "../content/outcome.ts";
import { ESTIMATE_NOTE, planHeadline, UNREAD_HEADING, unreadFiles } from "../content/plan.ts";
import { promptCacheNote, stageTable, unitTable } from "../content/tables.ts";
import { phrase, printed } from "../text.ts";
import { findingBlocks } from "./finding.ts";
import {
  aside,
  banner,
  createScreen,
  hanging,
  heading,
  inline,
  PROSE_WIDTH,
  type Screen,
  type TerminalOptions,
} from "./screen.ts";
import { totalledLines } from "./table.ts";

const TONE_COLORS = { good: "green", bad: "red", incomplete: "yellow" } as const;
const COVERAGE_COLORS = {
  failed: "red",
  skipped: "yellow",
  analyzed: "blue",
  reused: "cyan",
  reviewed: "green",
} as const;

function listed(screen: Screen, lead: string, texts: string[]): string[] {
  return texts.flatMap((text) => hanging(screen, lead, inline(screen, phrase(text))));
}

function warningLines(screen: Screen, warnings: string[]): string[] {
  return listed(screen, screen.colors.yellow("warning: "), warnings);
}

function coverageLines(screen: Screen, files: FileCoverage[]): string[] {
  const { colors } = screen;
  const margin = " ".repeat("  reviewed  ".length);
  return coverageGroups(files).flatMap((group) => {
    const label = colors[COVERAGE_COLORS[group.coverage]](
      `  ${group.coverage}`.padEnd(margin.length),
    );
    const lines = [...group.listed].flatMap(([reason, sharing]) => [
      ...sharing.flatMap((file) => {
        const size = colors.dim(`+${file.additions} -${file.deletions}`);
        return hanging(screen, label, `${fileName(file)} ${size}`);
      }),
      ...(reason ? hanging(screen, `${margin}${colors.dim("└")} `, inline(screen, reason)) : []),
    ]);
    return group.unlisted > 0
      ? lines.concat(hanging(screen, margin, colors.dim(unlistedNote(group))))
      : lines;
  });
}

function findingSection(
  screen: Screen,
  title: string,
  findings: Finding[],
  note: string | null = null,
): string[][] {
  if (findings.length === 0) return [];
  const intro = [heading(screen, title), ...aside(screen, note)];
  return [intro, ...findings.flatMap((finding) => findingBlocks(screen, finding))];
}

export function terminalReport(detail: RunDetail, options: TerminalOptions): string {
  const { report } = detail;
  const screen = createScreen(options, PROSE_WIDTH);
  const { colors } = screen;
  const { label, tone } = describeOutcome(report);
  const paint = colors[TONE_COLORS[tone]];
  const opening = [
    banner(screen, paint, label, inline(screen, phrase(report.headline))),
    listed(screen, paint("  • "), report.reasons),
    warningLines(screen, report.warnings),
  ];
  if (report.status === "input_error") return printed(opening);

  const facts = listRunFacts(report).map((fact) => fact.join(" "));
  const summary = phrase(report.summary);
  const preExisting = selectFindings(report, "pre_existing");
  const dismissed = listed(screen, "  • ", dismissedLines(report));
  return printed([
    ...opening,
    summary ? hanging(screen, colors.dim("Summary: "), inline(screen, summary)) : [],
    aside(screen, facts.join(" · ")),
    ...findingSection(screen, "Findings", selectFindings(report, "introduced")),
    ...findingSection(screen, "Pre-existing", preExisting, PRE_EXISTING_NOTE),
    dismissed.length > 0 ? [heading(screen, dismissedHeading(report)), ...dismissed] : [],
    [
      heading(screen, "Coverage"),
      ...hanging(screen, "", coverageSummary(report.files)),
      ...coverageLines(screen, report.files),
    ],
    aside(screen, discardedNote(report)),
    [
      heading(screen, "Time and cost"),
      ...aside(screen, reuseNote(report)),
      ...aside(screen, promptCacheNote(report.usage)),
      ...totalledLines(screen, stageTable(detail)),
    ],
  ]);
}

export function terminalPlan(plan: ReviewPlan, options: TerminalOptions): string {
  const screen = createScreen(options, PROSE_WIDTH);
  const { colors } = screen;
  const unread = coverageLines(screen, unreadFiles(plan));
  return printed([
    [
      ...banner(screen, colors.blue, "Dry run", planHeadline(plan)),
      ...aside(screen, `model ${modelName(plan.model)}`),
    ],
    warningLines(screen, plan.warnings),
    ...(plan.units.length > 0
      ? [totalledLines(screen, unitTable(plan)), aside(screen, ESTIMATE_NOTE)]
      : []),
    unread.length > 0 ? [heading(screen, UNREAD_HEADING), ...unread] : [],
  ]);
}
