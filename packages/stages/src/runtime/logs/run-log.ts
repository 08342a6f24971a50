import { randomUUID } from "node:crypto";
import type { ReviewState, RunArtifacts, StageKey, StageResult } from "@revtrace/core";

/** Records each stage's result: in memory for the report, and in the run's artifacts if it has any. */
export class RunLog {
  readonly runId: string;
  readonly path: string | null;
  /**
   * Errors from the repository or the store. A stage may survive one, but the review can't pass
   * then.
   */
  readonly faults = new Set<unknown>();
  /**
   * The state before the latest top-level stage, so that a report can be built if that stage
   * throws.
   */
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

  /** The stage's stored result, when this run is being resumed. */
  async earlier(key: StageKey): Promise<StageResult | undefined> {
    return this.#artifacts?.read(key);
  }

  async write(result: StageResult): Promise<void> {
    this.#results.set([result.stage, result.unit, result.round].join(), result);
    await this.#artifacts?.write(result);
  }
}
