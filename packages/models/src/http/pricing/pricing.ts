import type { PriceOptions } from "@pydantic/genai-prices";
import type { ModelDriver, TokenUsage } from "@revtrace/core";
import type { ModelSettings, Price } from "../../provider.ts";
import { isLocalServer } from "../access/local-server.ts";
import type { Target } from "../service.ts";
import type { Listing } from "./prices.ts";

interface Pricing extends Pick<ModelDriver, "price" | "priceCaveat"> {
  listing: Listing | undefined;
}

/** The most that a provider is known to add for storing a prompt for a few minutes. */
const CACHE_WRITE_FACTOR = 1.25;

function charge(price: Price, usage: TokenUsage): number {
  const { input, output, cacheRead = input, cacheWrite = input * CACHE_WRITE_FACTOR } = price;
  const [read, written] = [usage.cachedTokens ?? 0, usage.cacheWriteTokens ?? 0];
  const fresh = Math.max(0, usage.inputTokens - read - written);
  const dollars = fresh * input + read * cacheRead + written * cacheWrite;
  return (dollars + usage.outputTokens * output) / 1e6;
}

/**
 * At a provider's own address a listed id is the model itself. There, a repository's config can't
 * lower its price, which would let it spend past the user's own limit.
 */
export async function findPricing(target: Target, choice: ModelSettings): Promise<Pricing> {
  const stated = await findStatedPricing(target, choice);
  if (!target.isOwnAddress || !(choice.price || choice.baseModel)) return stated;
  const asListed = { ...choice, price: undefined, baseModel: undefined };
  const { listing } = await findStatedPricing({ ...target, model: target.id }, asListed);
  if (!listing) return stated;
  return {
    ...stated,
    price: (usage) => Math.max(stated.price(usage) ?? 0, listing.price(usage) ?? 0),
  };
}

/** The config's price wins, then the list's, then an estimate where calls are sure to cost money. */
async function findStatedPricing(target: Target, choice: ModelSettings): Promise<Pricing> {
  const { service, id, model, baseUrl } = target;
  // A public gateway, such as OpenRouter, is known by its address.
  const isRemote = baseUrl.startsWith("https:");
  const mayBeListed = !service.free && (service.hosted || isRemote || choice.baseModel);
  const prices = mayBeListed ? await import("./prices.ts") : undefined;
  const atGateway = choice.baseModel ? {} : { providerApiUrl: baseUrl };
  const seller = service.hosted ? { providerId: service.priceList ?? service.name } : atGateway;
  // An ARN, or a gateway's name for a model, may end in the model's own.
  const names = [model, model.slice(model.lastIndexOf("/") + 1)];
  const find = <T>(lookUp?: (seller: PriceOptions, id: string) => T): T | undefined =>
    names.map((name) => lookUp?.(seller, name)).find(Boolean);
  const listing = find(prices?.findListing);

  const { price: own } = choice;
  if (own) return { listing, price: (usage) => charge(own, usage) };
  if (service.free) return { listing, price: () => 0 };
  if (listing) return { listing, price: listing.price };

  // A hosted provider's URL variable is also how many people reach a local server.
  if (isLocalServer(target, false)) return { listing, price: () => null };
  const isPaid = target.isOwnAddress || service.cloud !== undefined;
  const estimate =
    find(prices?.estimateByFamily) ??
    find(prices?.estimateByBrand) ??
    (isPaid ? prices?.estimateByBrand(seller, service.defaultModel) : undefined);
  if (!estimate) return { listing, price: () => null };
  return {
    listing,
    price: (usage) => charge(estimate, usage),
    priceCaveat: `The price list lacks ${model}, so the cost of ${id === model ? "its calls" : id} is a cautious estimate: $${estimate.input} for a million input tokens and $${estimate.output} for output. To correct it, set price in the config, or baseModel if this is another name for a known model.`,
  };
}
