import type { ReviewState } from "@revtrace/core";
import { formatDuration } from "@revtrace/report";
import type { NodeEvent, ObserverFunction } from "@revtrace/tracing";
import { createColors } from "picocolors";
import type { Cli } from "../io.ts";
import { takesColor } from "../output.ts";
import { openLiveArea, say } from "../stderr.ts";

/** A fix has no units. */
export type Watched = Pick<ReviewState, "failures"> & Partial<Pick<ReviewState, "units">>;

export interface Progress {
  observer: ObserverFunction<Watched>;
  stop(): void;
}

interface StageProgress {
  startedAt: number;
  endedAt: number;
  running: number;
  done: number;
  failed: number;
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 80;
const NAME_WIDTH = 11;

/** What to call each stage. One that has no label is not shown. */
export type StageLabels = Record<string, string>;
type NameStage = (event: NodeEvent<Watched>) => string | undefined;

export async function startProgress(cli: Cli, labels?: StageLabels): Promise<Progress> {
  const nameOf: NameStage = ({ namespace }) => {
    const stage = namespace.at(-1) ?? "";
    return labels ? labels[stage] : stage;
  };
  const area = cli.env.TERM === "dumb" ? undefined : await openLiveArea(cli);
  return area
    ? liveProgress(area, takesColor(cli, cli.stderr), nameOf)
    : plainProgress(cli, nameOf);
}

/** A stage returns its failure as data, so a new entry in `failures` counts as one. */
function hasFailed({ error, preState, postState }: NodeEvent<Watched>): boolean {
  const added = postState?.failures.slice(preState.failures.length) ?? [];
  return error !== undefined || added.some(({ cause }) => cause !== "unanswered");
}

/** The stage waits for the calling agent, or was skipped because another does. */
function isWaiting({ postState }: NodeEvent<Watched>): boolean {
  return postState?.failures.some(({ cause }) => cause === "unanswered") ?? false;
}

function plainProgress(cli: Cli, nameOf: NameStage): Progress {
  let units = 0;
  return {
    observer(event) {
      const name = nameOf(event);
      if (!name || event.phase !== "completed" || isWaiting(event)) return;
      const { fanOutIndex, postState, measured } = event;
      if (fanOutIndex === undefined) units = postState?.units?.length ?? 0;
      // The halves of a split unit are numbered after the planned ones.
      const total = (fanOutIndex ?? 0) < units ? ` of ${units}` : "";
      const unit =
        fanOutIndex === undefined || units === 0 ? "" : ` (unit ${fanOutIndex + 1}${total})`;
      const took = formatDuration(measured?.latencyMs ?? 0);
      say(cli, `${name}${unit}: ${hasFailed(event) ? "failed after" : "done in"} ${took}`);
    },
    stop() {},
  };
}

function liveProgress(
  area: NonNullable<Cli["liveArea"]>,
  color: boolean,
  nameOf: NameStage,
): Progress {
  const stages = new Map<string, StageProgress>();
  const draw = (): void => {
    const width = Math.max(...[...stages.keys()].map(({ length }) => length), NAME_WIDTH);
    area([...stages].map(([name, at]) => renderLine(name.padEnd(width), at, color)).join("\n"));
  };
  const timer = setInterval(() => stages.size > 0 && draw(), FRAME_MS).unref();
  return {
    observer(event) {
      const name = nameOf(event);
      if (!name) return;
      const { time } = event;
      const stage = stages.get(name) ?? {
        startedAt: time,
        endedAt: time,
        running: 0,
        done: 0,
        failed: 0,
      };
      stages.set(name, stage);
      stage.endedAt = time;
      stage.running += event.phase === "started" ? 1 : -1;
      if (event.phase === "completed") stage[hasFailed(event) ? "failed" : "done"] += 1;
    },
    stop() {
      clearInterval(timer);
      area.clear();
    },
  };
}

function renderLine(
  name: string,
  { startedAt, endedAt, running, done, failed }: StageProgress,
  color: boolean,
): string {
  const { cyan, dim, green, red } = createColors(color);
  const frame = SPINNER[Math.floor(Date.now() / FRAME_MS) % SPINNER.length];
  const settled = failed > 0 ? red("✗") : green("✓");
  const took = formatDuration((running > 0 ? Date.now() : endedAt) - startedAt);
  const counts = Object.entries({ done, running, failed }).filter(([, amount]) => amount > 0);
  const several = done + running + failed > 1;
  const tally = several ? counts.map(([word, amount]) => `${amount} ${word}`).join(", ") : "";
  return `${running > 0 ? cyan(frame) : settled} ${name} ${dim(`${took.padStart(8)}  ${tally}`)}`;
}
