import { InputError, type SettingNames } from "@revtrace/core";
import { SigningSecret } from "@revtrace/core/internal";
import type { SettingOptions } from "@revtrace/engine";
import { Config } from "@revtrace/engine/internal";
import { CommentOptions } from "@revtrace/forge/internal";
import { z } from "zod";

/** As the config has them, but with no default: an input that is not given leaves the config's. */
const CONFIG_KEYS = [
  "provider",
  "model",
  "baseModel",
  "contextWindow",
  "effort",
  "etrace",
  "failOn",
  "maxCost",
  "maxTokens",
  "maxRetries",
  "concurrency",
  "timeout",
] as const satisfies (keyof Config & keyof SettingOptions)[];

/** Each of those keys, by the name of its input and its flag. */
const CONFIG_INPUTS = new Map(
  CONFIG_KEYS.map((key) => [key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`), key]),
);

/** What the libraries' messages call each setting. Advice that needs any other is left out. */
export const INPUT_NAMES: SettingNames = {
  provider: "`provider`",
  model: "`model`",
  baseUrl: "`base-url`",
  contextWindow: "`context-window`",
  maxCostUsd: "`max-cost`",
  maxTokens: "`max-tokens`",
  maxRetries: "`max-retries`",
  concurrency: "`concurrency`",
  timeoutMs: "`timeout`",
  runChecks: "`run-checks`",
  post: "`post`",
  forgeToken: "`github-token`",
  configToken: "`config-token`",
  databaseUrl: "`database-url`",
  noun: "input",
};

const Switch = z.stringbool({ truthy: ["true"], falsy: ["false"], error: "Give true or false" });

export interface Inputs {
  token: string | undefined;
  configToken: string | undefined;
  post: boolean;
  comments: CommentOptions;
  drafts: boolean;
  rerunWorkflow: string | undefined;
  allowNoModel: boolean;
  forkLabel: string;
  stateFolder: string | undefined;
  stateSecret: string | undefined;
  databaseUrl: string | undefined;
  flags: SettingOptions;
}

/** `readText` gives an input's trimmed text, which is empty when it is unset. */
export function readInputs(readText: (name: string) => string): Inputs {
  function read<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const text = readText(name);
    if (text === "") return undefined;
    // Every input arrives as text, and only its schema knows whether "4" is a number.
    const asText = schema.safeParse(text);
    const isNumber = /^-?(\d+\.?\d*|\.\d+)$/.test(text);
    const wantsText = !asText.error || asText.error.issues[0]?.code === "too_small";
    const { data, error } = isNumber && !wantsText ? schema.safeParse(Number(text)) : asText;
    if (!error) return data;
    throw new InputError(
      `The input ${name} is wrong. ${listProblems(error.issues).join(", or ")}.`,
    );
  }

  const settings = [...CONFIG_INPUTS].flatMap(([name, key]) => {
    const value = read<unknown>(name, Config.shape[key]);
    return value === undefined ? [] : [[key, value]];
  });
  return {
    token: read("github-token", z.string()),
    configToken: read("config-token", z.string()),
    post: read("post", Switch) ?? true,
    comments: {
      maxComments: read("max-comments", CommentOptions.shape.maxComments),
      minSeverity: read("comment-severity", CommentOptions.shape.minSeverity),
    },
    drafts: read("drafts", Switch) ?? false,
    rerunWorkflow: read("rerun-workflow", z.string()),
    allowNoModel: read("allow-no-model", Switch) ?? false,
    forkLabel: read("fork-label", z.string()) ?? "safe to review",
    stateFolder: read("state-folder", z.string()),
    stateSecret: read("state-secret", SigningSecret),
    databaseUrl: read("database-url", z.string()),
    flags: {
      ...Object.fromEntries(settings),
      baseUrl: read("base-url", z.string()),
      runChecks: read("run-checks", Switch) ?? false,
    },
  };
}

/** A union says only that it is invalid; its branches say what they take. */
function listProblems([issue]: z.core.$ZodIssue[]): string[] {
  if (issue?.code === "invalid_union") return issue.errors.flatMap(listProblems);
  return issue ? [issue.message.replace("Invalid input: e", "E")] : [];
}
