import { calcPrice, findProvider, type PriceOptions } from "@pydantic/genai-prices";
import type { TokenUsage } from "@revtrace/core";
import type { Price } from "../../provider.ts";

export interface Listing {
  contextWindow: number | null;
  price(usage: TokenUsage): number | null;
}

/** A model's entry in the bundled price list. With no seller named, it is that of the model's maker. */
export function findListing(seller: PriceOptions, id: string): Listing | undefined {
  const model = calcPrice({}, id, seller)?.model;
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
      return calcPrice(usage, id, seller)?.total_price ?? null;
    },
  };
}

/** A new model may cost more than the one before it. */
const MARGIN = 1.5;
/** Short enough for the lowest tier of every price. */
const SAMPLE_TOKENS = 1000;
const SAYS_NOTHING_OF_PRICE = /^(latest|preview|exp|v|global|regional|us|eu|au|jp|apac|gov)$/;

interface Named {
  /** The words of its name, such as `claude sonnet`. */
  family: string[];
  /** The first number in its name. */
  generation: number;
}

function readName(id: string): Named {
  const words = id.toLowerCase().match(/[a-z]+/g) ?? [];
  return {
    family: words.filter((word) => !SAYS_NOTHING_OF_PRICE.test(word)),
    generation: Number(/(?<!\d)\d{1,2}(?![\db])/.exec(id)?.[0] ?? 0),
  };
}

/** Older generations are left out, since some cost so much that no call would fit in a budget. */
function priceDearest(
  seller: PriceOptions,
  id: string,
  isKin: (family: string[], own: string[]) => boolean,
  margin: number,
): Price | undefined {
  const provider = findProvider({ ...seller, modelId: id });
  const others = provider?.fallback_model_providers ?? [];
  const own = readName(id).family;
  const usage = { input_tokens: SAMPLE_TOKENS, output_tokens: SAMPLE_TOKENS };
  const [dearest] = [provider, ...others.map((providerId) => findProvider({ providerId }))]
    .flatMap((each) => each?.models ?? [])
    .flatMap((model) => {
      const { family, generation } = readName(model.id);
      const cost = own.length > 0 && isKin(family, own) && calcPrice(usage, model.id, seller);
      return cost && cost.output_price > 0 ? [{ generation, ...cost }] : [];
    })
    .sort((a, b) => b.generation - a.generation || b.total_price - a.total_price);
  const perMillion = (cost: number): number =>
    Number(((cost * margin * 1e6) / SAMPLE_TOKENS).toPrecision(3));
  return (
    dearest && { input: perMillion(dearest.input_price), output: perMillion(dearest.output_price) }
  );
}

/** Above the price of the newest listed model whose name has the same words, such as `claude sonnet`. */
export function estimateByFamily(seller: PriceOptions, id: string): Price | undefined {
  return priceDearest(seller, id, (family, own) => family.join() === own.join(), MARGIN);
}

/** The price of the dearest new model whose name starts with the same word. */
export function estimateByBrand(seller: PriceOptions, id: string): Price | undefined {
  return priceDearest(seller, id, (family, own) => family[0] === own[0], 1);
}
