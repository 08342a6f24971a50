import { readFileSync } from "node:fs";
import { join } from "node:path";
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import type { ForgeEvent } from "@revtrace/testkit";
import { parse } from "yaml";
import { ACTION_FOLDER, demandDeclared } from "./step.ts";

export type Texts = Record<string, string>;
export type Contexts = Record<string, unknown>;

interface Step {
  id?: string;
  if?: string;
  uses?: string;
  run?: string;
  with?: Texts;
  env?: Texts;
}

interface Job extends Omit<Step, "id" | "run"> {
  name?: string;
  secrets?: Texts;
  steps: Step[];
}

interface Workflow {
  on: Record<string, { types?: string[]; branches?: string[] } | null>;
  jobs: Record<string, Job>;
}

interface CalledWorkflow extends Pick<Workflow, "jobs"> {
  on: {
    workflow_call: { inputs: Record<string, { type: string; default?: unknown }>; secrets: object };
  };
}

const SHARED_PATH = ".github/workflows/review.yml";
export const SHARED: CalledWorkflow = parse(
  readFileSync(join(ACTION_FOLDER, "../..", SHARED_PATH), "utf8"),
);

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

export function fill(text: string, contexts: Contexts): string {
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, inner) => evaluate(inner, contexts));
}

export function filled(texts: Texts = {}, contexts: Contexts): Texts {
  return Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [name, fill(text, contexts)]),
  );
}

export const holds = (condition: string, contexts: Contexts): boolean =>
  fill(condition, contexts) === "true";

function isStartedBy({ on }: Workflow, { env, payload }: ForgeEvent): boolean {
  const name = env.GITHUB_EVENT_NAME ?? "";
  const { types, branches } = on[name] ?? {};
  const isListed = (list: string[] | undefined, value: unknown): boolean =>
    list?.includes(String(value)) ?? true;
  return name in on && isListed(types, payload.action) && isListed(branches, env.GITHUB_REF_NAME);
}

/** The jobs that an event starts: the file's own, or the shared workflow's with what it is passed. */
export function planJobs(
  yaml: string,
  { event, token, secrets }: { event: ForgeEvent; token: string; secrets: Texts },
): { jobs: Workflow["jobs"]; contexts: Contexts; checkPrefix: string } {
  const workflow: Workflow = parse(yaml);
  const { env, payload } = event;
  const github = {
    token,
    event: payload,
    event_name: env.GITHUB_EVENT_NAME,
    repository: env.GITHUB_REPOSITORY,
    run_id: env.GITHUB_RUN_ID,
    run_attempt: env.GITHUB_RUN_ATTEMPT,
  };
  const contexts = { github, secrets, vars: {}, job: {} };
  const [id, caller] =
    Object.entries(workflow.jobs).find(([, { uses }]) => uses?.includes(`/${SHARED_PATH}@`)) ?? [];
  if (!isStartedBy(workflow, event) || (caller?.if && !holds(caller.if, contexts))) {
    throw new Error(`This ${env.GITHUB_EVENT_NAME} event does not start the workflow.`);
  }
  if (!caller) return { jobs: workflow.jobs, contexts, checkPrefix: "" };

  const declared = SHARED.on.workflow_call;
  const given = {
    inputs: filled(caller.with, contexts),
    secrets: filled(caller.secrets, contexts),
  };
  demandDeclared(given.inputs, declared.inputs);
  demandDeclared(given.secrets, declared.secrets);
  const defaults = Object.entries(declared.inputs).map(([name, input]) => [
    name,
    input.default ?? (input.type === "boolean" ? false : ""),
  ]);
  const inputs = { ...Object.fromEntries(defaults), ...given.inputs };
  return {
    jobs: SHARED.jobs,
    contexts: { ...contexts, ...given, inputs },
    checkPrefix: `${id} / `,
  };
}
