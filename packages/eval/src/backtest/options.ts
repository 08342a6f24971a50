import type { SettingOptions } from "@revtrace/engine";
import type { Task } from "@revtrace/engine/internal";
import type { JudgeOptions } from "../configurations.ts";
import type { MineOptions } from "./mine/mine.ts";

/** The judge also labels. By default it is the first configuration's model. */
export interface BacktestOptions extends MineOptions, JudgeOptions {
  /** Configuration A. Its `maxCost` and `maxTokens` are for the whole backtest. */
  settings: SettingOptions;
  /** Configuration B: A, with these laid over it. */
  versus?: SettingOptions | undefined;
  /** A labels file, whose bugs are replayed in place of those that mining would find. */
  labels?: string | undefined;
  /** If false, the bugs are only labelled, and the result has no configuration. */
  replay?: boolean | undefined;
  /** Keeps to this many of the suspected changes, drawn at random. */
  sample?: number | undefined;
  /** Decides every random draw; 1 by default. */
  seed?: number | undefined;
  /** Once the history is mined, an abort resolves to an incomplete backtest of what was done. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: BacktestProgress) => void) | undefined;
  /** From the command line, which starts the backtest again with each of the calling agent's replies. */
  task?: Task | undefined;
}

export interface BacktestProgress {
  /** Of the suspected changes. */
  done: number;
  total: number;
  /** Those that every configuration has caught or missed so far. */
  bugs: number;
  /** For each configuration. */
  caught: number[];
  /** What the budget has been charged. */
  costUsd: number;
  tokens: number;
}
