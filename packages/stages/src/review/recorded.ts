import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { ReducedValue } from "@langchain/langgraph";
import type { ReviewState, StageKey, StageResult } from "@revtrace/core";
import type { Failure, Unit } from "@revtrace/core/internal";
import type { z } from "zod";
import { toLookupSources } from "../context/lookups.ts";
import { createAsk } from "../runtime/ask.ts";
import { StageLog } from "../runtime/logs/stage-log.ts";
import type { StageBody } from "./run.ts";
import { getResources, toFailure } from "./run.ts";
import { mustWait, watchQuestions } from "./waiting.ts";

interface RecordedState {
  failures: Failure[];
  unit?: Pick<Unit, "index">;
  round?: number;
}

export interface RecordingOptions {
  /**
   * For a stage that reads the world outside, which may have changed: a resumed run takes its
   * stored output, in which every known secret is masked. Other stages run again, with their
   * finished model calls played back.
   */
  restore?: boolean;
  /** Its key in `stageModels`; by default the stage's name. */
  modelName?: string;
  /** Picks the earlier stages whose answers it needn't wait for, to ask the calling agent. */
  asksBeside?: (stage: string) => boolean;
}

/** Makes a graph node of a stage's body, which leaves an artifact and can be resumed. */
export function recorded<State extends RecordedState>(
  stage: string,
  body: StageBody<State>,
  { restore, modelName = stage, asksBeside }: RecordingOptions = {},
): (state: State, config: LangGraphRunnableConfig) => Promise<Partial<State>> {
  return async (state, config) => {
    if (mustWait(state, asksBeside)) return {};
    const { services, run } = getResources(config);
    const key: StageKey = { stage, unit: state.unit?.index ?? null, round: state.round ?? 0 };
    if ("coverage" in state && key.unit === null)
      run.runLog.lastState = state as State & ReviewState;
    const log = new StageLog(await run.runLog.earlier(key));
    const save = (ending: Pick<StageResult, "status" | "error" | "output">): Promise<void> =>
      run.runLog.write({
        schemaVersion: 1,
        runId: run.runLog.runId,
        ...key,
        ...log.soFar(),
        ...ending,
      });
    log.onCall = () => save({ status: "running", error: null, output: null });
    const { ask, hasUnanswered } = watchQuestions(
      createAsk(modelName, log, {
        models: run.models,
        effort: services.settings.effort,
        language: services.rules.config.language,
        sources: toLookupSources(services, run.masker),
        relaying: { stage, relay: run.relay, masker: run.masker },
      }),
    );
    const tools = { services, run, ask, fail: (error: unknown) => toFailure(error, key, run) };
    const stored = restore ? log.earlier?.output : undefined;

    try {
      if (stored && "files" in stored) await run.masker.relearnChange(stored);
      const made = (stored as Partial<State> | null) ?? (await body(state, tools));
      if (hasUnanswered()) {
        const failure: Failure = {
          ...key,
          cause: "unanswered",
          message: "It waits for an answer.",
        };
        return { failures: [failure] } as Partial<State>;
      }
      const output = restore && !stored ? await run.masker.maskDeep(made) : made;
      const error = output.failures?.[0]?.message ?? null;
      await save({ status: error === null ? "completed" : "failed", error, output });
      return output;
    } catch (error) {
      if (run.signal?.aborted) throw error;
      await save({ status: "failed", error: tools.fail(error).message, output: null });
      throw error;
    }
  };
}

/** A list in the state that each stage's update is added to. */
export function appended<T>(list: z.ZodType<T[]>): ReducedValue<T[], T[]> {
  return new ReducedValue(list as z.ZodType<T[], T[]>, {
    reducer: (all, more) => all.concat(more),
  });
}
