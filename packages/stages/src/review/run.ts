import type { Analyzer, CheckRunner, ContextSource, Workspace } from "@revtrace/core";
import type { RunMasker } from "../change/mask-run.ts";
import type { Cache } from "../reuse/cache.ts";
import type { Ask } from "../runtime/ask.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Panel } from "../runtime/model-pool.ts";
import type { ChangeInput, ReviewSettings } from "../shared/options.ts";
import type { Rules } from "../shared/rules.ts";

/** Who reads the change. */
export type Reader =
  { kind: "model"; panel: Panel } | { kind: "analyzers" } | { kind: "missing"; advice: string };

/** What the stages of one review share, beside its state. */
export interface Run {
  /** Not yet masked, so it stays out of the state, which observers see and artifacts keep. */
  change: ChangeInput;
  /** Knows the values of the run's secrets, so it too stays out of the state. */
  masker: RunMasker;
  settings: ReviewSettings;
  rules: Rules;
  reader: Reader;
  analyzers: readonly Analyzer[];
  workspace: Workspace | undefined;
  context: ContextSource | undefined;
  checks: CheckRunner | undefined;
  cache: Cache | undefined;
  /**
   * The files that a quick plan does not analyze, find related code for, or look up a hint for.
   * Empty in a review.
   */
  sketched: Set<string>;
  journal: Journal;
  signal: AbortSignal | undefined;
}

/** What the body of a stage may use. */
export interface StageTools {
  run: Run;
  ask: Ask;
}

export type StageBody<State> = (
  state: State,
  tools: StageTools,
) => Partial<State> | Promise<Partial<State>>;

export function panelOf({ reader }: Pick<Run, "reader">): Panel {
  if (reader.kind !== "model") throw new Error("A review with no model has no units.");
  return reader.panel;
}
