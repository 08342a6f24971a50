import type { CallToolResult } from "@modelcontextprotocol/server";
import { InputError } from "@revtrace/core";
import {
  AnswersNeeded,
  createEngine,
  type Engine,
  type EngineOptions,
  type SettingOptions,
} from "@revtrace/engine";
import { createSetup, type InspectedRun, inspectRun } from "@revtrace/engine/internal";
import { plainText } from "@revtrace/report";
import { type StateFlags, toEngineOptions } from "../engine.ts";
import type { Cli } from "../io.ts";
import { Jobs } from "./jobs.ts";
import { describeError, describeJob, describeRequests } from "./results.ts";
import { SETTING_NAMES } from "./setting-names.ts";

export type McpFlags = StateFlags & SettingOptions & { wait: number };

/** What one call of a tool works with. */
export interface Call {
  engine: Engine;
  signal: AbortSignal;
  /** The server's own flags. No argument of a tool stands for one. */
  settings: SettingOptions;
  /** Rejects unless the run is of this repository. */
  openRun(runId: string): Promise<InspectedRun>;
}

/** One client's connection to one repository. */
export class Session {
  readonly jobs: Jobs<CallToolResult>;
  readonly #options: EngineOptions;
  readonly #flags: McpFlags;
  readonly #root: string;

  constructor(cli: Cli, flags: McpFlags, root: string) {
    this.jobs = new Jobs(flags.wait * 1000, (id) => toResult(describeJob(id)));
    this.#options = { ...toEngineOptions(cli, flags), repo: root, settingNames: SETTING_NAMES };
    this.#flags = flags;
    this.#root = root;
  }

  /** Does a tool's work as a job. Whatever becomes of it, the result tells the model. */
  call(work: (call: Call) => Promise<string>, request: AbortSignal): Promise<CallToolResult> {
    return this.jobs.start(async (signal) => {
      // They say what was reviewed and by which model, and a client may never show stderr.
      let notes = "";
      const engine = createEngine({
        ...this.#options,
        onEvent: (event) => {
          this.#options.onEvent?.(event);
          if (event.type === "started") return;
          notes += `\n${event.type === "warning" ? "warning" : "note"}: ${plainText(event.message)}`;
        },
      });
      const openRun = (runId: string): Promise<InspectedRun> => this.#openRun(runId);
      try {
        // The server may have been running since before a fix was killed.
        await engine.undoKilledFixes();
        const text = await work({ engine, signal, settings: this.#flags, openRun });
        return toResult(text + notes);
      } catch (error) {
        const isWaiting = error instanceof AnswersNeeded;
        const text = isWaiting ? describeRequests(error) : describeError(error);
        return toResult(text + notes, !isWaiting);
      }
    }, request);
  }

  /** Worktrees share a state folder, and so can repositories. */
  async #openRun(runId: string): Promise<InspectedRun> {
    const run = await inspectRun(createSetup(this.#options), runId);
    if (run?.root === this.#root) return run;
    throw new InputError(`${runId} is not a run of ${this.#root}. Call review to start one.`);
  }
}

function toResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}
