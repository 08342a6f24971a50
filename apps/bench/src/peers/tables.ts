import { markdownTable } from "markdown-table";
import { FAULTS, type FaultResult } from "./faults.ts";
import { ratio } from "./figures.ts";
import { type Figures, type Measured, SCENARIOS } from "./scenarios.ts";
import { TARGETS } from "./targets.ts";
import { openCodeReview, openCodeReviewStepwise } from "./tools/open-code-review.ts";
import { revtrace } from "./tools/revtrace.ts";

const whole = (value: number): string => Math.round(value).toLocaleString("en-US");

const COLUMNS: [keyof Figures, string, (value: number) => string][] = [
  ["calls", "Calls", whole],
  ["roundTrips", "Round trips", whole],
  ["inputTokens", "Input tokens", whole],
  ["wallMs", "Wall time, s", (ms) => (ms / 1000).toFixed(2)],
  ["ownMs", "Own time, ms", whole],
  ["peakBytes", "Peak memory, MB", (bytes) => whole(bytes / 1e6)],
];

export function renderTable(head: readonly string[], rows: readonly string[][]): string {
  const escaped = [head, ...rows].map((row) =>
    row.map((cell) => cell.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\\|<]/g, "\\$&")),
  );
  return markdownTable(escaped);
}

function figuresFor(measured: Measured | undefined, tool: string): Figures | undefined {
  const result = measured?.byTool.get(tool);
  return result && !("error" in result) ? result : undefined;
}

/** Beside each of a peer's figures stands Revtrace's as a multiple of it. */
export function figuresTable(results: readonly Measured[]): string {
  const rows = results.flatMap((measured) => {
    const ours = figuresFor(measured, revtrace.name);
    return [...measured.byTool].map(([tool, result], index) => {
      const lead = [index === 0 ? SCENARIOS[measured.scenario] : "", tool];
      if ("error" in result) return [...lead, `Error: ${result.error}`];
      const cells = COLUMNS.map(([figure, , format]) => {
        const value = result[figure];
        if (value === undefined) return "–";
        const times = result === ours ? undefined : ratio(ours?.[figure], value);
        return times === undefined ? format(value) : `${format(value)} (${times.toFixed(2)}×)`;
      });
      return [...lead, whole(result.filesSent), ...cells];
    });
  });
  const head = ["Scenario", "Tool", "Files sent", ...COLUMNS.map(([, title]) => title)];
  return renderTable(head, rows);
}

export function targetsTable(results: readonly Measured[]): string {
  const rows = TARGETS.map((target) => {
    const measured = results.find(({ scenario }) => scenario === target.scenario);
    const against = (peer: string): string | undefined => {
      const ours = figuresFor(measured, revtrace.name)?.[target.figure];
      const theirs = figuresFor(measured, peer)?.[target.figure];
      const value = target.relative ? ratio(ours, theirs) : ours;
      if (value === undefined) return undefined;
      const shown = target.relative ? `${value.toFixed(3)}×` : whole(value);
      return `${shown}, ${value <= target.atMost ? "met" : "**missed**"}`;
    };
    return [
      `${SCENARIOS[target.scenario]}: ${target.what}`,
      `${target.atMost}${target.relative ? "×" : ""}`,
      against(openCodeReview.name) ?? "not measured",
      (target.relative && against(openCodeReviewStepwise.name)) || "",
    ];
  });
  return renderTable(["Target", "At most", "Measured", "Against the stepwise script"], rows);
}

export function faultsTable(results: readonly FaultResult[]): string {
  const rows = results.map(({ fault, tool, reaction }, index) => {
    const lead = [results[index - 1]?.fault === fault ? "" : FAULTS[fault], tool];
    if (reaction === "no verifier") return [...lead, "n/a", "It has no verifier"];
    if ("error" in reaction) return [...lead, "", `Error: ${reaction.error}`];
    const { exitCode, complaint, troubleLines, finding, calls } = reaction;
    const control = results.find((each) => each.tool === tool && each.fault === "none")?.reaction;
    const usual =
      typeof control === "object" && "troubleLines" in control ? control.troubleLines : 0;
    const exit = exitCode === 0 && fault !== "none" ? "**0**" : String(exitCode);
    const says = complaint ? `Yes: “${complaint}”` : "No";
    return [...lead, exit, says, troubleLines > usual ? "Yes" : "No", finding, whole(calls)];
  });
  const head = [
    "Fault",
    "Tool",
    "Exit",
    "The report tells",
    "The log tells",
    "The finding",
    "Calls",
  ];
  return renderTable(head, rows);
}
