import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import {
  type Failure,
  type ModelCall,
  messageOf,
  type StageKey,
  type StageResult,
  type Unit,
} from "@revtrace/core";
import { type Ask, askThrough } from "../model/agent.ts";
import type { CallLog } from "../model/gateway.ts";
import { modelOf, type Run, type StageBody } from "../run.ts";

interface RecordedState {
  failures: Failure[];
  unit?: Unit;
  round?: number;
}

export interface RecordingOptions {
  /**
   * For a stage that reads the world outside, which may have changed: a resumed run takes its
   * stored output. Other stages run again, with their finished model calls played back.
   */
  restore?: boolean;
}

export function runOf(config: LangGraphRunnableConfig): Run {
  return (config.context as { run: Run }).run;
}

/** Makes a graph node of a stage's body, which leaves an artifact and can be resumed. */
export function recorded<State extends RecordedState>(
  stage: string,
  body: StageBody<State>,
  { restore }: RecordingOptions = {},
): (state: State, config: LangGraphRunnableConfig) => Promise<Partial<State>> {
  return async (state, config) => {
    const run = runOf(config);
    const key: StageKey = { stage, unit: state.unit?.index ?? null, round: state.round ?? 0 };
    const earlier = await run.journal.earlier(key);
    const startedAt = Date.now();
    const calls: ModelCall[] = [];
    let calledAgain = false;

    const save = (ending: Pick<StageResult, "status" | "error" | "output">): Promise<void> => {
      const unchanged = earlier?.status === "completed" && !calledAgain;
      return run.journal.write({
        schemaVersion: 1,
        runId: run.journal.runId,
        ...key,
        startedAt: unchanged ? earlier.startedAt : startedAt,
        latencyMs: unchanged ? earlier.latencyMs : Date.now() - startedAt,
        calls: [...calls],
        ...ending,
      });
    };
    const log: CallLog = {
      replay(digest) {
        const call = earlier?.calls.find((past) => past.reply && past.requestDigest === digest);
        if (call) calls.push(call);
        return call;
      },
      record(call) {
        calledAgain = true;
        calls.push(call);
        return save({ status: "running", error: null, output: null });
      },
    };
    const ask: Ask = (question) => askThrough(modelOf(run).gateway, log)(question);

    try {
      const output =
        restore && earlier?.output
          ? (earlier.output as Partial<State>)
          : await body(state, { run, ask });
      const error = output.failures?.[0]?.message ?? null;
      await save({ status: error === null ? "completed" : "failed", error, output });
      return output;
    } catch (error) {
      if (!run.signal?.aborted)
        await save({ status: "failed", error: messageOf(error), output: null });
      throw error;
    }
  };
}
