import { randomUUID } from "node:crypto";
import type { ReviewState, RunArtifacts, StageKey, StageResult } from "@revtrace/core";

/** The results of a run's stages: in memory for the report, and in its artifacts if it has any. */
export class RunLog {
  readonly runId: string;
  readonly path: string | null;
  /** What was thrown and may not have stopped its stage. Any of it keeps a review from passing. */
  readonly faults = new Set<unknown>();
  /** What the latest stage of the whole review began with, for the report if it throws. */
  lastState: ReviewState | undefined;
  readonly #artifacts: RunArtifacts | undefined;
  readonly #results = new Map<string, StageResult>();

  constructor(artifacts?: RunArtifacts) {
    this.runId = artifacts?.runId ?? randomUUID();
    this.path = artifacts?.path ?? null;
    this.#artifacts = artifacts;
  }

  get results(): StageResult[] {
    return [...this.#results.values()];
  }

  /** What the stage left in an earlier attempt at this run. */
  async earlier(key: StageKey): Promise<StageResult | undefined> {
    return this.#artifacts?.read(key);
  }

  async write(result: StageResult): Promise<void> {
    this.#results.set([result.stage, result.unit, result.round].join(), result);
    await this.#artifacts?.write(result);
  }
}
