import type { Run } from "@revtrace/artifact-store";
import { type Report, type RunDetail, runDetailOf } from "@revtrace/core";
import type { ChangeInput } from "@revtrace/stages";
import type { Setup } from "../setup.ts";
import { keepOpenFindings } from "./branch-findings.ts";
import type { RunOptions } from "./options.ts";
import type { OpenReviewer } from "./prepare.ts";
import type { RunRequest } from "./request.ts";
import { drainEvents } from "./reviewer.ts";

export interface StoredRun {
  stateFolder: string;
  run: Run;
  request: RunRequest;
}

/** Runs a review, new or resumed, and records its end if it is stored. */
export async function runReview(
  setup: Setup,
  { reviewer, cache, input }: OpenReviewer & { input: ChangeInput },
  { observers, signal }: RunOptions,
  stored?: StoredRun,
): Promise<RunDetail> {
  const review = (artifacts?: Run): Promise<Report> =>
    reviewer
      .review(input, { observers, signal, artifacts })
      .finally(() => drainEvents(setup, reviewer));
  if (!stored) return runDetailOf(await review(), []);

  const { stateFolder, run, request } = stored;
  setup.onEvent?.({ type: "started", runId: run.runId, stored: run.path !== null });
  const made = await review(run).catch(async (error: unknown) => {
    await run.release();
    throw error;
  });
  const report = request.subject ? { ...made, subject: request.subject } : made;
  await keepOpenFindings(setup, stateFolder, request, report);
  await run.finish(report);
  await cache?.team?.share(run);
  return runDetailOf(report, await run.results());
}
