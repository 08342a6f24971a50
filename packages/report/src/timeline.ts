import type { ModelCall, StageResult } from "@revtrace/core";
import { type Spent, usageOfCalls } from "@revtrace/core/internal";

/** Nothing running for longer than this means that the run was stopped and later resumed. */
const PAUSE_MS = 2000;

export interface TimelineRow {
  /** A call's row follows the row of its stage. */
  kind: "stage" | "call";
  /** For people, so it counts units and calls from 1. */
  label: string;
  stage: string;
  unit: number | null;
  round: number;
  status: StageResult["status"];
  error: string | null;
  /** From the start of the run, not counting pauses. */
  startMs: number;
  durationMs: number;
  /** The part of `durationMs` spent waiting for a free slot or for a retry. */
  waitMs: number;
  calls: number;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
}

export interface Timeline {
  schemaVersion: 1;
  /** From the first start to the last end, not counting pauses. */
  durationMs: number;
  /** The stretches left out because nothing was running. */
  pauses: { atMs: number; durationMs: number }[];
  rows: TimelineRow[];
}

type Timed = Pick<StageResult, "startedAt" | "latencyMs">;

interface Clock extends Pick<Timeline, "durationMs" | "pauses"> {
  /** Turns epoch milliseconds into the run's own time. */
  at(epochMs: number): number;
}

function createClock(spans: Timed[]): Clock {
  const ordered = spans.toSorted((a, b) => a.startedAt - b.startedAt);
  const origin = ordered[0]?.startedAt ?? 0;
  const gaps: { from: number; to: number }[] = [];
  let end = origin;
  for (const { startedAt, latencyMs } of ordered) {
    if (startedAt - end > PAUSE_MS) gaps.push({ from: end, to: startedAt });
    end = Math.max(end, startedAt + latencyMs);
  }
  const at = (epochMs: number): number =>
    gaps.reduce((ms, { from, to }) => (to <= epochMs ? ms - (to - from) : ms), epochMs - origin);
  const pauses = gaps.map(({ from, to }) => ({ atMs: at(from), durationMs: to - from }));
  return { at, pauses, durationMs: at(end) };
}

function pickUsage(calls: ModelCall[]): Spent & Pick<TimelineRow, "waitMs" | "calls"> {
  const { cachedTokens: _, ...usage } = usageOfCalls(calls);
  return { waitMs: calls.reduce((ms, call) => ms + call.waitMs, 0), ...usage };
}

const ENDINGS = { whole: null, cut_off: "The reply was cut off.", refused: "The model refused." };

function toRows(result: StageResult, clock: Clock): TimelineRow[] {
  const { stage, unit, round, status, error, calls } = result;
  const label = [stage, unit !== null && `unit ${unit + 1}`, round > 0 && `retry ${round}`];
  const stageRow: TimelineRow = {
    kind: "stage",
    label: label.filter(Boolean).join(" · "),
    stage,
    unit,
    round,
    status,
    error,
    startMs: clock.at(result.startedAt),
    durationMs: result.latencyMs,
    ...pickUsage(calls),
  };
  const callRows = calls.map((call, index): TimelineRow => {
    const failure = call.error ?? (call.reply ? ENDINGS[call.reply.ending] : "There was no reply.");
    return {
      ...stageRow,
      kind: "call",
      label: `call ${index + 1}`,
      status: failure === null ? "completed" : "failed",
      error: failure,
      startMs: clock.at(call.startedAt),
      durationMs: call.latencyMs,
      ...pickUsage([call]),
    };
  });
  return [stageRow, ...callRows];
}

/** The spans of a run as the rows of a waterfall: by start, with each unit's stages together. */
export function timelineOf(results: StageResult[]): Timeline {
  const clock = createClock(results.flatMap((result): Timed[] => [result, ...result.calls]));
  const ordered = results.toSorted((a, b) => a.startedAt - b.startedAt);
  const groups = Map.groupBy(ordered, (result) => result.unit ?? result);
  return {
    schemaVersion: 1,
    durationMs: clock.durationMs,
    pauses: clock.pauses,
    rows: [...groups.values()].flat().flatMap((result) => toRows(result, clock)),
  };
}
