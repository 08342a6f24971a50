import type { Phrase } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { MODEL_STAGES } from "@revtrace/stages/internal";
import leven from "leven";
import type { z } from "zod";
import { AGENT_REFUSAL, type Config, configJsonSchema } from "./schema.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface ConfigProblem {
  path: PropertyKey[];
  message: Phrase;
}

const NO_ADDRESS = phrase`A config can't say where your key is sent. Pass ${setting.baseUrl}.`;
const NO_KEY = "A config holds no key. Set the provider's variable in the environment or in .env.";
/** Keyed by `normalizeKey`, so that any spelling is caught. */
const REFUSED_KEYS = new Map([
  ["baseurl", NO_ADDRESS],
  ["apikey", NO_KEY],
  [
    "runchecks",
    phrase`A config can't turn on running the repository's code. Pass ${setting.runChecks}.`,
  ],
]);
const DID_YOU_MEAN = "Did you mean";
const YAML_TYPES = new Map([
  ["array", "a list"],
  ["object", "a mapping of keys to values"],
  ["record", "a mapping of keys to values"],
  ["string", "text"],
  ["number", "a number"],
  ["int", "a whole number"],
]);

export function listProblems(issue: z.core.$ZodIssue): ConfigProblem[] {
  const { path } = issue;
  if (issue.code === "unrecognized_keys") {
    const known = keysAt(path);
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: REFUSED_KEYS.get(normalizeKey(key)) ?? `Unknown key. ${choicesFor(key, known)}`,
    }));
  }
  if (issue.code === "invalid_union") {
    // Of the shapes of the right type, the one that was meant has the fewest faults beyond typos.
    const countFaults = (problems: ConfigProblem[]): number =>
      problems.filter(({ message }) => !String(message).includes(DID_YOU_MEAN)).length;
    const [nearest] = issue.errors
      .filter((issues) =>
        issues.every((each) => each.path.length > 0 || each.code === "unrecognized_keys"),
      )
      .map((issues) =>
        issues.flatMap((each) => listProblems({ ...each, path: [...path, ...each.path] })),
      )
      .sort((a, b) => countFaults(a) - countFaults(b));
    if (nearest) return nearest;
  }
  return [{ path, message: adviceOn(issue) }];
}

/** The schema can't know the names of a team's own lenses. */
export function unknownStages({ stageModels, lenses }: Config): ConfigProblem[] {
  const known = [
    ...MODEL_STAGES,
    ...lenses.map((lens) => (typeof lens === "string" ? lens : lens.name)),
  ];
  return Object.keys(stageModels)
    .filter((stage) => !known.includes(stage))
    .map((stage) => ({
      path: ["stageModels", stage],
      message: `No stage of that name calls a model. ${choicesFor(stage, known)}`,
    }));
}

function adviceOn(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_value" && issue.message !== AGENT_REFUSAL) {
    return choicesFor(String(issue.input), issue.values.map(String));
  }
  if (issue.code === "invalid_type") {
    const wanted = YAML_TYPES.get(issue.expected) ?? issue.expected;
    const quotedNumber =
      typeof issue.input === "string" && Number.parseFloat(issue.input) === Number(issue.input);
    if (quotedNumber && issue.expected === "number") return `Give ${wanted}, without quotes.`;
    return issue.input === undefined ? `It is missing. Give ${wanted}.` : `Give ${wanted}.`;
  }
  if (issue.path.join() === "maxRetries") return "Give a whole number, or unlimited.";
  return `${issue.message}.`;
}

/** The choice that `typed` may be a slip for. */
export function findNearest(typed: string, choices: readonly string[]): string | undefined {
  const distanceTo = (choice: string): number => leven(normalizeKey(typed), normalizeKey(choice));
  const [nearest] = choices.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return nearest !== undefined && distanceTo(nearest) < Math.max(nearest.length, typed.length) / 2
    ? nearest
    : undefined;
}

function choicesFor(typed: string, choices: readonly string[]): string {
  const nearest = findNearest(typed, choices);
  return nearest ? `${DID_YOU_MEAN} ${nearest}?` : `Choose from ${choices.join(", ")}.`;
}

function normalizeKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}

function keysAt(path: readonly PropertyKey[]): string[] {
  const mapping = path.reduce<JsonSchema>((schema, step) => {
    const { properties, items, additionalProperties } = schema;
    const inner = (properties?.[String(step)] ?? items ?? additionalProperties) as JsonSchema;
    return inner.anyOf?.find(({ type }) => type === "object") ?? inner;
  }, configJsonSchema());
  return Object.keys(mapping.properties ?? {});
}
