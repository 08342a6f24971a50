import type { Run } from "@revtrace/artifact-store";
import { type Report, type RunDetail, runDetailOf } from "@revtrace/core";
import type { ChangeInput } from "@revtrace/stages";
import { relayReview } from "../agent/review-relay.ts";
import type { Offer } from "../agent/run-relay.ts";
import type { Setup } from "../setup.ts";
import { keepOpenFindings } from "./branch-findings.ts";
import type { EngineReviewOptions, RunOptions } from "./options.ts";
import type { OpenReviewer } from "./prepare.ts";
import type { RunRequest } from "./request.ts";
import { drainEvents } from "./reviewer.ts";

export interface StoredRun {
  stateFolder: string;
  run: Run;
  request: RunRequest;
  /** A reply of the calling agent's, for this pass to take. */
  offer?: Offer | undefined;
}

/** Runs a review, new or resumed, and records its end if it is stored. */
export async function runReview(
  setup: Setup,
  { reviewer, cache, input }: OpenReviewer & { input: ChangeInput },
  options: RunOptions & Pick<EngineReviewOptions, "relay" | "artifacts" | "onSpent">,
  stored?: StoredRun,
): Promise<RunDetail> {
  const { observers, signal, onSpent } = options;
  const review = (artifacts = options.artifacts, relay = options.relay): Promise<Report> =>
    reviewer
      .review(input, { observers, signal, artifacts, relay, onSpent })
      .finally(() => drainEvents(setup, reviewer));
  if (!stored) return runDetailOf(await review(), []);

  const { stateFolder, run, request } = stored;
  setup.onEvent?.({ type: "started", runId: run.runId, stored: run.path !== null });
  const made = await relayReview(setup, stored, (own) => review(run, own)).catch(
    async (error: unknown) => {
      await run.release();
      throw error;
    },
  );
  const report = request.subject ? { ...made, subject: request.subject } : made;
  await keepOpenFindings(setup, stateFolder, request, report);
  await run.finish(report);
  await cache?.team?.share(run);
  return runDetailOf(report, await run.results());
}
