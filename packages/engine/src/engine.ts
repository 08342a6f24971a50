import type { RunStats } from "@revtrace/artifact-store";
import type { ReviewPlan } from "@revtrace/core";
import type { Repository } from "@revtrace/workspace";
import type { AnswerOptions, AnswerOutcome } from "./agent/answer.ts";
import type { DismissOptions } from "./dismiss/dismiss.ts";
import type { ReportedFinding } from "./dismiss/find.ts";
import type { Diagnosis, DoctorOptions } from "./doctor/diagnosis.ts";
import type { EngineFixOptions, FixOutcome } from "./fix/options.ts";
import { undoKilledFixes } from "./fix/settle.ts";
import type { CacheExplanation } from "./review/explain.ts";
import type {
  ChangeSource,
  EngineReviewOptions,
  ReviewOutcome,
  RunOptions,
} from "./review/options.ts";
import { createSetup, type EngineOptions, locateRepository } from "./setup.ts";
import type { OpenRuns, Pruned, PruneOptions, Reindexed, SumUpOptions } from "./stores/history.ts";
import type { CacheArchive, CacheStats, Cleared, ClearOptions } from "./stores/manage-cache.ts";

/**
 * Bad input rejects with an `InputError`, and an aborted `signal` with its reason. With the provider
 * `agent`, a review or a fix rejects with `AnswersNeeded` for as long as it has open requests.
 */
export interface Engine {
  review(source: ChangeSource, options?: EngineReviewOptions): Promise<ReviewOutcome>;
  /** What `review` would send and cost. It calls no model and stores no run. */
  plan(
    source: ChangeSource,
    options?: EngineReviewOptions & { quick?: boolean },
  ): Promise<ReviewPlan>;
  /** Finishes an interrupted review, by default the latest, and repeats no finished call. */
  resume(run?: string, options?: RunOptions): Promise<ReviewOutcome>;
  /** Writes a patch for a review's findings, by default the latest review's. */
  fix(run?: string, options?: EngineFixOptions): Promise<FixOutcome>;
  /** Hands in the reply to one request of `AnswersNeeded`, and goes on with its review or fix. */
  answer(
    run: string,
    request: string,
    reply: string | Uint8Array,
    options?: AnswerOptions,
  ): Promise<AnswerOutcome>;
  /** Records in the working tree that findings need no fix. Resolves to a line about each. */
  dismiss(ids: string[], options: DismissOptions): Promise<string[]>;
  undismiss(ids: string[]): Promise<string[]>;
  /** Checks the set-up, with one tiny review by each model. A fault fails its check, and doesn't reject. */
  doctor(options?: DoctorOptions): Promise<Diagnosis>;
  /** Takes back any fix that was killed while it was applied. Call it before reading the files. */
  undoKilledFixes(): Promise<void>;
  findRepository(): Promise<Repository | undefined>;
  history: {
    /** The stored runs. Dispose of the result. */
    open(): Promise<OpenRuns>;
    /** A finding by its id or the id's start, from `run` or else the latest run that reported it. */
    finding(id: string, options?: { run?: string | undefined }): Promise<ReportedFinding>;
    stats(options?: SumUpOptions): Promise<RunStats>;
    prune(options: PruneOptions): Promise<Pruned>;
    reindex(): Promise<Reindexed>;
  };
  cache: {
    /** Why each file of a change would hit or miss. It calls no model. */
    explain(source: ChangeSource, options?: EngineReviewOptions): Promise<CacheExplanation>;
    stats(): Promise<CacheStats>;
    clear(options?: ClearOptions): Promise<Cleared>;
    /** This repository's entries. */
    export(): Promise<CacheArchive>;
    /** Adds an export to this repository's entries, and counts what was added. */
    import(archive: unknown): Promise<{ etraces: number; results: number }>;
  };
}

// Each part loads on first use, so that listing runs doesn't wait for the pipeline to load.
const reviews = () => import("./review/review.ts");
const dismissals = () => import("./dismiss/dismiss.ts");
const history = () => import("./stores/history.ts");
const cache = () => import("./stores/manage-cache.ts");

/** An engine holds nothing open, so make one for each request that needs its own events. */
export function createEngine(options: EngineOptions): Engine {
  const setup = createSetup(options);
  return {
    review: async (...args) => (await reviews()).review(setup, ...args),
    plan: async (...args) => (await reviews()).plan(setup, ...args),
    resume: async (...args) => (await import("./review/resume.ts")).resume(setup, ...args),
    fix: async (...args) => (await import("./fix/fix.ts")).fix(setup, ...args),
    answer: async (...args) => (await import("./agent/answer.ts")).answer(setup, ...args),
    dismiss: async (...args) => (await dismissals()).dismiss(setup, ...args),
    undismiss: async (ids) => (await dismissals()).undismiss(setup, ids),
    doctor: async (choices) => (await import("./doctor/doctor.ts")).doctor(setup, choices),
    undoKilledFixes: () => undoKilledFixes(setup),
    findRepository: () => locateRepository(setup),
    history: {
      open: async () => (await history()).openRuns(setup),
      finding: async (id, { run } = {}) => (await history()).readFinding(setup, id, run),
      stats: async (which) => (await history()).sumUpRuns(setup, which),
      prune: async (limits) => (await history()).pruneRuns(setup, limits),
      reindex: async () => (await history()).reindexRuns(setup),
    },
    cache: {
      explain: async (...args) => (await import("./review/explain.ts")).explain(setup, ...args),
      stats: async () => (await cache()).countEntries(setup),
      clear: async (which) => (await cache()).clearCache(setup, which),
      export: async () => (await cache()).exportCache(setup),
      import: async (archive) => (await cache()).importCache(setup, archive),
    },
  };
}
