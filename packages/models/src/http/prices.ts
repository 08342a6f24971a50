import { calcPrice } from "@pydantic/genai-prices";
import type { TokenUsage } from "@revtrace/core";

export interface Listing {
  contextWindow: number | null;
  price(usage: TokenUsage): number | null;
}

/** A hosted model's entry in the bundled price list. */
export function findListing(providerId: string, id: string): Listing | undefined {
  const model = calcPrice({}, id, { providerId })?.model;
  if (!model) return undefined;
  return {
    contextWindow: model.context_window ?? null,
    price({ inputTokens, outputTokens, cachedTokens, cacheWriteTokens }) {
      const [cache_read_tokens, cache_write_tokens] = [cachedTokens ?? 0, cacheWriteTokens ?? 0];
      // A gateway may count cached tokens beside the input, and `calcPrice` throws on that.
      const input_tokens = Math.max(inputTokens, cache_read_tokens + cache_write_tokens);
      const usage = {
        input_tokens,
        output_tokens: outputTokens,
        cache_read_tokens,
        cache_write_tokens,
      };
      return calcPrice(usage, id, { providerId })?.total_price ?? null;
    },
  };
}
