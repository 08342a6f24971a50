import { SimpleChatModel } from "@langchain/core/language_models/chat_models";
import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import type { EngineOptions, SettingOptions } from "@revtrace/engine";
import {
  createSetup,
  loadConfig,
  locateRepository,
  resolveSettings,
} from "@revtrace/engine/internal";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { type Connection, connectModel, type ModelChoice } from "@revtrace/models";
import { AS_IT_STOOD, createQuietEngine } from "../past-change.ts";
import { listRecentCommits } from "./commits.ts";
import { classifyReview, countHitRates, type HitRates, type Replayed } from "./hit-rates.ts";

export interface SimulateOptions {
  /** How many first-parent commits to replay. */
  last: number;
  /** The newest of them. */
  head: string;
  /** By default, the config in the newest commit. */
  config?: string | undefined;
  /** Called before each commit, counting from 1. */
  onCommit?: (number: number, total: number) => void;
}

/** Any window from this size up gives units of the same size. */
const USUAL_WINDOW = 128_000;
const SIMULATION: SettingOptions = {
  provider: "mock",
  etrace: "skeleton",
  maxTokens: Number.MAX_SAFE_INTEGER,
};

/** One reply that serves every stage: nothing is wrong, and a skeleton matches. */
class ApprovingModel extends SimpleChatModel {
  _llmType(): string {
    return "simulation";
  }

  async _call(): Promise<string> {
    return JSON.stringify({ matches: true, summary: "A simulated review.", findings: [] });
  }
}

/** The real pipeline reviews each commit, so the tiers are those that real reviews would get. */
export async function simulateCache(
  engineOptions: EngineOptions,
  options: SimulateOptions,
): Promise<HitRates> {
  const setup = createSetup(engineOptions);
  const repository = await locateRepository(setup);
  if (!repository) {
    throw new InputError("This folder is not in a git repository.", {
      remedy: phrase`Pass ${setting.repo} DIR.`,
    });
  }
  const commits = await listRecentCommits(repository, options.head, options.last);
  const newest = commits.at(-1)?.sha;
  if (newest === undefined) {
    throw new InputError(
      `${options.head} has no earlier commit to compare with. If the clone is shallow, run git fetch --unshallow.`,
    );
  }
  const workspace = repository.workspaceAt({ base: newest, head: newest });
  const config = await loadConfig(setup, options.config, workspace);
  const contextWindow = config.contextWindow ?? USUAL_WINDOW;
  const { resolved } = resolveSettings({ ...SIMULATION, contextWindow }, config, {});
  const cache = { store: new PRReviewETraceStore(), scope: "simulation" };
  const engine = createQuietEngine({ ...engineOptions, env: {} }, repository);

  const replayed: Replayed[] = [];
  const alike = { ...AS_IT_STOOD, resolved, cache, connect, errorsAsReport: true };
  for (const { sha, parent, byBot } of commits) {
    options.onCommit?.(replayed.length + 1, commits.length);
    const { report } = await engine.review({ kind: "repository", base: parent, head: sha }, alike);
    const outcome = classifyReview(report);
    if (outcome === "failed") setup.warn(`${sha.slice(0, 10)}: ${report.reasons.join(" ")}`);
    replayed.push({ sha, byBot, outcome, files: report.etrace });
  }
  return countHitRates(replayed);
}

/** The pipeline never caches a stand-in's reviews, so this driver claims to be a real model's. */
async function connect(choice: ModelChoice): Promise<Connection> {
  const { driver } = await connectModel(choice, {});
  return { model: new ApprovingModel({}), driver: { ...driver, standIn: false } };
}
