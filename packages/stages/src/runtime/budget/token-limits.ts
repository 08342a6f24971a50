import type { FileDiff } from "@revtrace/core";
import { InputError, type ModelDriver } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { SHARED_INSTRUCTIONS } from "../../lenses/instructions.ts";
import { FURTHER_LOOK_TASK } from "../../lenses/lenses.ts";
import { countTokens } from "../../shared/tokens.ts";
import type { OutputRoom } from "./metered-call.ts";

/** How the tokens of one prompt are shared out. */
export interface TokenLimits {
  /** The size that units are packed to. */
  unitTokens: number;
  /** The most diff that a prompt can hold, which only a single long line is allowed. */
  maxDiffTokens: number;
  /** For the description and the analyzers' results; as much again is kept for a second turn. */
  asideTokens: number;
  /** For the team's rules. */
  ruleTokens: number;
  /** For all that tools return in one conversation, with the lookups that it is shown. */
  toolTokens: number;
  /** For the rules, the briefing and the task of one call together. */
  questionTokens: number;
}

const ASSUMED_WINDOW = 32_768;
/** Models miss more as prompts grow, however large their window. */
const LARGEST_UNIT = 16_000;
const SMALLEST_UNIT = 300;
const LARGEST_ASIDE = 3000;
const LARGEST_TOOL_OUTPUT = 16_000;
/** Our count is an estimate, and small models' tokenizers spend more on code. */
const USABLE_SHARE = 0.75;
/** A second try with hardly more room would be cut off too. */
const LEAST_GAIN = 1.2;

export function computeTokenLimits(
  driver: Pick<ModelDriver, "contextWindow" | "maxOutputTokens">,
  withTools: boolean,
): TokenLimits {
  const window = driver.contextWindow ?? ASSUMED_WINDOW;
  const prompt = (window - Math.min(driver.maxOutputTokens, window / 2)) * USABLE_SHARE;
  const free = prompt - countTokens(SHARED_INSTRUCTIONS + FURTHER_LOOK_TASK);
  const asideTokens = Math.floor(Math.min(free / 8, LARGEST_ASIDE));
  const toolTokens = withTools ? Math.floor(Math.min(free / 4, LARGEST_TOOL_OUTPUT)) : 0;
  const maxDiffTokens = Math.floor(free - 3 * asideTokens - toolTokens);
  if (maxDiffTokens < SMALLEST_UNIT) {
    throw new InputError(
      `A context window of ${window} tokens is too small for the instructions, a diff and a reply.`,
      {
        remedy: phrase`Serve the model with 4096 or more, and pass that as ${setting.contextWindow}.`,
      },
    );
  }
  const unitTokens = Math.min(maxDiffTokens, LARGEST_UNIT);
  const questionTokens = Math.floor(prompt - countTokens(SHARED_INSTRUCTIONS) - toolTokens);
  const ruleTokens = asideTokens;
  return { unitTokens, maxDiffTokens, asideTokens, ruleTokens, toolTokens, questionTokens };
}

/** The output limit for a second try at a reply that was cut off, if the model has more room. */
export function findMoreRoom(driver: ModelDriver, promptTokens: number): OutputRoom | undefined {
  const { maxOutputTokens, outputCeiling = maxOutputTokens, contextWindow } = driver;
  const free = (contextWindow ?? Infinity) - promptTokens / USABLE_SHARE;
  const most = Math.floor(Math.min(2 * maxOutputTokens, outputCeiling, free));
  const least = Math.ceil(maxOutputTokens * LEAST_GAIN);
  return driver.callSettings && most >= least ? { most, least } : undefined;
}

/** A file's context may take this much, plus as much as its own diff, up to the limit. */
const LEAST_CONTEXT_TOKENS = 1200;
const MOST_CONTEXT_TOKENS = 4000;
const CHARS_PER_TOKEN = 4;

export function computeContextBudget({ hunks }: FileDiff, { unitTokens }: TokenLimits): number {
  const chars = hunks.reduce(
    (sum, { lines }) => lines.reduce((n, { text }) => n + text.length + 2, sum),
    0,
  );
  return Math.floor(
    Math.min(LEAST_CONTEXT_TOKENS + chars / CHARS_PER_TOKEN, MOST_CONTEXT_TOKENS, unitTokens / 4),
  );
}
