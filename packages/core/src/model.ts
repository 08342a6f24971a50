import { z } from "zod";
import { ProblemError, type ProblemOptions } from "./errors.ts";
import type { Phrase } from "./problem.ts";

export const TokenUsage = z.object({
  /** Includes the tokens read from and written to the provider's prompt cache. */
  inputTokens: z.int(),
  /** Includes reasoning. */
  outputTokens: z.int(),
  cachedTokens: z.int().nullable(),
  cacheWriteTokens: z.int().nullable(),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

interface ModelErrorOptions extends ProblemOptions {
  fatal: boolean;
  blames?: ModelError["blames"];
  statedWindow?: number | undefined;
}

/** A request that ended with no reply. The message names the cause and the cure. */
export class ModelError extends ProblemError {
  override readonly name = "ModelError";
  /** No later request can succeed either, as with a bad key or an unknown model. */
  readonly fatal: boolean;
  /**
   * Set when this one request was the trouble, so that a smaller one may succeed and its unit is
   * split: `size` for a prompt that is too long or a reply that stays cut off, `content` for a
   * refusal by the model or its provider, and `blocked` for one by a firewall on the way.
   */
  readonly blames: "size" | "content" | "blocked" | undefined;
  /** The tokens that the server says it takes, where it refused a prompt as too long. */
  readonly statedWindow: number | undefined;

  constructor(message: Phrase, { fatal, blames, statedWindow, ...options }: ModelErrorOptions) {
    super(message, options);
    this.fatal = fatal;
    this.blames = blames;
    this.statedWindow = statedWindow;
  }
}

export interface SendOptions {
  signal: AbortSignal | undefined;
  /** Limits a server's silence in each attempt; the waits between attempts don't count. */
  timeoutMs: number;
  /** How long a fault that may pass is retried; a minute by default. With 0, a few seconds. */
  patienceMs?: number | undefined;
  /** Awaited before each attempt, and outside its timeout. */
  beforeAttempt?: (() => Promise<unknown>) | undefined;
  /** Called before each wait for a retry. */
  onWait(wait: { ms: number; reason: string }): void;
}

/** How to use the cache of a provider that charges less for a prompt's start the second time. */
export interface PromptCache {
  /** The fields that mark a content block as the end of a start, where only marked ones are cached. */
  marker?: Record<string, unknown> | undefined;
  /** The call options that keep the provider from storing, at a cost, what is not marked. */
  settings?: Record<string, unknown> | undefined;
}

/** What one call asks of a model, in no provider's terms. */
export interface CallNeeds {
  /** How hard a model that reasons should think. */
  effort?: "low" | "medium" | "high" | undefined;
  /** Replaces the driver's `maxOutputTokens`, up to its `outputCeiling`. */
  maxOutputTokens?: number | undefined;
}

/** What the pipeline can't learn from a LangChain chat model itself. */
export interface ModelDriver {
  provider: string;
  id: string;
  /** Tells this model from another of the same name, where the server is not the provider's own. */
  server?: string | undefined;
  /** Changes whenever the code or the settings that shape a request do, so that nothing is reused. */
  revision?: string | undefined;
  /** A stand-in reads nothing, so its run is always `partial` and never cached. */
  standIn: boolean;
  /** The calling agent is the model, so a question goes to a `Relay`, and never to `send`. */
  relayed?: boolean | undefined;
  /** The server may drop part of a long prompt without saying so. */
  mayCutPrompts: boolean;
  /** Tools are worth offering. If the server then rejects them, the model answers without. */
  takesTools: boolean;
  /** The server works on one request at a time, so it is sent no more unless the user says so. */
  oneAtATime?: boolean | undefined;
  /** Tokens that one prompt and its reply may take together; null when unknown. */
  contextWindow: number | null;
  /** The most tokens that one reply may take, reasoning included, unless its call says otherwise. */
  maxOutputTokens: number;
  /** The most that `callSettings` can raise that to. The prompt must still fit beside it. */
  outputCeiling?: number | undefined;
  /** Undefined where the provider has no prompt cache, or a reply's schema is no part of its key. */
  promptCache?: PromptCache | undefined;
  /** In US dollars; null when the price is unknown. */
  price(usage: TokenUsage): number | null;
  /** Says that the price is an estimate, and what it rests on. */
  priceCaveat?: string | undefined;
  /** The call options that hold the provider to a JSON Schema; empty when it has none. */
  replySettings(name: string, schema: Record<string, unknown>): Record<string, unknown>;
  /** The call options for these needs. Those for an effort and for a limit can be merged. */
  callSettings?(needs: CallNeeds): Record<string, unknown>;
  /** Whether an attempt that failed with this error had begun a reply, which the provider may charge for. */
  mayBeBilled?(error: unknown): boolean;
  /**
   * Runs `attempt` under the retry policy. Rejects with a `ModelError`, or with the signal's reason.
   */
  send<T>(attempt: (signal: AbortSignal) => Promise<T>, options: SendOptions): Promise<T>;
}
