import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import type { BaseMessage } from "@langchain/core/messages";
import type { CallNeeds, SendOptions } from "@revtrace/core";
import type { ModelServer, ServedProvider } from "@revtrace/testkit";
import { z } from "zod";
import {
  type Connection,
  chooseModel,
  connectModel,
  type Environment,
  type ModelChoice,
  type ModelPreferences,
} from "./index.ts";
import { PROVIDERS } from "./providers/index.ts";

export const KEY = "test-key-0123456789";

/** With a key for each cloud, so that no test asks a credential chain by accident. */
const EVERY_KEY = Object.fromEntries(
  PROVIDERS.flatMap(({ secretVariables }) => secretVariables.slice(0, 1)).map((name) => [
    name,
    KEY,
  ]),
);

export const TARGETS = [
  { provider: "openai", protocol: "chat" },
  { provider: "openai", protocol: "responses", model: "gpt-5.3-codex" },
  { provider: "anthropic", protocol: "anthropic" },
  { provider: "google", protocol: "google" },
  { provider: "groq", protocol: "chat" },
  { provider: "mistral", protocol: "chat" },
  { provider: "azure", protocol: "chat" },
  { provider: "bedrock", protocol: "converse" },
  { provider: "vertex", protocol: "google" },
  { provider: "vertex", protocol: "anthropic", model: "claude-sonnet-5-5" },
  { provider: "ollama", protocol: "ollama" },
  { provider: "openai-compatible", protocol: "chat" },
];

/** Holds keywords that providers reject, and a field named like one of them. */
export const SCHEMA = z.toJSONSchema(
  z.object({
    summary: z.string().min(1).regex(/\S/),
    findings: z
      .array(z.object({ kind: z.literal("bug"), line: z.int().nullable(), pattern: z.string() }))
      .max(50),
  }),
);

interface TestConnection extends Connection {
  ask(
    input?: BaseLanguageModelInput,
    options?: Partial<SendOptions> & CallNeeds,
  ): Promise<BaseMessage>;
  waits: { ms: number; reason: string }[];
}

/** Connects to the scripted server, and asks the way the pipeline does. */
export async function connectTo(
  server: ModelServer,
  request: ModelPreferences & { provider: ServedProvider; env?: Environment },
): Promise<TestConnection> {
  const { env = EVERY_KEY, provider } = request;
  const choice = chooseModel({ baseUrl: server.baseUrl(provider), ...request }, env);
  const { model, driver } = await connectModel(choice as ModelChoice, env);
  const waits: TestConnection["waits"] = [];
  return {
    model,
    driver,
    waits,
    ask: (input = "Review this.", options = {}) =>
      driver.send(
        (signal) =>
          model.invoke(input, {
            ...driver.replySettings("lens", SCHEMA),
            ...driver.callSettings?.(options),
            signal,
          }),
        { signal: undefined, timeoutMs: 30_000, onWait: (wait) => waits.push(wait), ...options },
      ),
  };
}
