import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { InputError, type ModelDriver } from "@revtrace/core";
import type { ModelChoice } from "./choose.ts";
import type { Client } from "./clients/client.ts";
import { CODE_DIGEST } from "./code-digest.ts";
import { type Environment, readKey } from "./keys.ts";
import { SERVICES, type ServiceName } from "./providers.ts";
import { portableSchema } from "./reply-schema.ts";
import { send } from "./send.ts";

export interface Connection {
  model: BaseChatModel;
  driver: ModelDriver;
}

const OPENAI = { peer: "@langchain/openai", load: () => import("./clients/openai.ts") };

/** Each needs an optional peer, so that users install only the providers that they call. */
const CLIENTS: Record<ServiceName, { peer: string; load(): Promise<{ client: Client }> }> = {
  openai: OPENAI,
  anthropic: { peer: "@langchain/anthropic", load: () => import("./clients/anthropic.ts") },
  google: { peer: "@langchain/google-genai", load: () => import("./clients/google.ts") },
  groq: OPENAI,
  mistral: OPENAI,
  ollama: { peer: "@langchain/ollama", load: () => import("./clients/ollama.ts") },
  "openai-compatible": OPENAI,
};

function loadClient(provider: ServiceName): Promise<{ client: Client }> {
  const { peer, load } = CLIENTS[provider];
  return load().catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND" || !error.message.includes(peer)) throw error;
    throw new InputError(`Provider ${provider} needs its client. Run: npm install ${peer}`);
  });
}

/** The reply's part of the window, which leaves the rest to the prompt. */
const REPLY_SHARE = 1 / 4;
/** Sizes the reply on a server that says nothing of its window; some reject a larger request. */
const ASSUMED_WINDOW = 32_768;
/** A smaller window has no room for results, and its model needs the schema that tools displace. */
const SMALLEST_WINDOW_FOR_TOOLS = 32_000;

async function connectStandIn({ id, contextWindow }: ModelChoice): Promise<Connection> {
  const { StandInModel } = await import("./clients/stand-in.ts");
  return {
    model: new StandInModel({}),
    driver: {
      provider: "mock",
      id,
      standIn: true,
      mayCutPrompts: false,
      takesTools: false,
      contextWindow,
      maxOutputTokens: Math.ceil(Math.min(contextWindow ?? Infinity, ASSUMED_WINDOW) * REPLY_SHARE),
      price: () => 0,
      replySettings: (replyName) => ({ replyName }),
      async send(attempt, { signal = new AbortController().signal }) {
        signal.throwIfAborted();
        return attempt(signal);
      },
    },
  };
}

/** A local server's port changes from one launch to the next, so it counts only if no model is named. */
function serverOf({ id, baseUrl }: ModelChoice): string | undefined {
  if (baseUrl === null) return undefined;
  const { host, hostname, pathname } = new URL(baseUrl);
  return (id === SERVICES["openai-compatible"].defaultModel ? host : hostname) + pathname;
}

/** Loads the chosen provider alone. Makes no request, and needs no key until the first one. */
export async function connectModel(choice: ModelChoice, env: Environment): Promise<Connection> {
  const { provider, id } = choice;
  if (provider === "mock") return connectStandIn(choice);

  const service = SERVICES[provider];
  const baseUrl = choice.baseUrl ?? service.defaultUrl;
  if (!baseUrl) throw new InputError(`Provider ${provider} needs --base-url.`);
  const target = { provider, id, baseUrl, key: readKey(provider, env) };

  const [{ client }, prices] = await Promise.all([
    loadClient(provider),
    service.hosted ? import("./prices.ts") : undefined,
  ]);
  const listing = prices?.findListing(provider, id);
  // LangChain tells a model's limits only through an instance.
  const profile = service.hosted ? client.createModel(target, {}).profile : {};
  const contextWindow =
    choice.contextWindow ??
    (profile.maxInputTokens || listing?.contextWindow || service.defaultWindow || null);
  const maxOutputTokens = Math.min(
    service.maxOutputTokens,
    profile.maxOutputTokens || Infinity,
    Math.ceil((contextWindow ?? (service.hosted ? Infinity : ASSUMED_WINDOW)) * REPLY_SHARE),
  );

  return {
    model: client.createModel(target, { maxOutputTokens, contextWindow }),
    driver: {
      provider,
      id,
      server: serverOf(choice),
      revision: CODE_DIGEST,
      standIn: false,
      // A hosted provider's URL variable is also how many people reach a local server.
      mayCutPrompts: !service.hosted || (choice.baseUrl !== null && !listing),
      takesTools: (contextWindow ?? Infinity) >= SMALLEST_WINDOW_FOR_TOOLS,
      contextWindow,
      maxOutputTokens,
      price: (usage) => (provider === "ollama" ? 0 : (listing?.price(usage) ?? null)),
      replySettings: (name, schema) =>
        client.replySettings(name, { ...portableSchema(schema), title: name }),
      send: (attempt, options) => send(attempt, options, target),
    },
  };
}
