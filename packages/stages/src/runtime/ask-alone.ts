import type { RunArtifacts, Usage } from "@revtrace/core";
import { type Relay, Unanswered, usageOfCalls } from "@revtrace/core/internal";
import type { z } from "zod";
import { RunMasker } from "../change/mask-run.ts";
import type { ReviewerOptions, ReviewSettings, StageModel } from "../shared/options.ts";
import { createAsk, type Question } from "./ask.ts";
import type { Charged } from "./budget/budget.ts";
import { createModelPool } from "./calling/model-pool.ts";
import { RunLog } from "./logs/run-log.ts";
import { StageLog } from "./logs/stage-log.ts";

/** Its text must be masked already. */
export type LoneQuestion<T extends z.ZodObject> = Pick<
  Question<T>,
  "name" | "reply" | "instructions" | "message" | "findGap"
>;

export interface AskAloneOptions
  extends StageModel,
    Pick<ReviewerOptions, "fallbackModels" | "settingNames"> {
  /** The limits are for this one question. */
  settings: ReviewSettings;
  signal?: AbortSignal | undefined;
  relay?: Relay | undefined;
  /** Keeps each call, so that the same question costs nothing the next time. */
  artifacts?: RunArtifacts | undefined;
}

export type Answered<T> = { usage: Usage; spent: Charged } & ({ value: T } | { error: unknown });

/**
 * Asks one question outside a review, with a review's budget, retries, fallbacks and check of the
 * reply. It rejects only with `Unanswered`, or with the reason of an abort.
 */
export async function askAlone<T extends z.ZodObject>(
  question: LoneQuestion<T>,
  { settings, signal, relay, artifacts, ...options }: AskAloneOptions,
): Promise<Answered<z.infer<T>>> {
  const key = { stage: question.name, unit: null, round: 0 };
  const runLog = new RunLog(artifacts);
  const log = new StageLog(await runLog.earlier(key));
  const ending = { status: "running", error: null, output: null } as const;
  log.onCall = () =>
    runLog.write({ schemaVersion: 1, runId: runLog.runId, ...key, ...log.soFar(), ...ending });

  const models = createModelPool(options, settings, signal);
  const relaying = { stage: key.stage, relay, masker: new RunMasker(undefined) };
  // Not the review's effort, which would give one question different answers.
  const ask = createAsk(key.stage, log, { models, effort: "medium", sources: undefined, relaying });
  const answer = await ask(question).then(
    (value) => ({ value }),
    (error: unknown) => {
      signal?.throwIfAborted();
      if (error instanceof Unanswered) throw error;
      return { error };
    },
  );
  const { calls } = log.soFar();
  // A request that was refused took no tokens.
  const billed = calls.filter(({ reply, lost }) => reply || lost);
  const usage = { ...usageOfCalls(billed), calls: calls.length };
  return { ...answer, usage, spent: models.budget.spent };
}
