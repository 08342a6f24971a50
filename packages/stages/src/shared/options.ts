import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import {
  type Analyzer,
  type CheckRunner,
  type ContextSource,
  Dismissal,
  Dispute,
  EarlierFinding,
  FileCoverage,
  type ModelDriver,
  type SettingNames,
  Severity,
  type TeamRules,
  type Workspace,
} from "@revtrace/core";
import { LONGEST_TIMER_MS } from "@revtrace/core/internal";
import { ETraceMode, type PRReviewETraceStore } from "@revtrace/etrace-cache";
import { maskSecrets } from "@revtrace/secrets";
import { z } from "zod";

/** What `maxRetries: "unlimited"` comes to, so that no verifier can keep a review going for ever. */
const RETRY_SAFETY_CAP = 10;
const DEFAULT_CONCURRENCY = 8;

export const ReviewSettings = z.object({
  /** `low` is one look, `medium` adds more where they are likely to pay, and `high` is at least three. */
  effort: z.enum(["low", "medium", "high"]).default("medium"),
  /** What a similar past review may be used for. With `off`, nothing is reused or stored. */
  etrace: z.enum([...ETraceMode.options, "off"]).default("skeleton"),
  /** How often the verifier may send the lenses back to a unit. */
  maxRetries: z.union([z.int().nonnegative(), z.literal("unlimited")]).default(1),
  /** The least severe finding that keeps a review from passing. */
  failOn: z.enum([...Severity.options, "never"]).default("high"),
  /** Model calls in flight at once: by default 8, and 1 to a local server. */
  concurrency: z.int().positive().optional(),
  /** For one model call. */
  timeoutMs: z.int().positive().max(LONGEST_TIMER_MS).default(300_000),
  /** In US dollars; 2 by default. */
  maxCostUsd: z.number().positive().optional(),
  /** Input and output together; a million by default where the model's price is unknown. */
  maxTokens: z.int().positive().optional(),
  /** What to tell the reviewers for this review, besides the team's rules. */
  instructions: z
    .string()
    .trim()
    .overwrite((text) => maskSecrets(text))
    .optional(),
});
export type ReviewSettings = z.infer<typeof ReviewSettings>;

export interface StageModel {
  model: BaseChatModel;
  driver?: ModelDriver | undefined;
}

export interface ReviewerOptions extends z.input<typeof ReviewSettings> {
  /**
   * `"none"` asks for the analyzers alone. With `undefined` they run too, but the review is
   * `partial`, so that a model that was meant to be there is missed.
   */
  model: BaseChatModel | "none" | undefined;
  /** The model's retry policy, window and price; `@revtrace/models` gives one with each model. */
  driver?: ModelDriver | undefined;
  /**
   * Other models for `security`, `logic`, `combined`, `skeleton`, `adapt`, `verify`, `synthesise`,
   * or an extra lens by its name.
   */
  stageModels?: Readonly<Record<string, StageModel>> | undefined;
  /** Asked in order when a stage's own model is down, out of quota or refuses. Never cached. */
  fallbackModels?: readonly StageModel[] | undefined;
  /** Added to the reason of a review that had no model: how to set one up. */
  missingModelAdvice?: string | undefined;
  /** What the report's reasons and warnings call each setting. By default, its option. */
  settingNames?: SettingNames | undefined;
  analyzers?: readonly Analyzer[] | undefined;
  /** The repository around the change. With it, models can read and search its files. */
  workspace?: Workspace | undefined;
  /** Picks the code that goes with each file's diff; it needs a `workspace`. */
  context?: ContextSource | undefined;
  /** Runs the repository's own linters and tests. */
  checks?: CheckRunner | undefined;
  rules?: z.input<typeof TeamRules> | undefined;
  etraceStore?: PRReviewETraceStore | undefined;
  /** The name that the store keeps this repository's entries under. */
  repository?: string | undefined;
  /** Hears of trouble outside the review itself, such as an observer that throws. */
  onWarning?: ((message: string) => void) | undefined;
}

export const ChangeInput = z.object({
  /** A unified diff. */
  diff: z.string(),
  /** A hash of the bytes that `diff` was decoded from. A patch that isn't UTF-8 is reused by it. */
  bytesDigest: z.string().optional(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  /** The pull requests that it is made of. A file's review under the words of one of them is reused. */
  parts: z.array(z.object({ title: z.string(), description: z.string() })).optional(),
  /** Oldest first. They are shown only without a title and description, and never prevent reuse. */
  commitMessages: z.array(z.string()).optional(),
  /** What went wrong while the change was read; the report repeats it. */
  warnings: z.array(z.string()).optional(),
  /** What the review needs and could not be given. Each makes it `partial`, and is among its reasons. */
  gaps: z.array(z.string()).optional(),
  /** Changed files that the diff lacks, or that no model may see. They are `failed`, for the reason given. */
  unread: z.array(FileCoverage.omit({ coverage: true })).optional(),
  /** Changed files that are not to be reviewed this time. They are `skipped`, and their findings stay open. */
  leftOut: z.array(z.string()).optional(),
  /** Open findings from an earlier review. Each stands until its code is gone or the verifier clears it. */
  earlier: z.array(EarlierFinding).optional(),
  /** Findings that people have ruled out. Each is kept quiet while its code is the same. */
  dismissals: z.array(Dismissal).optional(),
  /** Replies to some of `earlier`, from people who may write. The report has the `answers`. */
  disputes: z.array(Dispute).optional(),
});
export type ChangeInput = z.infer<typeof ChangeInput>;

export function chooseConcurrency(
  { concurrency }: Pick<ReviewSettings, "concurrency">,
  driver?: ModelDriver,
): number {
  return concurrency ?? (driver?.oneAtATime ? 1 : DEFAULT_CONCURRENCY);
}

export function computeRetryLimit({ maxRetries }: ReviewSettings): number {
  return maxRetries === "unlimited" ? RETRY_SAFETY_CAP : Math.min(maxRetries, RETRY_SAFETY_CAP);
}
