import type { FixOutcome, FixReport } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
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

function describeFixRun({ model, usage, artifactPath }: FixReport): string {
  const spent = `${formatCount(usage.calls, "call")} to ${model?.id}; cost ${formatCost(usage.costUsd)}.`;
  const stored = artifactPath === null ? "" : ` Artifacts: ${artifactPath}`;
  return (usage.calls === 0 ? "No model was called." : spent) + stored;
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

export function renderFixReport(
  report: FixReport,
  format: "terminal" | "markdown",
  options: TerminalOptions = {},
): string {
  return format === "markdown" ? asMarkdown(report) : asTerminal(report, options);
}

/** A patch for the eye: its hidden characters are spelt out, so it may no longer apply. */
export function renderPatch(patch: string): string {
  return escapeCiCommands(patch.split(/\r?\n/).map(codeText).join("\n"));
}
