import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { parseOrExplain } from "@revtrace/core/internal";
import {
  Decision,
  ETraceMode,
  type HintOptions,
  type PRReviewETraceStore,
  type Review,
} from "@revtrace/etrace-cache";
import { z } from "zod";

/** What `agent.invoke(input, { context })` may carry. */
export const ReviewContext = z.object({
  diff: z.string().nullish(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  repository: z.string().nullish(),
  /** A decision that you already made with `store.recall`. Nothing is looked up or stored. */
  etraceDecision: Decision.optional(),
});
export type ReviewContext = z.infer<typeof ReviewContext>;

/** Without its `onWarning`, which would leave the parameter of the option of that name untyped. */
export type Store = Omit<PRReviewETraceStore, "onWarning">;

export interface ETraceOptions<Response = unknown> extends HintOptions {
  /** Without one, only a ready decision gives a hint. */
  etraceStore?: PRReviewETraceStore | undefined;
  /** A ready decision for every invocation, like the context's `etraceDecision`. */
  etraceDecision?: Decision | undefined;
  etraceMode?: ETraceMode | undefined;
  /** False keeps `skeleton` when the residual holds code. */
  strict?: boolean | undefined;
  /** The cheap model that rewrites past findings in `adapt` mode; by default the agent's own. */
  adaptModel?: Pick<BaseChatModel, "invoke"> | undefined;
  /** For invocations whose context names none. */
  repository?: string | undefined;
  /** Replaces the fingerprint of the agent's model, system prompt, tools and review schema. */
  reviewer?: string | undefined;
  /** False leaves storing to `store.store(...)`. */
  autoStore?: boolean | undefined;
  /** Maps your own review schema to findings and tags. Null stores nothing. */
  toReview?: ((response: Response) => Review | null) | undefined;
  onDecision?: ((decision: Decision) => unknown) | undefined;
  /** Node's own warnings by default. */
  onWarning?: ((message: string) => void) | undefined;
}

export interface CodeReviewOptions<Response = unknown> extends ETraceOptions<Response> {
  /** Marks the stable prefix for providers that need it. True means a life of five minutes. */
  promptCaching?: boolean | { ttl: "5m" | "1h" } | undefined;
  /** False turns off the tool-call budget and the nudges. */
  codeReviewMode?: boolean | undefined;
  /** For one invocation; 50 by default. Then the model must answer. */
  maxToolCalls?: number | undefined;
}

const Callback = z.custom((value) => typeof value === "function", "It must be a function.");

/** Strict, since a typo in plain JavaScript would otherwise turn into a silent default. */
const Checked = z
  .strictObject({
    etraceStore: z.custom(isStore, "It must be a `PRReviewETraceStore`."),
    etraceDecision: Decision,
    etraceMode: ETraceMode,
    strict: z.boolean(),
    adaptModel: z.custom((value) => "invoke" in Object(value), "It must be a chat model."),
    repository: z.string(),
    reviewer: z.string(),
    autoStore: z.boolean(),
    replyHasMatches: z.boolean(),
    toReview: Callback,
    onDecision: Callback,
    onWarning: Callback,
    promptCaching: z.union([z.boolean(), z.object({ ttl: z.enum(["5m", "1h"]) })]),
    codeReviewMode: z.boolean(),
    maxToolCalls: z.int().positive(),
  } satisfies Record<keyof CodeReviewOptions, z.ZodType>)
  .partial();

/** Not `instanceof`: the user's copy of the cache's package may be another than ours. */
function isStore(value: unknown): value is PRReviewETraceStore {
  return "recall" in Object(value);
}

export function resolveOptions<Response>(
  input: Store | CodeReviewOptions<Response>,
): CodeReviewOptions<Response> {
  const options = isStore(input) ? { etraceStore: input } : (input as CodeReviewOptions<Response>);
  parseOrExplain(Checked, options, "The middleware's options are wrong.\n");
  return options;
}
