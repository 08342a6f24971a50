import type { Finding, Severity } from "@revtrace/core";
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
import { formatLocation, listTags } from "../content/outcome.ts";
import { listOtherPlaces, OTHER_PLACES_HEADING } from "../content/places.ts";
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
function frameLines(screen: Screen, lines: FrameLine[], code: FrameLine[]): string[] {
  const { bold, dim, green, red } = screen.colors;
  const formatGutter = createGutterFormatter(code);
  return lines.flatMap((line) => {
    const { kind, flagged } = line;
    const numbers = formatGutter(line);
    const gutter = `${flagged && numbers.trim() ? ">" : " "} ${numbers}`;
    const { tabs, text, room } = fitTabs(
      line.text,
      screen.width - `${INDENT}${gutter} │ + `.length,
    );
    const tint = { added: green, deleted: red, context: String }[kind];
    const signed = (sign: string, row: string): string => tint(`${sign} ${row}`.trimEnd());
    if (!flagged) {
      return (
        INDENT + dim(`${gutter} │ ${signed(SIGNS[kind], tabs + cliTruncate(text, room))}`.trimEnd())
      );
    }
    return wrapAnsi(text, room, { hard: true, wordWrap: false, trim: false })
      .split("\n")
      .map((row, index) =>
        index === 0
          ? `${INDENT}${bold(gutter)} ${dim("│")} ${signed(SIGNS[kind], tabs + row)}`
          : `${INDENT}${" ".repeat(gutter.length)} ${dim("│")} ${signed("↪", row)}`,
      );
  });
}

export function findingBlocks(screen: Screen, finding: Finding): string[][] {
  const { colors } = screen;
  const { code, suggestion } = buildFrame(finding);
  const severity = badge(screen, colors[SEVERITY_COLORS[finding.severity]], finding.severity);
  const doubt = finding.verdict === "unverified" ? `${colors.yellow("(unverified)")} ` : "";
  const title = doubt + colors.bold(inline(screen, phrase(finding.title)));
  const tags = colors.dim(`· ${[...listTags(finding), phrase(finding.id)].join(" · ")}`);
  return [
    [
      ...hanging(screen, `${severity} `, title),
      ...hanging(screen, INDENT, `${colors.underline(formatLocation(finding))} ${tags}`),
    ],
    frameLines(screen, code, code),
    ...splitParagraphs(finding.explanation).map((lines) =>
      lines.flatMap((line) => hanging(screen, INDENT, inline(screen, line))),
    ),
    listOtherPlaces(finding).flatMap(({ location, difference }) =>
      hanging(
        screen,
        `${INDENT}${colors.dim(OTHER_PLACES_HEADING)} `,
        colors.underline(location) + (difference && ` · ${inline(screen, difference)}`),
      ),
    ),
    suggestion
      ? [
          ...hanging(screen, INDENT, colors.dim(suggestionLabel(finding, suggestion))),
          ...frameLines(screen, suggestion, code),
        ]
      : [],
  ];
}

export function terminalFinding(finding: Finding, options: TerminalOptions): string {
  return printed(findingBlocks(createScreen(options, PROSE_WIDTH), finding));
}
