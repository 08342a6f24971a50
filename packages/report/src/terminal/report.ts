import type { FileCoverage, Finding, Report, ReviewPlan, RunDetail } from "@revtrace/core";
import stringWidth from "string-width";
import {
  coverageGroups,
  coverageSummary,
  fileName,
  isUnread,
  unlistedNote,
} from "../content/coverage.ts";
import { dismissedHeading, dismissedLines } from "../content/dismissed.ts";
import {
  describeOutcome,
  discardedNote,
  listRunFacts,
  modelName,
  PRE_EXISTING_NOTE,
  readersNote,
  reuseNote,
  selectFindings,
} from "../content/outcome.ts";
import { estimateNote, planHeadline, UNREAD_HEADING, unreadFiles } from "../content/plan.ts";
import { unitTable } from "../content/tables.ts";
import type { NextStep, ReportOptions } from "../options.ts";
import { phrase, printed } from "../text.ts";
import { costSection, summarizeCost } from "./cost.ts";
import { briefFinding, fullFinding } from "./finding.ts";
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

const LABEL_WIDTH = "  reviewed  ".length;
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

function coverageLabel({ colors }: Screen, coverage: FileCoverage["coverage"]): string {
  return colors[COVERAGE_COLORS[coverage]](`  ${coverage}`.padEnd(LABEL_WIDTH));
}

function coverageLines(screen: Screen, files: FileCoverage[]): string[] {
  const { colors } = screen;
  const margin = " ".repeat(LABEL_WIDTH);
  return coverageGroups(files).flatMap((group) => {
    const label = coverageLabel(screen, group.coverage);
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

/** In brief, a row for each reason why files went unread. */
function gapLines(screen: Screen, files: FileCoverage[]): string[] {
  return coverageGroups(files.filter(isUnread)).flatMap((group) => {
    const label = coverageLabel(screen, group.coverage);
    const lines = [...group.listed].map(([reason, sharing]) => {
      const why = reason && screen.colors.dim(` · ${inline(screen, reason)}`);
      return sharing.map(fileName).join(", ") + why;
    });
    if (group.unlisted > 0) lines.push(screen.colors.dim(unlistedNote(group)));
    return lines.flatMap((line) => hanging(screen, label, line));
  });
}

function coverageBlock(screen: Screen, { files }: Report, verbose: boolean): string[] {
  if (files.length === 0) return [];
  return [
    ...hanging(screen, "", coverageSummary(files)),
    ...(verbose ? coverageLines : gapLines)(screen, files),
  ];
}

function findingBlocks(screen: Screen, report: Report, verbose: boolean): string[][] {
  const render = (origin: Finding["origin"]): string[][] =>
    selectFindings(report, origin).flatMap((finding) =>
      (verbose ? fullFinding : briefFinding)(screen, finding),
    );
  const preExisting = render("pre_existing");
  const dismissed = listed(screen, "  • ", dismissedLines(report));
  return [
    ...render("introduced"),
    preExisting.length > 0
      ? [heading(screen, "Pre-existing"), ...aside(screen, PRE_EXISTING_NOTE)]
      : [],
    ...preExisting,
    dismissed.length > 0 ? [heading(screen, dismissedHeading(report)), ...dismissed] : [],
  ];
}

/** A command is never wrapped, so that it can be copied. */
function nextLine(screen: Screen, { command, purpose }: NextStep): string {
  const { bold, cyan, dim } = screen.colors;
  const line = `${bold("Next:")} ${cyan(phrase(command))}`;
  const withPurpose = `${line}  ${dim(`# ${phrase(purpose)}`)}`;
  return stringWidth(withPurpose) <= screen.width ? withPurpose : line;
}

/** The verdict comes last, since the top of a long report scrolls away. */
export function terminalReport(detail: RunDetail, options: ReportOptions): string {
  const { report } = detail;
  const { verbose = false, next = [] } = options;
  const screen = createScreen(options, PROSE_WIDTH);
  const { colors } = screen;
  const { label, tone } = describeOutcome(report);
  const paint = colors[TONE_COLORS[tone]];
  const warnings = warningLines(screen, report.warnings);
  const verdict = [
    ...banner(screen, paint, label, inline(screen, phrase(report.headline))),
    ...listed(screen, paint("  • "), report.reasons),
  ];
  if (report.status === "input_error") return printed([warnings, verdict]);

  const facts = listRunFacts(report).map((fact) => fact.join(" "));
  const summary = phrase(report.summary);
  return printed([
    summary ? hanging(screen, colors.dim("Summary: "), inline(screen, summary)) : [],
    verbose ? aside(screen, facts.join(" · ")) : [],
    ...findingBlocks(screen, report, verbose),
    verbose ? costSection(screen, detail) : [],
    [
      ...coverageBlock(screen, report, verbose),
      ...(verbose ? [] : [reuseNote(report), readersNote(report)]).flatMap((it) =>
        aside(screen, it),
      ),
      ...aside(screen, discardedNote(report)),
      ...warnings,
    ],
    [
      ...verdict,
      ...aside(screen, summarizeCost(detail)),
      ...next.map((step) => nextLine(screen, step)),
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
      ? [totalledLines(screen, unitTable(plan)), aside(screen, estimateNote(plan))]
      : []),
    unread.length > 0 ? [heading(screen, UNREAD_HEADING), ...unread] : [],
  ]);
}
