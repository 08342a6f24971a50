import { InputError, type Usage } from "@revtrace/core";
import type { EngineOptions } from "@revtrace/engine";
import { createSetup } from "@revtrace/engine/internal";
import { connectModel, ModelChoice } from "@revtrace/models";
import { countTokens, expectedUsage } from "@revtrace/stages/internal";
import { z } from "zod";
import { chooseJudge } from "../configurations.ts";
import { mapEnds, UsageRange } from "../estimate.ts";
import { createQuietEngine, readWords, toReviewOptions } from "../past-change.ts";
import { Configuration } from "../result.ts";
import { totalUsage } from "../scoring/score.ts";
import type { Candidate } from "./mine/candidate.ts";
import { toLabelQuestion } from "./mine/label.ts";
import { readPair } from "./mine/pair.ts";
import type { BacktestOptions } from "./options.ts";
import { Plan, planRounds } from "./plan.ts";
import { readRules } from "./replay.ts";
import type { ChangeToReplay } from "./round.ts";
import { type Input, readInput } from "./session.ts";

/** A dry run's JSON form. */
export const BacktestPlan = Plan.omit({ rounds: true }).extend({
  schemaVersion: z.literal(1),
  /** How many changes are reviewed, if every candidate is confirmed. */
  changes: z.object({ suspected: z.int(), untouched: z.int() }),
  /** One call for each candidate. */
  labeller: UsageRange.extend({ model: ModelChoice.nullable() }),
  /** Each with its reviews of all the `changes`. */
  configurations: z.array(Configuration.extend(UsageRange.shape)),
});
export type BacktestPlan = z.infer<typeof BacktestPlan>;

/** To read every change would take longer than the mining. */
const SAMPLE_SIZE = 12;
/** A label's length, and with some reasoning before it. */
const LABEL_TOKENS = { usage: 400, likelyUsage: 1500 };
/** With no key or provider, a price still tells more than none. */
const PRICED_PROVIDER = "openai";

/** Lists the candidates, and estimates what `backtest` would cost. It calls no model. */
export async function planBacktest(
  engine: EngineOptions,
  options: BacktestOptions,
): Promise<BacktestPlan> {
  const setup = createSetup(engine);
  const input = await readInput(setup, options, PRICED_PROVIDER);
  const [first] = input.configurations;
  const judge = chooseJudge(options, first.model, setup, { needsKey: false }) ?? first.model;
  const model = ModelChoice.safeParse(judge).data ?? null;
  const { rounds, ...plan } = await planRounds(input, options);
  const warnings = [...input.warnings, ...plan.warnings];
  for (const warning of warnings) setup.warn(warning);

  const suspected = rounds.map(({ change }) => change);
  const untouched = rounds.flatMap(({ match }) => match ?? []);
  const configurations: BacktestPlan["configurations"] = [];
  for (const each of options.replay === false ? [] : input.configurations) {
    const range = await estimateReviews(input, each, [...suspected, ...untouched]);
    configurations.push({ ...each, ...range });
  }
  return {
    ...{ schemaVersion: 1, ...plan, warnings },
    changes: { suspected: suspected.length, untouched: untouched.length },
    labeller: { model, ...(await estimateLabelling(input, model, plan.candidates)) },
    configurations,
  };
}

async function estimateLabelling(
  input: Input,
  model: ModelChoice | null,
  candidates: readonly Candidate[],
): Promise<UsageRange> {
  const driver = model && (await connectModel(model, input.setup.env)).driver;
  const lengths = { ...LABEL_TOKENS, highUsage: driver?.maxOutputTokens ?? LABEL_TOKENS.usage };
  return extrapolate(input, candidates, async (candidate) => {
    const { instructions, message } = toLabelQuestion(await readPair(input, candidate));
    const inputTokens = countTokens(instructions + message);
    return mapEnds((end) => {
      const outputTokens = Math.min(lengths[end], lengths.highUsage);
      const costUsd = driver?.price(expectedUsage(inputTokens, outputTokens)) ?? null;
      return { calls: 1, inputTokens, outputTokens, cachedTokens: null, costUsd };
    });
  });
}

function estimateReviews(
  input: Input,
  configuration: Configuration,
  changes: readonly ChangeToReplay[],
): Promise<UsageRange> {
  const engine = createQuietEngine(input.setup, input.repository);
  return extrapolate(input, changes, async (change) => {
    const { base, head } = change;
    const then = { ...configuration, rules: await readRules(input, configuration, base) };
    const options = toReviewOptions(then, await readWords(input.repository, change));
    const plan = await engine.plan({ kind: "repository", base, head }, { ...options, quick: true });
    return mapEnds((end) => plan[end] ?? plan.usage);
  });
}

/** The usage for all of the items, from an even sample. Unknown if none can be read. */
async function extrapolate<T>(
  { signal }: Input,
  items: readonly T[],
  measure: (item: T) => Promise<UsageRange>,
): Promise<UsageRange> {
  const step = Math.ceil(items.length / SAMPLE_SIZE);
  const ranges: UsageRange[] = [];
  for (const item of items.filter((_, at) => at % step === 0)) {
    signal.throwIfAborted();
    try {
      ranges.push(await measure(item));
    } catch (error) {
      // A change that is too large to read, or whose config is invalid, is not paid for either.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const scale = (amount: number | null, digits = 0): number | null =>
    amount === null || ranges.length === 0
      ? null
      : Number(((amount * items.length) / ranges.length).toFixed(digits));
  return mapEnds((end): Usage => {
    const total = totalUsage(ranges.map((range) => range[end]));
    if (items.length === 0) return total;
    return {
      calls: scale(total.calls) ?? items.length,
      inputTokens: scale(total.inputTokens),
      outputTokens: scale(total.outputTokens),
      cachedTokens: null,
      costUsd: scale(total.costUsd, 6),
    };
  });
}
