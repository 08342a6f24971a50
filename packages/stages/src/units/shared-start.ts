import { lookupsMessage } from "../lenses/messages.ts";
import type { SharedQuestion } from "../runtime/ask.ts";
import type { TokenLimits } from "../runtime/token-limits.ts";
import { countTokens } from "../shared/tokens.ts";
import type { UnitState } from "./unit-state.ts";

/** The rest of the tools' room is for a call's own lookups. */
const SHARE_FOR_PAST_LOOKUPS = 0.75;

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
  const messages = replies.flatMap(({ lookups }) => {
    const kept = lookups.filter(({ output }) => {
      const total = lookupTokens + countTokens(output);
      if (shown.has(output) || total > toolTokens * SHARE_FOR_PAST_LOOKUPS) return false;
      shown.add(output);
      lookupTokens = total;
      return true;
    });
    return kept.length > 0 ? lookupsMessage(kept) : [];
  });
  return { parts: [briefing, ...messages].map((part) => `${part}\n\n`), willRecur, lookupTokens };
}
