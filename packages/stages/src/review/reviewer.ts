import {
  InputError,
  type Report,
  type ReviewPlan,
  type ReviewState,
  type RunArtifacts,
  stoppedReport,
  wordError,
} from "@revtrace/core";
import { type Relay, Unanswered } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { type Observer, observe } from "@revtrace/tracing";
import { withCacheWarnings } from "../reuse/cache.ts";
import type { Charged } from "../runtime/budget/budget.ts";
import { survivingWrites } from "../runtime/logs/report-faults.ts";
import { RunLog } from "../runtime/logs/run-log.ts";
import type { ChangeInput, ReviewerOptions } from "../shared/options.ts";
import { createPlanGraph, createReviewGraph } from "./graph.ts";
import { completeReport } from "./nodes/report.ts";
import { salvageReport } from "./outcome/salvage.ts";
import { buildPlan } from "./plan.ts";
import type { Resources } from "./run.ts";
import { startState } from "./run.ts";
import { describeReview } from "./spans.ts";
import { createServices, startRun } from "./start-run.ts";
import { isWaiting } from "./waiting.ts";

export interface ReviewOptions {
  observers?: Observer<ReviewState>[] | undefined;
  /** On abort, `review` rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Where each stage leaves its result. Given those of an unfinished run, the review resumes it. */
  artifacts?: RunArtifacts | undefined;
  /** The engine gives one when the calling agent is the model. */
  relay?: Relay | undefined;
  /** Hears at the end what the budget was charged, for a caller that has a larger one to keep. */
  onSpent?: ((spent: Charged) => void) | undefined;
}

export interface Reviewer {
  /** Resolves to a report whatever fails, bad input included: read its `status`. */
  review(change: ChangeInput, options?: ReviewOptions): Promise<Report>;
  /**
   * What `review` would send, with no model call. Bad input rejects with an `InputError`. With
   * `quick`, the code of a large change is not parsed, and a warning says what was assumed.
   */
  plan(change: ChangeInput, options?: { quick?: boolean }): Promise<ReviewPlan>;
  /** Waits until the observers have had every event; resolves to how many were left on a timeout. */
  drain(options?: { timeoutMs?: number }): Promise<number>;
}

export function createReviewer(options: ReviewerOptions): Reviewer {
  const services = createServices(options);
  const graph = observe(createReviewGraph(services.rules), {
    describe: describeReview,
    onWarning: options.onWarning,
  });

  return {
    async review(change, { observers, signal, artifacts, relay, onSpent } = {}) {
      const runLog: RunLog = new RunLog(
        artifacts && survivingWrites(artifacts, (error) => runLog.faults.add(error)),
      );
      let resources: Resources | undefined;
      try {
        resources = startRun(options, services, { change, runLog, relay, signal });
        const { run } = resources;
        if (!relay) run.models?.budget.setAside((await artifacts?.readModelCalls?.()) ?? []);
        const [input, config] = [startState(run), { context: resources, observers, signal }];
        const state = await withCacheWarnings(run.cache, () => graph.invoke(input, config));
        if (isWaiting(state)) throw new Unanswered();
        if (runLog.faults.size === 0) return completeReport(state, run);
        return await salvageReport(state, resources);
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof Unanswered) throw error;
        const hasSpent = runLog.results.some(({ calls }) => calls.length > 0);
        const isBadInput = error instanceof InputError && !hasSpent && !runLog.faults.has(error);
        runLog.faults.add(error);
        const { runId, path: artifactPath, lastState } = runLog;
        const salvaged =
          resources &&
          lastState &&
          !isBadInput &&
          (await salvageReport(lastState, resources).catch(() => null));
        const status = isBadInput ? "input_error" : "reviewer_failed";
        const reason = maskSecrets(wordError(error, options.settingNames));
        return salvaged || { ...stoppedReport(status, reason), runId, artifactPath };
      } finally {
        if (resources?.run.models) onSpent?.(resources.run.models.budget.spent);
      }
    },

    async plan(change, { quick = false } = {}) {
      const resources = startRun(options, services, { change, runLog: new RunLog() });
      const { run } = resources;
      return withCacheWarnings(run.cache, async () => {
        const state = await createPlanGraph(quick).invoke(startState(run), { context: resources });
        return buildPlan(state, resources);
      });
    },

    drain: (drainOptions) => graph.drain(drainOptions),
  };
}
