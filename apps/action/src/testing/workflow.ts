import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { ForgeEvent } from "@revtrace/testkit";
import { runStepHere } from "./in-process.ts";
import { createRunner, type Runner, type StepResult } from "./step.ts";

import { type Contexts, fill, filled, holds, planJobs, type Texts } from "./workflow-file.ts";

export interface CacheEntry {
  /** The ref of the run that saved it. */
  scope: string;
  key: string;
  folder: string;
}

export interface RunOptions {
  event: ForgeEvent;
  token: string;
  secrets: Texts;
  env: Texts;
}

const DEFAULT_REF = "refs/heads/main";

/** One repository's Actions: each job gets a new runner, and the cache is scoped as GitHub's is. */
export class Actions {
  /** Oldest first. */
  readonly cache: CacheEntry[] = [];
  /** The last run's, as the folders that hold their files. */
  artifacts = new Map<string, string>();
  /** The name of the check that the last run's review wrote. */
  check = "";
  readonly #artifactsByRun = new Map<string, Map<string, string>>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Runs the jobs in order, less the checkout and the build, and returns Revtrace's step. */
  async run(yaml: string, options: RunOptions): Promise<StepResult> {
    const { event, token, env } = options;
    const { GITHUB_RUN_ID: runId = "" } = event.env;
    const { jobs, contexts: shared, checkPrefix } = planJobs(yaml, options);
    this.artifacts = new Map();
    this.#artifactsByRun.set(runId, this.artifacts);
    let result: StepResult | undefined;
    for (const [id, job] of Object.entries(jobs)) {
      const runner = createRunner(this.#folder);
      const steps: Contexts = {};
      const contexts = { ...shared, runner, steps, env: filled(job.env, shared) };
      for (const step of job.steps) {
        if (!(step.if ? holds(step.if, contexts) : !result?.exitCode)) continue;
        const given = filled(step.with, contexts);
        const variables = { ...env, ...filled(step.env, contexts) };
        if (step.uses?.endsWith("/apps/action")) {
          const inputs = { "github-token": token, ...given };
          result = await runStepHere({ event, inputs, runner, env: variables });
          steps[step.id ?? ""] = { outputs: result.outputs };
          this.check = checkPrefix + fill(job.name ?? id, shared);
        } else if (step.run && step.id) {
          steps[step.id] = {
            outputs: this.#runScript(step.run, { ...event.env, ...variables }, runner),
          };
        } else {
          this.#runOther(step.uses?.split("@")[0], given, event, runner);
        }
      }
    }
    if (!result) throw new Error("The workflow did not run Revtrace.");
    return result;
  }

  /** Gives its outputs. Its `gh` knows only the newest run that has an artifact of some name. */
  #runScript(script: string, env: Texts, runner: Runner): Texts {
    const cases = [...this.#artifactsByRun]
      .reverse()
      .flatMap(([run, made]) =>
        [...made.keys()].map((name) => `*/artifacts?name=${name}) echo ${run};;`),
      );
    const gh = `gh() { case $2 in ${cases.join(" ")} esac; }`;
    const output = join(runner.temp, "output");
    execFileSync("bash", ["--norc", "-e", "-c", `${gh}\n${script}`], {
      env: { PATH: process.env.PATH, GITHUB_OUTPUT: output, ...env },
    });
    const lines = readFileSync(output, "utf8").matchAll(/^(\w+)=(.*)$/gm);
    return Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  }

  #runOther(action: string | undefined, given: Texts, event: ForgeEvent, runner: Runner): void {
    const { path = "", key = "", name = "", pattern = "" } = given;
    const { GITHUB_REF: scope = "", GITHUB_EVENT_NAME: eventName } = event.env;
    if (action === "actions/cache/restore") {
      const entry = this.#lookUp(scope, [key, ...(given["restore-keys"]?.split("\n") ?? [])]);
      if (entry) cpSync(entry.folder, path, { recursive: true });
    } else if (action === "actions/cache/save") {
      const mayWrite = ["pull_request", "push", "merge_group"].includes(eventName ?? "");
      const isTaken = this.cache.some((entry) => entry.scope === scope && entry.key === key);
      if (mayWrite && !isTaken) this.save(scope, key, path);
    } else if (action === "actions/upload-artifact") {
      const folder = mkdtempSync(join(this.#folder, "artifact-"));
      const files = path
        .split("\n")
        .filter((file) => file.startsWith(runner.temp) && existsSync(file));
      for (const file of files) cpSync(file, join(folder, basename(file)), { recursive: true });
      if (files.length > 0) this.artifacts.set(name, folder);
    } else if (action === "actions/download-artifact") {
      const from = this.#artifactsByRun.get(given["run-id"] ?? "") ?? this.artifacts;
      const folder = from.get(name || pattern);
      if (folder) cpSync(folder, path, { recursive: true });
    } else if (action !== undefined && action !== "actions/checkout") {
      throw new Error(`${action} is not simulated.`);
    }
  }

  /** Any job can do this for its own ref, whichever workflow it is in. */
  save(scope: string, key: string, path: string): void {
    const folder = join(this.#folder, `cache-${this.cache.length}`);
    mkdirSync(folder);
    cpSync(path, folder, { recursive: true });
    this.cache.push({ scope, key, folder });
  }

  /** The run's own ref comes before the default branch, and within each the newest match. */
  #lookUp(scope: string, prefixes: string[]): CacheEntry | undefined {
    const candidates = [scope, DEFAULT_REF].flatMap((visible) =>
      prefixes
        .filter(Boolean)
        .map((prefix) =>
          this.cache.findLast((entry) => entry.scope === visible && entry.key.startsWith(prefix)),
        ),
    );
    return candidates.find(Boolean);
  }
}
