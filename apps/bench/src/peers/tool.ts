import type { ModelRequest, ScriptedReply } from "@revtrace/testkit";
import type { Range } from "../histories.ts";
import type { Defect } from "./changes.ts";
import type { Command } from "./process.ts";

/** Every tool knows this model's window, and may send it tools and a temperature. */
export const MODEL = "gpt-4.1";
export const API_KEY = "scripted";

/** What the model says of the defect, whoever asks. A tool reported it if its output has this. */
export const FINDING =
  "When the input is empty this line takes the wrong branch and the caller gets a stale value";
export const FIX = "Handle the empty input first";

export interface Job {
  change: Range;
  /** The change as a file, for the tools that read no repository. */
  diffFile: string;
  baseUrl: string;
  /** Empty when a scenario starts, and kept between its reviews. */
  home: string;
  /** Removed after the whole benchmark. */
  scratch: string;
}

/** What the model is to conclude. */
export interface Outcome {
  defect?: Defect;
  /** A file that the model puts in a group of its own, if it is asked to group files. */
  apart?: string;
}

export interface Turn {
  step: "review" | "verify" | "other";
  reply: ScriptedReply;
}

export interface Reading {
  /** PR-Agent's report names no file. */
  findings: { text: string; path?: string }[];
  /** The report's own words, if it says that something went wrong. */
  complaint?: string;
}

export interface Tool {
  name: string;
  version: string;
  /** Whether a second model call checks its findings. */
  verifies: boolean;
  /** It takes seconds to start, so its own time is measured less often. */
  startsSlowly?: true;
  /** Installs the tool if need be. Its report is its stdout, unless it has a `reportFile`. */
  command(job: Job): Promise<Command & { reportFile?: string }>;
  /** The next turn of the shortest conversation that the tool's protocol allows. */
  answer(request: ModelRequest, outcome: Outcome): Turn | Promise<Turn>;
  read(report: string): Reading;
}

/** The defect, if the request shows its line: a model can't report what it wasn't sent. */
export function defectIn(request: ModelRequest, { defect }: Outcome): Defect | undefined {
  return defect && shows(request, defect) ? defect : undefined;
}

export function shows({ text }: Pick<ModelRequest, "text">, { path, code }: Defect): boolean {
  return text.includes(path) && text.includes(code.trim());
}
