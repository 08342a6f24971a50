import type { Analyzer, Workspace } from "@revtrace/core";
import type { Ask } from "./model/agent.ts";
import type { ModelGateway } from "./model/gateway.ts";
import type { ChangeInput, ReviewSettings } from "./options.ts";
import type { Journal } from "./recording/journal.ts";
import type { Room } from "./units/room.ts";

/** Who reads the change. */
export type Reader =
  | { kind: "model"; gateway: ModelGateway; room: Room }
  | { kind: "analyzers" }
  | { kind: "missing"; advice: string };

/** What the stages of one review share, beside its state. */
export interface Run {
  /** Not yet masked, so it stays out of the state, which observers see and artifacts keep. */
  change: ChangeInput;
  settings: ReviewSettings;
  reader: Reader;
  analyzers: readonly Analyzer[];
  workspace: Workspace | undefined;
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

export function modelOf({ reader }: Run): Extract<Reader, { kind: "model" }> {
  if (reader.kind !== "model") throw new Error("A review with no model has no units.");
  return reader;
}
