import { hash } from "node:crypto";
import { CODE_DIGEST } from "../code-digest.ts";
import { ASSUMED_WINDOW, type Connection, type ModelSettings, REPLY_SHARE } from "../provider.ts";
import { isLocalServer } from "./access/local-server.ts";
import type { Client } from "./clients/client.ts";
import { portableSchema } from "./clients/reply-schema.ts";
import { findPricing } from "./pricing/pricing.ts";
import { brokeMidReply } from "./sending/post-json.ts";
import { send } from "./sending/send.ts";
import { type Target, UNNAMED_MODEL } from "./service.ts";

/** A smaller window has no room for results, and its model needs the schema that tools displace. */
const SMALLEST_WINDOW_FOR_TOOLS = 32_000;

/** A local server's port changes from one launch to the next, so it counts only if no model is named. */
function identifyServer({ id, baseUrl }: ModelSettings): string | undefined {
  if (baseUrl === null) return undefined;
  const { host, hostname, pathname } = new URL(baseUrl);
  return (id === UNNAMED_MODEL ? host : hostname) + pathname;
}

/** A gateway may pick the model by the query, or by a header where none is named. */
function identifyRevision({ id, model, query, headers }: Target): string {
  const routing = [model !== id && model, query, id === UNNAMED_MODEL && headers];
  return hash("sha256", JSON.stringify([CODE_DIGEST, routing]));
}

export async function connectOverHttp(
  client: Client,
  target: Target,
  choice: ModelSettings,
): Promise<Connection> {
  const { service, id } = target;
  const { listing, ...pricing } = await findPricing(target, choice);
  // LangChain tells a model's limits only through an instance.
  const profile = service.hosted ? client.createModel(target, {}).profile : {};
  const contextWindow =
    choice.contextWindow ??
    (profile.maxInputTokens || listing?.contextWindow || service.defaultWindow || null);
  const window = contextWindow ?? (service.hosted ? Infinity : ASSUMED_WINDOW);
  const outputCeiling = Math.min(
    profile.maxOutputTokens || 2 * service.maxOutputTokens,
    Math.ceil(2 * window * REPLY_SHARE),
  );
  const maxOutputTokens = Math.min(
    service.maxOutputTokens,
    outputCeiling,
    Math.ceil(window * REPLY_SHARE),
  );

  return {
    model: client.createModel(target, { maxOutputTokens, contextWindow }),
    driver: {
      provider: service.name,
      id,
      server: identifyServer(choice),
      revision: identifyRevision(target),
      standIn: false,
      // A hosted provider's URL variable is also how many people reach a local server.
      mayCutPrompts: !service.hosted || (choice.baseUrl !== null && !listing && !service.cloud),
      oneAtATime: isLocalServer(target, service.hosted && listing !== undefined),
      takesTools: (contextWindow ?? Infinity) >= SMALLEST_WINDOW_FOR_TOOLS,
      contextWindow,
      maxOutputTokens,
      outputCeiling,
      promptCache: service.promptCache?.(target.model),
      ...pricing,
      replySettings: (name, schema) =>
        client.replySettings(name, { ...portableSchema(schema), title: name }),
      callSettings: ({ effort, maxOutputTokens: limit }) => ({
        ...(effort && { effort }),
        ...(limit && { outputLimit: Math.min(Math.ceil(limit), outputCeiling) }),
      }),
      mayBeBilled: brokeMidReply,
      send: (attempt, options) => send(attempt, options, target),
    },
  };
}
