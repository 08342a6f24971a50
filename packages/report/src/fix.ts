import type { FixOutcome, FixReport } from "@revtrace/core";
import { formatCount, formatList } from "@revtrace/core/internal";
import { field, quoteIfOdd } from "./agent/syntax.ts";
import { formatCost } from "./amounts.ts";
import * as markdown from "./markdown/syntax.ts";
import {
  badge,
  createScreen,
  hanging,
  inline,
  PROSE_WIDTH,
  type TerminalOptions,
} from "./terminal/screen.ts";
import { codeText, escapeCiCommands, phrase, printed } from "./text.ts";

const OUTCOMES = {
  resolved: { label: "Resolved", color: "green" },
  partly_resolved: { label: "Partly resolved", color: "yellow" },
  reverted: { label: "Reverted", color: "red" },
  left: { label: "Left for a person", color: "blue" },
} as const satisfies Record<FixOutcome["outcome"], object>;

function describeChecks({ checks = [] }: FixReport): string {
  return checks.length > 0
    ? `The edits break none of these checks: ${formatList(checks)}.`
    : "No linters or tests were run on the edits.";
}

function describeFixRun(report: FixReport): string {
  const { model, usage, artifactPath, edits } = report;
  const spent =
    model?.provider === "agent"
      ? `The coding agent answered ${formatCount(usage.calls, "request")}.`
      : `${formatCount(usage.calls, "call")} to ${model?.id}; cost ${formatCost(usage.costUsd)}.`;
  const checked = edits.length > 0 ? `${describeChecks(report)} ` : "";
  const stored = artifactPath === null ? "" : ` Artifacts: ${artifactPath}`;
  return checked + (usage.calls === 0 ? "No model was called." : spent) + stored;
}

function listNotes({ reasons, warnings }: FixReport): string[] {
  return [...reasons.map((it) => `Incomplete: ${it}`), ...warnings.map((it) => `Warning: ${it}`)];
}

function asTerminal(report: FixReport, options: TerminalOptions): string {
  const screen = createScreen(options, PROSE_WIDTH);
  const { colors } = screen;
  const wrapped = (lead: string, text: string): string[] =>
    hanging(screen, lead, inline(screen, phrase(text)));
  return printed([
    [colors.bold(phrase(report.headline))],
    ...report.findings.map(({ id, path, line, title, outcome, reason }) => {
      const { label, color } = OUTCOMES[outcome];
      return [
        ...wrapped(`${badge(screen, colors[color], label)} `, title),
        `  ${colors.dim(phrase(`${path}:${line}  ${id}`))}`,
        ...wrapped("  ", reason),
      ];
    }),
    listNotes(report).flatMap((note) => wrapped("", note).map((line) => colors.yellow(line))),
    [colors.dim(phrase(describeFixRun(report)))],
  ]);
}

function asMarkdown(report: FixReport): string {
  const items = report.findings.map(({ id, path, line, title, outcome, reason }) => {
    const [place, name] = [`${path}:${line}`, id].map((text) => markdown.codeSpan(phrase(text)));
    return `- **${OUTCOMES[outcome].label}**: ${markdown.inline(title)} (${place}, ${name})  \n  ${markdown.inline(reason)}`;
  });
  return markdown.document([
    `## ${markdown.inline(report.headline)}`,
    items.join("\n"),
    ...[...listNotes(report), describeFixRun(report)].map(markdown.inline),
  ]);
}

function asAgentText(report: FixReport & { applied?: boolean }): string {
  const state = report.applied ? "applied to the working tree, and not staged" : "not applied";
  return printed([
    [
      ...field("fix", report.headline),
      ...report.reasons.flatMap((reason) => field("incomplete", reason)),
      ...report.warnings.flatMap((warning) => field("warning", warning)),
      ...(report.edits.length > 0
        ? [`patch: ${state}`, ...field("checks", describeChecks(report))]
        : ["patch: none, so no file was changed"]),
    ],
    ...report.findings.map(({ id, path, line, title, outcome, reason }) => [
      `finding ${phrase(id)}: ${OUTCOMES[outcome].label.toLowerCase()}`,
      `at: ${quoteIfOdd(path)}:${line}`,
      ...field("title", title),
      ...field("reason", reason),
    ]),
  ]);
}

export function renderFixReport(
  report: FixReport & { applied?: boolean },
  format: "terminal" | "markdown" | "agent",
  options: TerminalOptions = {},
): string {
  if (format === "agent") return asAgentText(report);
  return format === "markdown" ? asMarkdown(report) : asTerminal(report, options);
}

/** A patch for the eye: its hidden characters are spelt out, so it may no longer apply. */
export function renderPatch(patch: string): string {
  return escapeCiCommands(patch.split(/\r?\n/).map(codeText).join("\n"));
}
