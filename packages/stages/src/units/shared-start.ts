import type { PastLookup } from "../context/past-lookup.ts";
import { lookupsMessage } from "../lenses/messages.ts";
import type { SharedQuestion } from "../runtime/ask.ts";
import type { TokenLimits } from "../runtime/budget/token-limits.ts";
import { countTokens } from "../shared/tokens.ts";
import type { UnitState } from "./unit-state.ts";

/** The rest of the tools' room is for a call's own lookups. */
const SHARE_FOR_PAST_LOOKUPS = 0.75;
/** Every later call pays for them, and much of a long search led to no claim. */
const MOST_TOKENS_FROM_ONE_LENS = 3500;

/**
 * What every call about a unit starts with: its briefing, and then what each lens looked up,
 * without the reasoning. It only ever grows at its end, so a provider's cache keeps serving it.
 */
export function toSharedStart(
  { briefing, replies }: Pick<UnitState, "briefing" | "replies">,
  { toolTokens }: TokenLimits,
  willRecur: boolean,
): SharedQuestion {
  const shown = new Set<string>();
  let lookupTokens = 0;
  const messages = replies.flatMap((reply) => {
    const limit = Math.min(
      lookupTokens + MOST_TOKENS_FROM_ONE_LENS,
      toolTokens * SHARE_FOR_PAST_LOOKUPS,
    );
    const kept = rankLookups(reply).filter(({ output }) => {
      const total = lookupTokens + countTokens(output);
      if (shown.has(output) || total > limit) return false;
      shown.add(output);
      lookupTokens = total;
      return true;
    });
    return kept.length > 0 ? lookupsMessage(kept) : [];
  });
  return { parts: [briefing, ...messages].map((part) => `${part}\n\n`), willRecur, lookupTokens };
}

/** Tells a name in code from a word of English. */
const COMPOUND = /[a-z][A-Z_]/;

/** First those that hold the most of the names that the lens's claims speak of, for their length. */
function rankLookups({ lookups, findings }: UnitState["replies"][number]): PastLookup[] {
  const words = new Set(findings.flatMap(({ explanation }) => explanation.match(/\w+/g) ?? []));
  const names = [...words].filter((word) => COMPOUND.test(word));
  const rate = ({ output }: PastLookup): number =>
    (names.filter((name) => output.includes(name)).length + 0.1) / output.length;
  return lookups.toSorted((a, b) => rate(b) - rate(a));
}
