import type { Run } from "@revtrace/artifact-store";
import { type Report, type RunDetail, runDetailOf } from "@revtrace/core";
import type { Context } from "../context.ts";
import { keepOpenFindings } from "./branch-findings.ts";
import type { ReviewOptions } from "./options.ts";
import type { PreparedReview } from "./prepare.ts";
import type { RunRequest } from "./request.ts";
import { drainEvents } from "./reviewer.ts";

interface StoredReview extends Pick<PreparedReview, "reviewer" | "input" | "cache"> {
  stateFolder: string;
  run: Run;
  request: RunRequest;
}

/** Runs a stored review, new or resumed, and records its end. */
export async function runAndStore(
  context: Context,
  review: StoredReview,
  options: ReviewOptions,
): Promise<RunDetail> {
  const { stateFolder, run, request, cache } = review;
  context.onEvent?.({ type: "started", runId: run.runId, stored: run.path !== null });
  const report = await runPipeline(context, review, options).catch(async (error: unknown) => {
    await run.release();
    throw error;
  });
  await keepOpenFindings(context, stateFolder, request, report);
  await run.finish(report);
  await cache?.team?.share(run);
  return runDetailOf(report, await run.results());
}

export async function runPipeline(
  context: Context,
  { reviewer, input, run }: Pick<PreparedReview, "reviewer" | "input"> & { run?: Run },
  options: ReviewOptions,
): Promise<Report> {
  const { observers, signal } = options;
  try {
    return await reviewer.review(input, { observers, signal, artifacts: run });
  } finally {
    await drainEvents(context, reviewer);
  }
}
