import type { Finding, Severity } from "@revtrace/core";
import { formatCount, numberOn } from "@revtrace/core/internal";
import cliTruncate from "cli-truncate";
import wrapAnsi from "wrap-ansi";
import {
  buildFrame,
  createGutterFormatter,
  type FrameLine,
  SIGNS,
  splitIndent,
  suggestionLabel,
} from "../content/frame.ts";
import { formatLines, formatLocation, listTags } from "../content/outcome.ts";
import {
  hasPartialSuggestion,
  listOtherPlaces,
  OTHER_PLACES_HEADING,
  PARTIAL_SUGGESTION_NOTE,
} from "../content/places.ts";
import { phrase, printed, splitParagraphs } from "../text.ts";
import {
  badge,
  createScreen,
  hanging,
  inline,
  PROSE_WIDTH,
  type Screen,
  type TerminalOptions,
} from "./screen.ts";

const INDENT = "  ";
const TAB_COLUMNS = 8;
const LEAST_ROOM = 20;
const BRIEF_LINES = 5;
const FIX_LABEL = "fix";
const SEVERITY_COLORS = {
  critical: "magenta",
  high: "red",
  medium: "yellow",
  low: "blue",
} as const satisfies Record<Severity, string>;

/** Tabs that indent are printed as they are, so that the line can be copied. Wrapping can't measure them. */
function fitTabs(line: string, width: number): { tabs: string; text: string; room: number } {
  const [indent] = splitIndent(line);
  const tabs = indent.slice(0, indent.lastIndexOf("\t") + 1);
  const room = width - tabs.replaceAll("\t", " ".repeat(TAB_COLUMNS)).length;
  const text = line.slice(tabs.length).replaceAll("\t", "    ");
  return { tabs, text, room: Math.max(room, Math.min(width, LEAST_ROOM)) };
}

/** A line that the finding points at is wrapped, so that all of it shows; the others are cut. */
function codeRows(screen: Screen, gutter: string, line: FrameLine): string[] {
  const { bold, dim, green, red } = screen.colors;
  const { tabs, text, room } = fitTabs(line.text, screen.width - `${INDENT}${gutter} │ + `.length);
  const tint = { added: green, deleted: red, context: String }[line.kind];
  const signed = (sign: string, row: string): string => tint(`${sign} ${row}`.trimEnd());
  const sign = SIGNS[line.kind];
  if (!line.flagged) {
    return [INDENT + dim(`${gutter} │ ${signed(sign, tabs + cliTruncate(text, room))}`.trimEnd())];
  }
  return wrapAnsi(text, room, { hard: true, wordWrap: false, trim: false })
    .split("\n")
    .map((row, index) =>
      index === 0
        ? `${INDENT}${bold(gutter)} ${dim("│")} ${signed(sign, tabs + row)}`
        : `${INDENT}${" ".repeat(gutter.length)} ${dim("│")} ${signed("↪", row)}`,
    );
}

function frameLines(screen: Screen, lines: FrameLine[], code: FrameLine[]): string[] {
  const formatGutter = createGutterFormatter(code);
  return lines.flatMap((line) => {
    const numbers = formatGutter(line);
    return codeRows(screen, `${line.flagged && numbers.trim() ? ">" : " "} ${numbers}`, line);
  });
}

/** Only the finding's own lines, and right below them what would replace them. */
function briefFrame(screen: Screen, finding: Finding): string[] {
  const { code, suggestion } = buildFrame(finding);
  const width = Math.max(`${finding.endLine}`.length, FIX_LABEL.length);
  const rows = (label: string, line: FrameLine): string[] =>
    codeRows(screen, label.padStart(width), line);
  const remark = (label: string, text: string): string[] =>
    rows(label, { kind: "context", oldLine: null, newLine: null, text, flagged: false });

  const own = code.filter(({ flagged }) => flagged).slice(0, BRIEF_LINES);
  const more = own.length > 0 ? finding.endLine - finding.line + 1 - own.length : 0;
  // Here a plus sign marks the fix, so the change's added lines have none.
  const kind = finding.side === "old" ? "deleted" : "context";
  return [
    ...own.flatMap((line) => rows(`${numberOn(finding.side, line)}`, { ...line, kind })),
    ...(more > 0 ? remark("", `… ${formatCount(more, "more line")}`) : []),
    ...(suggestion?.length === 0 ? remark(FIX_LABEL, `delete ${formatLines(finding)}`) : []),
    ...(suggestion ?? []).flatMap((line, index) => rows(index === 0 ? FIX_LABEL : "", line)),
  ];
}

function headLines(screen: Screen, finding: Finding, tags: string[]): string[] {
  const { colors } = screen;
  const severity = badge(screen, colors[SEVERITY_COLORS[finding.severity]], finding.severity);
  const doubt = finding.verdict === "unverified" ? `${colors.yellow("(unverified)")} ` : "";
  const title = doubt + colors.bold(inline(screen, phrase(finding.title)));
  const notes = colors.dim(`· ${[...tags, phrase(finding.id)].join(" · ")}`);
  return [
    ...hanging(screen, `${severity} `, title),
    ...hanging(screen, INDENT, `${colors.underline(formatLocation(finding))} ${notes}`),
  ];
}

function explanationBlocks(screen: Screen, { explanation }: Finding): string[][] {
  return splitParagraphs(explanation).map((lines) =>
    lines.flatMap((line) => hanging(screen, INDENT, inline(screen, line))),
  );
}

function otherPlaceLines(screen: Screen, finding: Finding): string[] {
  const { colors } = screen;
  return listOtherPlaces(finding).flatMap(({ location, difference }) =>
    hanging(
      screen,
      `${INDENT}${colors.dim(OTHER_PLACES_HEADING)} `,
      colors.underline(location) + (difference && ` · ${inline(screen, difference)}`),
    ),
  );
}

/** One block, so that several findings fit on a screen. */
export function briefFinding(screen: Screen, finding: Finding): string[][] {
  const tags = [...(finding.side === "old" ? ["deleted code"] : []), finding.category];
  return [
    [
      ...headLines(screen, finding, tags),
      ...briefFrame(screen, finding),
      ...explanationBlocks(screen, finding).flat(),
      ...otherPlaceLines(screen, finding),
      ...(hasPartialSuggestion(finding)
        ? hanging(screen, INDENT, screen.colors.dim(PARTIAL_SUGGESTION_NOTE))
        : []),
    ],
  ];
}

export function fullFinding(screen: Screen, finding: Finding): string[][] {
  const { code, suggestion } = buildFrame(finding);
  return [
    headLines(screen, finding, listTags(finding)),
    frameLines(screen, code, code),
    ...explanationBlocks(screen, finding),
    otherPlaceLines(screen, finding),
    suggestion
      ? [
          ...hanging(screen, INDENT, screen.colors.dim(suggestionLabel(finding, suggestion))),
          ...frameLines(screen, suggestion, code),
        ]
      : [],
  ];
}

export function terminalFinding(finding: Finding, options: TerminalOptions): string {
  return printed(fullFinding(createScreen(options, PROSE_WIDTH), finding));
}
