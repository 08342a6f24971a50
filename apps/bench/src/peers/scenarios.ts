import { errorMessage } from "@revtrace/core/internal";
import { median, sum } from "../statistics.ts";
import {
  botPair,
  type Change,
  type Chosen,
  listSourceLines,
  longestAddedLine,
  manyFiles,
  parseFiles,
  type Rule,
  secondPush,
  severalFiles,
  twoLines,
} from "./changes.ts";
import { serialRoundTrips } from "./figures.ts";
import { countConversationTokens } from "./model.ts";
import { checkOutcome, type Rig, type Run } from "./rig.ts";
import { shows, type Tool } from "./tool.ts";

interface Step {
  name: ScenarioName | "first-push";
  change: "change" | "earlier";
  finding: boolean;
}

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

/** Reviews that follow each other, and share whatever the tool remembers. */
interface Series {
  rule: Rule;
  steps: Step[];
}

export const SERIES: Series[] = [
  { rule: twoLines, steps: [{ name: "clean", change: "change", finding: false }] },
  {
    rule: twoLines,
    steps: [
      { name: "finding", change: "change", finding: true },
      { name: "again", change: "change", finding: true },
    ],
  },
  { rule: severalFiles, steps: [{ name: "several", change: "change", finding: true }] },
  { rule: manyFiles, steps: [{ name: "many", change: "change", finding: true }] },
  {
    rule: secondPush,
    steps: [
      { name: "first-push", change: "earlier", finding: false },
      { name: "push", change: "change", finding: false },
    ],
  },
  {
    rule: botPair,
    steps: [
      { name: "bot", change: "earlier", finding: false },
      { name: "bot-again", change: "change", finding: false },
    ],
  },
];

export interface Figures {
  calls: number;
  roundTrips: number | undefined;
  inputTokens: number;
  /** The files whose longest added line reached the model. */
  filesSent: number;
  wallMs: number | undefined;
  peakBytes: number | undefined;
  /** The median with an instant model. */
  ownMs: number | undefined;
}

export interface Measured {
  scenario: ScenarioName;
  change: Change;
  among: number;
  byTool: Map<string, Figures | { error: string }>;
}

export interface Settings {
  scenarios: readonly string[];
  delayMs: number;
  repeats: number;
}

/** A tool that takes seconds to start is timed three times, on the two-line change alone. */
function repeatsFor(tool: Tool, rule: Rule, { delayMs, repeats }: Settings): number {
  if (!tool.startsSlowly) return repeats;
  if (rule === twoLines) return Math.min(repeats, 3);
  return delayMs > 0 ? 0 : 1;
}

export async function measureSeries(
  rig: Rig,
  tools: readonly Tool[],
  { rule, steps }: Series,
  chosen: Chosen,
  settings: Settings,
): Promise<Measured[]> {
  const { scenarios, delayMs, repeats } = settings;
  const needed = steps.slice(0, steps.findLastIndex(({ name }) => scenarios.includes(name)) + 1);
  const resolveChange = (step: Step): Change => chosen[step.change] ?? chosen.change;

  async function play(tool: Tool, delayMs: number): Promise<Run[]> {
    const home = await rig.emptyHome();
    const runs: Run[] = [];
    for (const step of needed) {
      const change = resolveChange(step);
      const outcome = { defect: step.finding ? listSourceLines(change)[0] : undefined };
      const trial = { label: step.name, tool, change, outcome, home };
      const run = await rig.run({ ...trial, delayMs: scenarios.includes(step.name) ? delayMs : 0 });
      checkOutcome(run, outcome);
      runs.push(run);
    }
    return runs;
  }

  const tallies = tools.map((tool) => ({
    tool,
    delayed: undefined as Run[] | undefined,
    instant: [] as Run[][],
    error: undefined as string | undefined,
  }));
  // The tools take turns, so that a busy moment slows them alike.
  for (let round = delayMs > 0 ? 0 : 1; round <= repeats; round++) {
    for (const tally of tallies) {
      if (tally.error || round > repeatsFor(tally.tool, rule, settings)) continue;
      try {
        if (round === 0) tally.delayed = await play(tally.tool, delayMs);
        else tally.instant.push(await play(tally.tool, 0));
      } catch (error) {
        tally.error = errorMessage(error);
      }
    }
  }

  return needed.flatMap((step, at) => {
    if (step.name === "first-push" || !scenarios.includes(step.name)) return [];
    const change = resolveChange(step);
    const byTool: Measured["byTool"] = new Map();
    for (const { tool, delayed, instant, error } of tallies) {
      const instantRuns = instant.flatMap((runs) => runs[at] ?? []);
      byTool.set(tool.name, error ? { error } : computeFigures(change, delayed?.[at], instantRuns));
    }
    return [{ scenario: step.name, change, among: chosen.among, byTool }];
  });
}

function computeFigures(
  change: Change,
  delayed: Run | undefined,
  instant: readonly Run[],
): Figures {
  const requests = (delayed ?? instant[0])?.calls.map((call) => call.request) ?? [];
  const lines = parseFiles(change).flatMap((file) => longestAddedLine(file) ?? []);
  return {
    calls: requests.length,
    // Without a delay, calls made together needn't overlap.
    roundTrips: delayed && serialRoundTrips(delayed.calls),
    inputTokens: sum(requests.map(countConversationTokens)),
    filesSent: lines.filter((line) => requests.some((request) => shows(request, line))).length,
    wallMs: delayed?.wallMs,
    peakBytes: delayed?.peakBytes,
    ownMs: instant.length > 0 ? median(instant.map((run) => run.wallMs)) : undefined,
  };
}
