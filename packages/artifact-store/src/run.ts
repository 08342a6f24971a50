import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  type ModelCall,
  type Phrase,
  type Report,
  type RunArtifacts,
  type StageKey,
  StageResult,
} from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { namesIn, REPORT_FILE, STAGES_FOLDER, stageFileName, TIMING_FILE } from "./layout.ts";
import type { Lock } from "./lock.ts";
import { packLines, unpackLines } from "./packed-lines.ts";
import { type RunManifest, type RunTiming, readReport } from "./run-files.ts";
import { readStored, writeStored } from "./stored-file.ts";

/** One review's artifacts. Only a run that this process holds is written to disk. */
export interface Run extends RunArtifacts {
  readonly manifest: RunManifest;
  /** Undefined until the run has finished. */
  readReport(): Promise<Report | undefined>;
  /** Every stage's latest result, in order of start. */
  results(): Promise<StageResult[]>;
  /** Stores the report, adds the run to the history and releases it. */
  finish(report: Report): Promise<void>;
  /** Waits for pending writes. */
  flush(): Promise<void>;
  /** Flushes, and lets another process resume the run. The end of this process does so too. */
  release(): Promise<void>;
}

/** A locked run folder, which only this process may write to. */
export interface Hold {
  folder: string;
  lock: Lock;
  resumed: boolean;
  onFinished(): void;
}

export function unwritableWarning(folder: string, error: unknown): Phrase {
  return {
    message: `Can't write to ${folder} (${errorMessage(error)}). The review goes on, but it may not be possible to resume or show it.`,
    remedy: phrase`Choose another folder with ${setting.stateDir}.`,
  };
}

export class FolderRun implements Run {
  readonly runId: string;
  readonly manifest: RunManifest;
  readonly path: string | null;
  readonly #warn: (problem: Phrase) => void;
  /** Where other processes may have left results; null for a run that this one began. */
  readonly #inherited: string | null;
  /** Results by file name, kept in memory in case the disk fails. Undefined marks an unusable file. */
  readonly #results = new Map<string, StageResult | undefined>();
  readonly #pending = new Set<Promise<void>>();
  #hold: Hold | undefined;
  #report: Report | undefined;
  #writeFailed = false;

  constructor(
    manifest: RunManifest,
    path: string | null,
    warn: (problem: Phrase) => void,
    hold?: Hold,
  ) {
    this.runId = manifest.runId;
    this.manifest = manifest;
    this.path = path;
    this.#warn = warn;
    this.#inherited = hold?.resumed === false ? null : path;
    this.#hold = hold;
  }

  write(result: StageResult): Promise<void> {
    const name = stageFileName(result);
    this.#results.set(name, result);
    return this.#store(async ({ folder }) => {
      const stages = join(folder, STAGES_FOLDER);
      // Synchronous, so that nothing can come between this call and its place in the file's queue.
      if (!existsSync(stages)) mkdirSync(stages);
      await writeStored(join(stages, name), packLines(result));
    });
  }

  async read(key: StageKey): Promise<StageResult | undefined> {
    return this.#resultIn(stageFileName(key));
  }

  async readModelCalls(): Promise<ModelCall[]> {
    return (await this.results()).flatMap(({ calls }) => calls);
  }

  async results(): Promise<StageResult[]> {
    const files = this.#inherited === null ? [] : namesIn(join(this.#inherited, STAGES_FOLDER));
    // A killed process can leave a temporary file, and an archiver a hidden one.
    const stored = files.filter((name) => name.endsWith(".json") && !name.startsWith("."));
    return [...new Set([...this.#results.keys(), ...stored])]
      .flatMap((name) => this.#resultIn(name) ?? [])
      .sort((a, b) => a.startedAt - b.startedAt || a.latencyMs - b.latencyMs);
  }

  async readReport(): Promise<Report | undefined> {
    if (this.#report || this.#inherited === null) return this.#report;
    return readReport(this.#inherited, this.#warn);
  }

  async finish(report: Report): Promise<void> {
    this.#report = report;
    // The report marks the run as finished, so it lands last.
    await this.flush();
    await this.#store(async ({ folder, resumed, onFinished }) => {
      const latencyMs = resumed ? null : Math.max(0, Date.now() - this.manifest.startedAt);
      const timing: RunTiming = { schemaVersion: 1, latencyMs };
      await writeStored(join(folder, TIMING_FILE), timing);
      await writeStored(join(folder, REPORT_FILE), report);
      onFinished();
    });
    await this.release();
  }

  async flush(): Promise<void> {
    while (this.#pending.size > 0) await Promise.all(this.#pending);
  }

  async release(): Promise<void> {
    const hold = this.#hold;
    this.#hold = undefined;
    await this.flush();
    hold?.lock.release();
  }

  #resultIn(name: string): StageResult | undefined {
    if (this.#inherited === null || this.#results.has(name)) return this.#results.get(name);
    const stored = readStored(join(this.#inherited, STAGES_FOLDER, name), StageResult);
    if (stored.state === "damaged" || stored.state === "newer") {
      this.#warn(`${stored.problem} Going on without it.`);
      this.#results.set(name, undefined);
    }
    const result = stored.value && unpackLines(stored.value);
    // Reading a huge change again would put another copy of it in memory.
    if (result !== stored.value) this.#results.set(name, result);
    return result;
  }

  async #store(write: (hold: Hold) => Promise<void>): Promise<void> {
    const hold = this.#hold;
    if (!hold) return;
    const writing = write(hold).catch((error: unknown) => {
      if (!this.#writeFailed) this.#warn(unwritableWarning(hold.folder, error));
      this.#writeFailed = true;
    });
    this.#pending.add(writing);
    await writing;
    this.#pending.delete(writing);
  }
}
