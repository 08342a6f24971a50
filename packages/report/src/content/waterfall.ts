import type { StageResult } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { formatDuration, formatSpent } from "../amounts.ts";
import { phrase } from "../text.ts";
import { type TimelineRow, timelineOf } from "../timeline.ts";

const MAX_UNITS = 20;

export interface WaterfallRow extends TimelineRow {
  slowest: boolean;
  /** Tokens in, tokens out and cost; empty where they would say nothing or repeat the row above. */
  spend: string[];
  /** Why the span did not complete, unless the row above says the same. */
  problem: string | null;
}

/** The timeline as people see it: cut to a readable length, with a sentence on where the time went. */
export interface Waterfall {
  durationMs: number;
  lead: string;
  rows: WaterfallRow[];
  notes: string[];
}

/** Units with a failure, then the others by their slowest stage. */
function unitsByInterest(stages: TimelineRow[]): number[] {
  const unfinished = ({ status }: TimelineRow): number => Number(status !== "completed");
  const ranked = stages.toSorted(
    (a, b) => unfinished(b) - unfinished(a) || b.durationMs - a.durationMs,
  );
  return [...new Set(ranked.flatMap(({ unit }) => unit ?? []))];
}

function waitingNote(waitMs: number): string {
  return waitMs >= 1 ? `, ${formatDuration(waitMs)} of it waiting` : "";
}

/** With many units no single span explains the run, so each stage's spans are added up too. */
function heaviestStageNote(stages: TimelineRow[]): string {
  const [heaviest] = [...Map.groupBy(stages, ({ stage }) => stage)]
    .map(([stage, rows]) => ({
      stage,
      spans: rows.length,
      durationMs: rows.reduce((ms, row) => ms + row.durationMs, 0),
      waitMs: rows.reduce((ms, row) => ms + row.waitMs, 0),
    }))
    .sort((a, b) => b.durationMs - a.durationMs);
  if (!heaviest || heaviest.spans === 1) return "";
  const time = `${formatDuration(heaviest.durationMs)} over ${formatCount(heaviest.spans, "span")}`;
  return ` Most in sum: ${phrase(heaviest.stage)}, ${time}${waitingNote(heaviest.waitMs)}.`;
}

function summariseTime(
  durationMs: number,
  slowest: TimelineRow | undefined,
  stages: TimelineRow[],
): string {
  if (!slowest) return "This run left no stage results, so it has no timeline.";
  const share = durationMs > 0 ? slowest.durationMs / durationMs : 1;
  const time = `${formatDuration(slowest.durationMs)} (${Math.round(100 * share)}%)`;
  const span = `${phrase(slowest.label)}, ${time}${waitingNote(slowest.waitMs)}`;
  const overall = share < 0.5 ? heaviestStageNote(stages) : "";
  return `The run took ${formatDuration(durationMs)}. Slowest: ${span}.${overall}`;
}

function describeProblem({ status, error }: TimelineRow): string | null {
  if (status === "completed") return null;
  return status === "running" ? "unfinished" : phrase(`failed${error ? `: ${error}` : ""}`);
}

export function buildWaterfall(results: StageResult[]): Waterfall {
  const { durationMs, pauses, rows } = timelineOf(results);
  const stages = rows.filter(({ kind }) => kind === "stage");
  const [slowest] = stages.toSorted((a, b) => b.durationMs - a.durationMs);
  const units = unitsByInterest(stages);
  const shown = new Set([null, slowest?.unit, ...units.slice(0, MAX_UNITS)]);
  const unshown = units.filter((unit) => !shown.has(unit)).length;

  const notes = pauses.map(
    (pause) =>
      `Not drawn: a pause of ${formatDuration(pause.durationMs)} at ${formatDuration(pause.atMs)}, in which nothing ran.`,
  );
  if (unshown > 0) {
    notes.push(
      `Not drawn: ${formatCount(unshown, "more unit")}. Failed and slow units are drawn first.`,
    );
  }
  return {
    durationMs,
    lead: summariseTime(durationMs, slowest, stages),
    notes,
    rows: rows
      .filter(({ unit }) => shown.has(unit))
      .map((row, index, all) => {
        const above = all[index - 1];
        const onlyCall = row.kind === "call" && above?.kind === "stage" && above.calls === 1;
        return {
          ...row,
          label: phrase(row.label),
          slowest: row === slowest,
          spend: row.calls === 0 || onlyCall ? ["", "", ""] : formatSpent(row),
          problem: onlyCall && row.error === above.error ? null : describeProblem(row),
        };
      }),
  };
}
