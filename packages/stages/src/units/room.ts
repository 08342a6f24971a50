import { InputError, type ModelDriver } from "@revtrace/core";
import { estimateTokenCount } from "tokenx";
import { LENS_INSTRUCTIONS } from "../prompts/instructions.ts";

/** How the tokens of one prompt are shared out. */
export interface Room {
  /** The size that units are packed to. */
  unitTokens: number;
  /** The most diff that a prompt can hold, which only a single long line is allowed. */
  maxDiffTokens: number;
  /** For the description and the analyzers' results; as much again is kept for a second turn. */
  asideTokens: number;
}

const ASSUMED_WINDOW = 32_768;
/** Models miss more as prompts grow, however large their window. */
const LARGEST_UNIT = 16_000;
const SMALLEST_UNIT = 300;
const LARGEST_ASIDE = 3000;
/** Our count is an estimate, and small models' tokenizers spend more on code. */
const USABLE_SHARE = 0.75;

export function roomOf(driver: Pick<ModelDriver, "contextWindow" | "maxOutputTokens">): Room {
  const window = driver.contextWindow ?? ASSUMED_WINDOW;
  const prompt = (window - Math.min(driver.maxOutputTokens, window / 2)) * USABLE_SHARE;
  const free = prompt - estimateTokenCount(LENS_INSTRUCTIONS.combined);
  const asideTokens = Math.floor(Math.min(free / 6, LARGEST_ASIDE));
  const maxDiffTokens = Math.floor(free - 2 * asideTokens);
  if (maxDiffTokens < SMALLEST_UNIT) {
    throw new InputError(
      `A context window of ${window} tokens is too small for the instructions, a diff and a reply. Serve the model with 4096 or more, and pass that as --context-window.`,
    );
  }
  return { unitTokens: Math.min(maxDiffTokens, LARGEST_UNIT), maxDiffTokens, asideTokens };
}
