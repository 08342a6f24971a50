import { InputError, Usage } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import {
  createSetup,
  loadConfig,
  locateRepository,
  resolveSettings,
  type Setup,
} from "@revtrace/engine/internal";
import { connectModel, ModelChoice } from "@revtrace/models";
import type { Repository } from "@revtrace/workspace";
import { z } from "zod";
import { AS_IT_STOOD, createQuietEngine } from "../../past-change.ts";
import { totalUsage } from "../../scoring/score.ts";
import { type Candidate, MinedHistory } from "./candidate.ts";
import { toLabelQuestion } from "./label.ts";
import { type MineOptions, mineHistory } from "./mine.ts";
import { readPair } from "./pair.ts";

/** A dry run's JSON form. */
export const BacktestPlan = MinedHistory.omit({ untouched: true }).extend({
  schemaVersion: z.literal(1),
  /** Whose prices are used. */
  model: ModelChoice.nullable(),
  /** One call for each candidate. */
  labelling: Usage,
  /** If every candidate is confirmed: a review of each change, and of as many untouched ones. */
  reviews: Usage,
});
export type BacktestPlan = z.infer<typeof BacktestPlan>;

export interface PlanOptions extends MineOptions {
  settings: SettingOptions;
}

/** To read every pair would take longer than the mining. */
const SAMPLE_SIZE = 12;
const CHARS_PER_TOKEN = 3.5;
const LABEL_TOKENS = 400;
/** With no key or provider, a price still tells more than none. */
const PRICED_PROVIDER = "openai";

/** Lists the candidates, and estimates what a backtest of them would cost. It calls no model. */
export async function planBacktest(
  engine: EngineOptions,
  options: PlanOptions,
): Promise<BacktestPlan> {
  const setup = createSetup(engine);
  const repository = await requireRepository(setup);
  const { untouched, ...mined } = await mineHistory(repository, options);
  for (const warning of mined.warnings) setup.warn(warning);
  const { candidates, head } = mined;

  const workspace = repository.workspaceAt({ base: head, head });
  const config = await loadConfig(
    { ...setup, repo: repository },
    options.settings.config,
    workspace,
  );
  const chooseModel = (settings: SettingOptions) =>
    resolveSettings(settings, config, setup.env).resolved.model;
  const isMissing = chooseModel(options.settings) === "missing";
  const settings = { ...options.settings, ...(isMissing && { provider: PRICED_PROVIDER }) };
  const model = ModelChoice.safeParse(chooseModel(settings)).data ?? null;
  const driver = model && (await connectModel(model, setup.env)).driver;

  const labelling = await extrapolate(candidates, candidates.length, options, async (candidate) => {
    const { instructions, message } = toLabelQuestion(
      await readPair(setup, repository, candidate, settings.config),
    );
    const inputTokens = Math.ceil((instructions.length + message.length) / CHARS_PER_TOKEN);
    const tokens = { inputTokens, outputTokens: LABEL_TOKENS, cachedTokens: null };
    return {
      calls: 1,
      ...tokens,
      costUsd: driver?.price({ ...tokens, cacheWriteTokens: null }) ?? null,
    };
  });
  const changes = [...new Map(candidates.map((candidate) => [candidate.head, candidate])).values()];
  const count = changes.length + Math.min(changes.length, untouched.length);
  const planner = createQuietEngine(setup, repository);
  const reviews = await extrapolate(changes, count, options, async ({ base, head }) => {
    const review = { ...settings, ...AS_IT_STOOD, etrace: "off", quick: true } as const;
    return (await planner.plan({ kind: "repository", base, head }, review)).usage;
  });
  return { schemaVersion: 1, ...mined, model, labelling, reviews };
}

export async function requireRepository(setup: Setup): Promise<Repository> {
  const repository = await locateRepository(setup);
  if (repository) return repository;
  throw new InputError("A backtest reads a git repository's history, and this folder is in none.", {
    remedy: phrase`Name one with ${setting.repo}.`,
  });
}

/** The usage of `count` calls of `measure`, from an even sample. Unknown if none can be read. */
async function extrapolate(
  candidates: readonly Candidate[],
  count: number,
  { signal }: MineOptions,
  measure: (candidate: Candidate) => Promise<Usage>,
): Promise<Usage> {
  const step = Math.ceil(candidates.length / SAMPLE_SIZE);
  const usages: Usage[] = [];
  for (const candidate of candidates.filter((_, at) => at % step === 0)) {
    signal?.throwIfAborted();
    try {
      usages.push(await measure(candidate));
    } catch (error) {
      // A change that is too large to read, or whose config is invalid, is not paid for either.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const total = totalUsage(usages);
  if (count === 0) return total;
  const scale = (amount: number | null, digits = 0): number | null =>
    amount === null || usages.length === 0
      ? null
      : Number(((amount * count) / usages.length).toFixed(digits));
  return {
    calls: scale(total.calls) ?? count,
    inputTokens: scale(total.inputTokens),
    outputTokens: scale(total.outputTokens),
    cachedTokens: null,
    costUsd: scale(total.costUsd, 6),
  };
}
