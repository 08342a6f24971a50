import { Finding, type FixReport, type ReviewState, type RunArtifacts } from "@revtrace/core";
import { parseOrExplain, type Relay, Unanswered } from "@revtrace/core/internal";
import { type Describe, type NodeEvent, type Observer, observe } from "@revtrace/tracing";
import type { Reviewer } from "../review/reviewer.ts";
import { describeReview, describeRun } from "../review/spans.ts";
import { createServices, startRun } from "../review/start-run.ts";
import { isWaiting } from "../review/waiting.ts";
import { RunLog } from "../runtime/logs/run-log.ts";
import type { ReviewerOptions } from "../shared/options.ts";
import { createFixGraph } from "./graph.ts";
import { buildFixReport, decideFixOutcomes } from "./report.ts";
import type { FixState, FixTools } from "./state.ts";

/** The repository and its checks come from `scratch`, and a fix uses no cache. */
export interface FixerOptions
  extends Omit<ReviewerOptions, "workspace" | "checks" | "etraceStore">,
    FixTools {}

export interface FixOptions {
  observers?: Observer<Pick<ReviewState, "failures">>[] | undefined;
  /** On abort, `fix` rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  artifacts?: RunArtifacts | undefined;
  /** The engine gives one when the calling agent is the model. */
  relay?: Relay | undefined;
}

export interface Fixer extends Pick<Reviewer, "drain"> {
  /** Resolves to a report whatever a model or a check does. It changes none of the user's files. */
  fix(findings: readonly Finding[], options?: FixOptions): Promise<FixReport>;
}

const describeFix: Describe<FixState> = {
  invocation({ input, state, error }) {
    const status = error === undefined ? decideFixOutcomes(state).status : "interrupted";
    return describeRun("pr_fix_pipeline", input.runId, status);
  },
  // Of the state it reads only the unit and the failures, which a fix has too.
  node: (event, measured) => describeReview.node?.(event as NodeEvent<never>, measured) ?? {},
};

export function createFixer(options: FixerOptions): Fixer {
  const { scratch, onWarning } = options;
  const reviewing = { ...options, workspace: undefined, checks: undefined, etraceStore: undefined };
  const { rules } = createServices(reviewing);
  const graph = observe(createFixGraph(options, rules), { describe: describeFix, onWarning });
  return {
    async fix(given, { observers, signal, artifacts, relay } = {}) {
      const findings = parseOrExplain(Finding.array(), given);
      const { workspace } = await scratch.draft([]);
      const inCopy = { ...reviewing, workspace };
      const runLog = new RunLog(artifacts);
      const resources = startRun(inCopy, createServices(inCopy), {
        change: { diff: "" },
        runLog,
        relay,
        signal,
      });
      const { run } = resources;
      const start = { runId: runLog.runId, findings };
      try {
        const state = await graph.invoke(start, { context: resources, observers, signal });
        if (isWaiting(state)) throw new Unanswered();
        return buildFixReport(state, run);
      } catch (error) {
        signal?.throwIfAborted();
        throw error;
      }
    },
    drain: (drainOptions) => graph.drain(drainOptions),
  };
}
