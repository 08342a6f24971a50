import type { Finding, Severity } from "@revtrace/core";
import cliTruncate from "cli-truncate";
import wrapAnsi from "wrap-ansi";
import { type FrameLine, frameOf, SIGNS, suggestionLabel } from "../content/frame.ts";
import { placeOf, tagsOf } from "../content/outcome.ts";
import { paragraphsOf, phrase } from "../text.ts";
import { badge, hanging, inline, type Screen } from "./screen.ts";

const INDENT = "  ";
const SEVERITY_COLORS = {
  critical: "magenta",
  high: "red",
  medium: "yellow",
  low: "blue",
} as const satisfies Record<Severity, string>;

/** A line that the finding points at is wrapped, so that all of it shows; the others are cut. */
function frameLines(screen: Screen, lines: FrameLine[], digits: number): string[] {
  const { bold, dim, green, red, reset } = screen.colors;
  const room = screen.width - `${INDENT}>  │ + `.length - digits;
  return lines.flatMap(({ kind, number, text, flagged }) => {
    const tint = { added: green, deleted: red, context: reset }[kind];
    const rows = flagged
      ? wrapAnsi(text, room, { hard: true, wordWrap: false, trim: false }).split("\n")
      : [cliTruncate(text, room)];
    return rows.map((row, index) => {
      const marker = flagged && number !== "" && index === 0 ? ">" : " ";
      const gutter = `${marker} ${(index === 0 ? number : "").padStart(digits)}`;
      const code = tint(`${index === 0 ? SIGNS[kind] : "↪"} ${row}`.trimEnd());
      return flagged
        ? `${INDENT}${bold(gutter)} ${dim("│")} ${code}`
        : `${INDENT}${dim(`${gutter} │ ${code}`.trimEnd())}`;
    });
  });
}

export function findingBlocks(screen: Screen, finding: Finding): string[][] {
  const { colors } = screen;
  const { code, suggestion } = frameOf(finding);
  const digits = Math.max(2, ...code.map(({ number }) => number.length));
  const severity = badge(screen, colors[SEVERITY_COLORS[finding.severity]], finding.severity);
  const doubt = finding.verdict === "unverified" ? `${colors.yellow("(unverified)")} ` : "";
  const tags = colors.dim(`· ${tagsOf(finding).join(" · ")}`);
  return [
    [
      ...hanging(
        screen,
        `${severity} `,
        doubt + colors.bold(inline(screen, phrase(finding.title))),
      ),
      ...hanging(screen, INDENT, `${colors.underline(placeOf(finding))} ${tags}`),
    ],
    frameLines(screen, code, digits),
    ...paragraphsOf(finding.explanation).map((lines) =>
      lines.flatMap((line) => hanging(screen, INDENT, inline(screen, line))),
    ),
    suggestion
      ? [
          ...hanging(screen, INDENT, colors.dim(suggestionLabel(finding, suggestion))),
          ...frameLines(screen, suggestion, digits),
        ]
      : [],
  ];
}
