import { InputError } from "@revtrace/core";
import { z } from "zod";
import { parseBaseUrl } from "./base-url.ts";
import { type Environment, present, readKey } from "./keys.ts";
import { Provider, SERVICE_NAMES, SERVICES, type ServiceName } from "./providers.ts";

/** Holds no key, so it can be stored with a run. */
export const ModelChoice = z.object({
  provider: Provider.exclude(["none"]),
  id: z.string().min(1),
  /** Null for the provider's own address. */
  baseUrl: z.string().nullable(),
  /** Null to use what is known about the model. */
  contextWindow: z.int().positive().nullable(),
});
export type ModelChoice = z.infer<typeof ModelChoice>;

/** What the user asked for. Each field beats the provider's own variable for it. */
export interface ModelPreferences {
  provider?: string | null | undefined;
  model?: string | null | undefined;
  baseUrl?: string | null | undefined;
  contextWindow?: number | null | undefined;
}

function chooseProvider(name: string | undefined, env: Environment): Provider {
  if (name) {
    const { data } = Provider.safeParse(name.toLowerCase());
    if (data) return data;
    throw new InputError(
      `Unknown provider ${JSON.stringify(name)}. Choose one of ${Provider.options.join(", ")}.`,
    );
  }
  const found = SERVICE_NAMES.flatMap((provider) => {
    const key = readKey(provider, env);
    return key ? [{ provider, variable: key.variable }] : [];
  });
  if (found.length > 1) {
    throw new InputError(
      `Several keys are set: ${found.map(({ variable }) => variable).join(", ")}. ` +
        `Choose with --provider ${found.map(({ provider }) => provider).join("|")}, or set REVTRACE_PROVIDER.`,
    );
  }
  return found[0]?.provider ?? "none";
}

function chooseBaseUrl(
  provider: ServiceName,
  requested: string | undefined,
  env: Environment,
): string | null {
  const { urlVariable, defaultUrl } = SERVICES[provider];
  if (requested) return parseBaseUrl(provider, requested, "--base-url");
  const inherited = present(env[urlVariable]);
  if (inherited) return parseBaseUrl(provider, inherited, urlVariable);
  if (defaultUrl) return null;
  throw new InputError(
    `Provider ${provider} needs the server's address. Pass --base-url, such as http://127.0.0.1:8080/v1, or set ${urlVariable}.`,
  );
}

/**
 * Undefined means a review without a model: provider `none`, or no key and no provider.
 * A model or a base URL never picks a provider, so a job that lost its secret still runs the analyzers.
 */
export function chooseModel(request: ModelPreferences, env: Environment): ModelChoice | undefined {
  const provider = chooseProvider(present(request.provider), env);
  if (provider === "none") return undefined;

  const contextWindow = request.contextWindow ?? null;
  if (!ModelChoice.shape.contextWindow.safeParse(contextWindow).success) {
    throw new InputError("--context-window must be a positive whole number of tokens.");
  }
  if (provider === "mock") return { provider, id: "stand-in", baseUrl: null, contextWindow };

  const { modelVariable, defaultModel } = SERVICES[provider];
  return {
    provider,
    id: present(request.model) ?? present(modelVariable && env[modelVariable]) ?? defaultModel,
    baseUrl: chooseBaseUrl(provider, present(request.baseUrl), env),
    contextWindow,
  };
}
