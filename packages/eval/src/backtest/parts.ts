import { type Phrase, type RunArtifacts, Usage, wordProblem } from "@revtrace/core";
import { errorMessage, formatCount, phrase, setting, Unanswered } from "@revtrace/core/internal";
import type { Setup } from "@revtrace/engine/internal";
import type { ReviewSettings } from "@revtrace/stages";
import type { Charged } from "@revtrace/stages/internal";
import { z } from "zod";
import type { AgentWork } from "../agent.ts";
import { FAILURES_BEFORE_GIVING_UP } from "../run-trials.ts";
import { totalUsage } from "../scoring/score.ts";
import type { Allowance, Amount, Ledger } from "./ledger.ts";
import type { Backtest } from "./result.ts";
import { openStoredStages } from "./stored-stages.ts";

export type Limits = Pick<ReviewSettings, "maxCostUsd" | "maxTokens">;

/** One labelling, review or judgement. */
export interface Part<T> {
  /** All that its result hangs on. Parts with one key are done once. */
  key: [kind: string, inputs: unknown[]];
  /** Whose usage it is: `labeller`, `judge`, or a configuration's name. */
  payer: string;
  schema: z.ZodType<T>;
  attempt(limits: Limits, artifacts: RunArtifacts): Promise<Attempt<T>>;
}

export type Attempt<T> = { usage: Usage; spent: Charged } & (
  | { value: T }
  /** It `blames` this one input, a model that may be down, or one that can never answer. */
  | { reasons: string[]; blames: "input" | "model" | "setup" }
);

export type PartResult<T> = { usage: Usage } & (
  | { status: "done"; value: T }
  | { status: "failed" | "not_run"; reasons: string[] }
);

export const NO_CHARGE: Charged = { tokens: 0, costUsd: 0, ranShort: false };

/** The attempt at a part whose input git or the config can't give. */
export function toUnreadable(reason: string): Attempt<never> {
  return { reasons: [reason], blames: "input", usage: totalUsage([]), spent: NO_CHARGE };
}

interface PartsOptions {
  setup: Setup;
  /** Where the model calls are kept. */
  folder: string;
  ledger: Ledger;
  agent: AgentWork;
  signal: AbortSignal;
}

/** Does the parts of a backtest within its budget, and pays for none twice. */
export class Parts {
  /** Once it is set, no further part runs. */
  stop: { by: NonNullable<Backtest["stoppedBy"]>; reason: string } | undefined;
  readonly #options: PartsOptions;
  readonly #results = new Map<string, Promise<PartResult<unknown>>>();
  readonly #usages: [string, Usage][] = [];
  readonly #failuresInARow = new Map<string, number>();
  #hasWarned = false;

  constructor(options: PartsOptions) {
    this.#options = options;
  }

  /** Of one payer, or of all. */
  usageOf(payer?: string): Usage {
    return totalUsage(
      this.#usages.flatMap(([who, usage]) => ((payer ?? who) === who ? usage : [])),
    );
  }

  /** Rejects only with `Unanswered`. */
  do<T>(part: Part<T>): Promise<PartResult<T>> {
    const key = JSON.stringify(part.key);
    const result = this.#results.get(key) ?? this.#do(key, part);
    this.#results.set(key, result);
    return result as Promise<PartResult<T>>;
  }

  async #do<T>(key: string, part: Part<T>): Promise<PartResult<T>> {
    const { result } = await this.#options.ledger.spend(async (allowance) => {
      const attempt = this.#isStopped() ? undefined : await this.#attempt(key, part, allowance);
      return { result: this.#settle(part, attempt, allowance), spent: attempt?.spent ?? NO_CHARGE };
    });
    return result;
  }

  #isStopped(): boolean {
    if (this.#options.signal.aborted) this.#stop("interrupt", "The backtest was interrupted.");
    return this.stop !== undefined;
  }

  /** Undefined when it is interrupted. */
  async #attempt<T>(
    key: string,
    part: Part<T>,
    allowance: Allowance,
  ): Promise<Attempt<T> | undefined> {
    const { folder, agent, signal } = this.#options;
    const stages = openStoredStages(folder, key, (error) => this.#warnUnwritable(error));
    try {
      return await agent.once(key, toAttemptSchema(part.schema), async () => {
        const attempt = await part.attempt(toLimits(allowance), stages);
        if ("reasons" in attempt && !attempt.spent.ranShort) await stages.forgetFailures();
        return attempt;
      });
    } catch (error) {
      if (error instanceof Unanswered || !signal.aborted) throw error;
      this.#isStopped();
      return undefined;
    }
  }

  #settle<T>(
    { payer }: Part<T>,
    attempt: Attempt<T> | undefined,
    allowance: Allowance,
  ): PartResult<T> {
    const usage = attempt?.usage ?? totalUsage([]);
    this.#usages.push([payer, usage]);
    // Even a review that finished may have skipped a look, so it would not be a fair one.
    const isCutShort = attempt?.spent.ranShort && allowance.isReduced;
    if (isCutShort) this.#stop("budget", this.#explainBudget());
    if (!attempt || isCutShort)
      return { status: "not_run", reasons: [this.stop?.reason ?? ""], usage };

    if ("value" in attempt) {
      this.#failuresInARow.delete(payer);
      return { status: "done", value: attempt.value, usage };
    }
    if (attempt.spent.ranShort) {
      const reason = `It needs more than one review may spend, which is ${describeAmount(allowance)}. Raise maxCost or maxTokens in the config.`;
      return { status: "failed", reasons: [reason], usage };
    }
    const { reasons, blames } = attempt;
    const failures = (this.#failuresInARow.get(payer) ?? 0) + Number(blames !== "input");
    this.#failuresInARow.set(payer, failures);
    if (blames === "setup" || failures >= FAILURES_BEFORE_GIVING_UP) {
      this.#stop("failures", `A model kept failing, so no more was tried. ${reasons[0] ?? ""}`);
    }
    return { status: "failed", reasons, usage };
  }

  #stop(by: NonNullable<Backtest["stoppedBy"]>, reason: Phrase): void {
    this.stop ??= { by, reason: wordProblem(reason, this.#options.setup.settingNames) };
  }

  #explainBudget(): Phrase {
    const { limit, spent } = this.#options.ledger;
    return spent.tokens / limit.tokens > spent.costUsd / limit.costUsd || limit.costUsd === Infinity
      ? phrase`The budget of ${formatCount(limit.tokens, "token")} ran out. Raise ${setting.maxTokens} to go on from here.`
      : phrase`The budget of $${limit.costUsd} ran out. Raise ${setting.maxCostUsd} to go on from here.`;
  }

  #warnUnwritable(error: unknown): void {
    const { setup, folder } = this.#options;
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    setup.warn({
      message: `Can't write to ${folder} (${errorMessage(error)}). The backtest goes on, but running it again would pay again.`,
      remedy: phrase`Choose another folder with ${setting.stateDir}.`,
    });
  }
}

/** A review takes no limit of zero. Under the least one, it can still play its calls back. */
function toLimits({ costUsd, tokens }: Amount): Limits {
  return {
    maxCostUsd: costUsd === Infinity ? undefined : Math.max(costUsd, Number.MIN_VALUE),
    maxTokens: tokens === Infinity ? undefined : Math.max(Math.floor(tokens), 1),
  };
}

export function describeAmount({ costUsd, tokens }: Amount): string {
  const limits = [
    costUsd < Infinity && `$${costUsd}`,
    tokens < Infinity && formatCount(tokens, "token"),
  ];
  return limits.filter(Boolean).join(" or ");
}

function toAttemptSchema<T>(value: z.ZodType<T>): z.ZodType<Attempt<T>> {
  const spent = z.object({ tokens: z.number(), costUsd: z.number(), ranShort: z.boolean() });
  const paid = z.object({ usage: Usage, spent });
  const blames = z.enum(["input", "model", "setup"]);
  return z.union([paid.extend({ reasons: z.array(z.string()), blames }), paid.extend({ value })]);
}
