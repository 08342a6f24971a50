import { InputError } from "@revtrace/core";
import { ifAvailable, phrase, setting } from "@revtrace/core/internal";
import { z } from "zod";
import { type Connection, type Environment, type ModelPreferences, nonBlank } from "./provider.ts";
import { findProvider, PROVIDER_NAMES, PROVIDERS } from "./providers/index.ts";

export const ProviderName = z.enum(PROVIDER_NAMES);
export type ProviderName = z.infer<typeof ProviderName>;

const Dollars = z.number().nonnegative();

export const Price = z.strictObject({
  input: Dollars,
  output: Dollars,
  cacheRead: Dollars.optional().describe("For input read from a prompt cache; by default, input"),
  cacheWrite: Dollars.optional().describe("For input stored there; by default, a quarter more"),
});
export type Price = z.infer<typeof Price>;

/** Holds no key, so it can be stored with a run. */
export const ModelChoice = z.object({
  provider: ProviderName.exclude(["none"]),
  id: z.string().min(1),
  /** Null for the provider's own address. The values in its query are hidden. */
  baseUrl: z.string().nullable(),
  /** Null to use what is known about the model. */
  contextWindow: z.int().positive().nullable(),
  /** The model behind `id`, where that is a deployment's name or an alias. */
  baseModel: z.string().min(1).optional(),
  /** US dollars for a million tokens, in place of the bundled price list's. */
  price: Price.optional(),
});
export type ModelChoice = z.infer<typeof ModelChoice>;

function chooseProviderName(name: string | undefined, env: Environment): ProviderName {
  if (name) {
    const { data } = ProviderName.safeParse(name.toLowerCase());
    if (data) return data;
    throw new InputError(
      `Unknown provider ${JSON.stringify(name)}. Choose one of ${PROVIDER_NAMES.join(", ")}.`,
    );
  }
  const found = PROVIDERS.filter((provider) => provider.hasCredentials(env));
  if (found.length > 1) {
    const variables = found.map(
      ({ name, secretVariables }) => secretVariables.find((each) => nonBlank(env[each])) ?? name,
    );
    const orVariable = ifAvailable(phrase`, or set ${setting.providerVariable}`);
    throw new InputError(`Several keys are set: ${variables.join(", ")}.`, {
      remedy: phrase`Choose with ${setting.provider} ${found.map(({ name }) => name).join("|")}${orVariable}.`,
    });
  }
  return found[0]?.name ?? "none";
}

/**
 * Undefined means a review without a model: provider `none`, or no key and no provider.
 * A model or a base URL never picks a provider, so a job that lost its secret still runs the analyzers.
 */
export function chooseModel(request: ModelPreferences, env: Environment): ModelChoice | undefined {
  const name = chooseProviderName(nonBlank(request.provider), env);
  const provider = findProvider(name);
  if (!provider) return undefined;

  const contextWindow = request.contextWindow ?? null;
  if (!ModelChoice.shape.contextWindow.safeParse(contextWindow).success) {
    throw new InputError(
      phrase`${setting.contextWindow} must be a positive whole number of tokens.`,
    );
  }
  const baseModel = nonBlank(request.baseModel);
  const price = request.price && Price.safeParse(request.price);
  if (price?.error) {
    throw new InputError("A price needs input and output, in US dollars for a million tokens.");
  }
  return {
    provider: provider.name,
    ...provider.choose(request, env),
    contextWindow,
    ...(baseModel && { baseModel }),
    ...(price && { price: price.data }),
  };
}

/**
 * Names the variable that holds the choice's key; undefined when it goes without one.
 * Throws an `InputError` when a required key is missing, or a key is malformed.
 */
export function findKey(
  { provider }: { provider: ProviderName },
  env: Environment,
): { variable: string } | undefined {
  const variable = findProvider(provider)?.checkCredentials(env);
  return variable ? { variable } : undefined;
}

/** Loads the chosen provider alone. Makes no request, and needs no key until the first one. */
export async function connectModel(choice: ModelChoice, env: Environment): Promise<Connection> {
  const provider = findProvider(choice.provider);
  if (!provider) throw new InputError(`Unknown provider ${JSON.stringify(choice.provider)}.`);
  return provider.connect(choice, env);
}
