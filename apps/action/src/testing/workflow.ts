import { cpSync, existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { basename, join } from "node:path";
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import type { ForgeEvent } from "@revtrace/testkit";
import { parse } from "yaml";
import { runStepHere } from "./in-process.ts";
import { createRunner, type Runner, type StepResult } from "./step.ts";

type Texts = Record<string, string>;
type Contexts = Record<string, unknown>;

interface Step {
  id?: string;
  if?: string;
  uses?: string;
  with?: Texts;
  env?: Texts;
}

interface Workflow {
  on: Record<string, { types?: string[]; branches?: string[] } | null>;
  jobs: Record<string, { steps: Step[] }>;
}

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
const CANCELLED = {
  name: "cancelled",
  minArgs: 0,
  maxArgs: 0,
  call: () => new data.BooleanData(false),
};

function evaluate(expression: string, contexts: Contexts): string {
  const { tokens } = new Lexer(expression).lex();
  const tree = new Parser(tokens, Object.keys(contexts), [CANCELLED]).parse();
  const values = JSON.parse(JSON.stringify(contexts), data.reviver);
  return new Evaluator(tree, values, new Map([["cancelled", CANCELLED]])).evaluate().coerceString();
}

function filled(texts: Texts = {}, contexts: Contexts): Texts {
  const fill = (text: string): string =>
    String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts));
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fill(text)]));
}

/** One repository's Actions: each job gets a new runner, and the cache is scoped as GitHub's is. */
export class Actions {
  /** Oldest first. */
  readonly cache: CacheEntry[] = [];
  /** The last run's, as the folders that hold their files. */
  artifacts = new Map<string, string>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Runs the jobs in order, less the checkout and the build, and returns Revtrace's step. */
  async run(yaml: string, options: RunOptions): Promise<StepResult> {
    const { on, jobs }: Workflow = parse(yaml);
    const { event, token, secrets, env } = options;
    const name = event.env.GITHUB_EVENT_NAME ?? "";
    const { types, branches } = on[name] ?? {};
    const isListed = (list: string[] | undefined, value: unknown): boolean =>
      list?.includes(String(value)) ?? true;
    if (
      !(
        name in on &&
        isListed(types, event.payload.action) &&
        isListed(branches, event.env.GITHUB_REF_NAME)
      )
    ) {
      throw new Error(`This ${name} event does not start the workflow.`);
    }
    this.artifacts = new Map();
    let result: StepResult | undefined;
    for (const job of Object.values(jobs)) {
      const runner = createRunner(this.#folder);
      const steps: Contexts = {};
      const github = { run_id: event.env.GITHUB_RUN_ID, run_attempt: event.env.GITHUB_RUN_ATTEMPT };
      const contexts = { github, runner, secrets, steps };
      for (const step of job.steps) {
        const unconditional = String(!result?.exitCode);
        if (filled({ if: step.if ?? unconditional }, contexts).if !== "true") continue;
        const given = filled(step.with, contexts);
        if (!step.uses?.endsWith("/apps/action")) {
          this.#runOther(step.uses?.split("@")[0], given, event, runner);
          continue;
        }
        const inputs = { "github-token": token, ...given };
        result = await runStepHere({
          event,
          inputs,
          runner,
          env: { ...env, ...filled(step.env, contexts) },
        });
        steps[step.id ?? ""] = { outputs: result.outputs };
      }
    }
    if (!result) throw new Error("The workflow did not run Revtrace.");
    return result;
  }

  #runOther(action: string | undefined, given: Texts, event: ForgeEvent, runner: Runner): void {
    const { path = "", key = "", name = "", pattern = "" } = given;
    const { GITHUB_REF: scope = "", GITHUB_EVENT_NAME: eventName } = event.env;
    if (action === "actions/cache/restore") {
      const entry = this.#lookUp(scope, [key, ...(given["restore-keys"]?.split("\n") ?? [])]);
      if (entry) cpSync(entry.folder, path, { recursive: true });
    } else if (action === "actions/cache/save") {
      const mayWrite = eventName === "pull_request" || eventName === "push";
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
      const folder = this.artifacts.get(pattern);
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
