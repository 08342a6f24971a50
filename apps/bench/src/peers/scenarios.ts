import { errorMessage } from "@revtrace/core/internal";
import type { Range } from "../histories.ts";
import { median, sum } from "../statistics.ts";
import {
  type ChangeName,
  findChange,
  listSourceLines,
  longestAddedLine,
  parseFiles,
} from "./changes.ts";
import { serialRoundTrips } from "./figures.ts";
import { countConversationTokens } from "./model.ts";
import { checkOutcome, type Rig, type Run } from "./rig.ts";
import { shows, type Tool } from "./tool.ts";

/** What each model call takes in the run that gives the wall time and the round trips. */
export const DELAY_MS = 2000;

export const SCENARIOS = {
  clean: "Two-line change, clean",
  finding: "Two-line change, one finding",
  again: "The same change again",
  several: "Several files, one finding",
  many: "Many files, one finding",
  push: "A second push, clean",
  bot: "A bot's change, first of its kind",
  "bot-again": "A bot's change, after a similar one",
} as const;
export type ScenarioName = keyof typeof SCENARIOS;

/** One review. A step with no scenario only sets up the next. */
interface Step {
  scenario?: ScenarioName;
  change: ChangeName;
  finding?: true;
}

/** The reviews of a series follow each other, and share whatever the tool remembers. */
export const SERIES: Step[][] = [
  [{ scenario: "clean", change: "twoLines" }],
  [
    { scenario: "finding", change: "twoLines", finding: true },
    { scenario: "again", change: "twoLines", finding: true },
  ],
  [{ scenario: "several", change: "severalFiles", finding: true }],
  [{ scenario: "many", change: "manyFiles", finding: true }],
  [{ change: "firstPush" }, { scenario: "push", change: "secondPush" }],
  [
    { scenario: "bot", change: "botFirst" },
    { scenario: "bot-again", change: "botAgain" },
  ],
];

export interface Figures {
  calls: number;
  roundTrips: number;
  inputTokens: number;
  /** The files whose longest added line reached the model. */
  filesSent: number;
  wallMs: number;
  peakBytes: number | undefined;
  /** The median with an instant model. */
  ownMs: number | undefined;
}

export interface Measured {
  scenario: ScenarioName;
  byTool: Map<string, Figures | { error: string }>;
}

/** A tool that takes seconds to start is timed three times, on the two-line change alone. */
function repeatsFor(tool: Tool, steps: readonly Step[], repeats: number): number {
  if (!tool.startsSlowly) return repeats;
  return steps[0]?.change === "twoLines" ? Math.min(repeats, 3) : 0;
}

/** Plays the series once with a slow model, and then `repeats` times with an instant one. */
export async function measureSeries(
  rig: Rig,
  tools: readonly Tool[],
  steps: readonly Step[],
  { folder, repeats }: { folder: string; repeats: number },
): Promise<Measured[]> {
  async function play(tool: Tool, delayMs: number): Promise<Run[]> {
    const home = await rig.emptyHome();
    const runs: Run[] = [];
    for (const step of steps) {
      const change = findChange(folder, step.change);
      const outcome = { defect: step.finding && listSourceLines(change)[0] };
      const trial = { label: step.scenario ?? step.change, tool, change, outcome, home };
      const run = await rig.run({ ...trial, delayMs: step.scenario ? delayMs : 0 });
      checkOutcome(run, outcome);
      runs.push(run);
    }
    return runs;
  }

  const tallies = tools.map((tool) => ({ tool, rounds: [] as Run[][], error: "" }));
  // The tools take turns, so that a busy moment slows them alike.
  for (let round = 0; round <= repeats; round++) {
    for (const tally of tallies) {
      if (tally.error || round > repeatsFor(tally.tool, steps, repeats)) continue;
      try {
        tally.rounds.push(await play(tally.tool, round === 0 ? DELAY_MS : 0));
      } catch (error) {
        tally.error = errorMessage(error);
      }
    }
  }

  return steps.flatMap(({ scenario, change: name }, at) => {
    const change = findChange(folder, name);
    const byTool: Measured["byTool"] = new Map();
    for (const { tool, rounds, error } of tallies) {
      const [slow, ...instant] = rounds.flatMap((runs) => runs[at] ?? []);
      byTool.set(tool.name, slow && !error ? computeFigures(change, slow, instant) : { error });
    }
    return scenario ? { scenario, byTool } : [];
  });
}

function computeFigures(change: Range, slow: Run, instant: readonly Run[]): Figures {
  const requests = slow.calls.map((call) => call.request);
  const lines = parseFiles(change).flatMap((file) => longestAddedLine(file) ?? []);
  return {
    calls: requests.length,
    // Without a delay, calls made together needn't overlap.
    roundTrips: serialRoundTrips(slow.calls),
    inputTokens: sum(requests.map(countConversationTokens)),
    filesSent: lines.filter((line) => requests.some((request) => shows(request, line))).length,
    wallMs: slow.wallMs,
    peakBytes: slow.peakBytes,
    ownMs: instant.length > 0 ? median(instant.map((run) => run.wallMs)) : undefined,
  };
}
