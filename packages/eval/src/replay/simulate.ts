import { SimpleChatModel } from "@langchain/core/language_models/chat_models";
import { InputError, type Report, stoppedReport } from "@revtrace/core";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { type Connection, connectModel, type ModelChoice } from "@revtrace/models";
import type { Repository } from "@revtrace/workspace";
import { loadConfig } from "@revtrace/engine/internal";
import { resolveSettings } from "@revtrace/engine/internal";
import { readFromRepository } from "@revtrace/engine/internal";
import type { ResolvedSettings, SettingOptions } from "@revtrace/engine/internal";
import { type Wiring, wireReviewer } from "@revtrace/engine/internal";
import { repositoryOf } from "@revtrace/engine/internal";
import { type Commit, recentCommits } from "./commits.ts";
import { countHitRates, classifyReview, type Replayed, renderHitRates } from "./hit-rates.ts";

interface SimulateOptions extends HistoryOptions {
  last: number;
  head: string;
  config?: string;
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
export async function simulate(options: SimulateOptions): Promise<void> {
  const repository = await repositoryOf(options);
  if (!repository) {
    throw new InputError("This folder is not in a git repository. Pass --repo DIR.");
  }
  const commits = await recentCommits(repository, options.head, options.last);
  const newest = commits.at(-1)?.sha;
  if (newest === undefined) {
    throw new InputError(
      `${options.head} has no earlier commit to compare with. If the clone is shallow, run git fetch --unshallow.`,
    );
  }
  const workspace = repository.workspaceAt({ base: newest, head: newest });
  const config = await loadConfig(options.config, workspace);
  const contextWindow = config.contextWindow ?? USUAL_WINDOW;
  const { recipe } = resolveSettings({ ...SIMULATION, contextWindow }, config, {});
  const cache = { store: new PRReviewETraceStore(), scope: "simulation" };

  const replayed: Replayed[] = [];
  for (const commit of commits) {
    liveArea?.(`Replaying ${replayed.length + 1} of ${commits.length}`);
    const report = await replay(commit, repository, recipe, { env: {}, cache, connect });
    const { sha, byBot } = commit;
    const outcome = classifyReview(report);
    if (outcome === "failed") warn(`${sha.slice(0, 10)}: ${report.reasons.join(" ")}`);
    replayed.push({ sha, byBot, outcome, files: report.etrace });
  }
  liveArea?.clear();
  await printAnswer(countHitRates(replayed), options, renderHitRates);
}

async function replay(
  { sha, parent }: Commit,
  repository: Repository,
  recipe: ResolvedSettings,
  wiring: Wiring,
): Promise<Report> {
  try {
    const change = await readFromRepository(repository, { base: parent, head: sha });
    return await (await wireReviewer(recipe, change, wiring)).review(change.input);
  } catch (error) {
    if (error instanceof InputError) return stoppedReport("input_error", error.message);
    throw error;
  }
}

/** The pipeline never caches a stand-in's reviews, so this one passes for a model. */
async function connect(choice: ModelChoice): Promise<Connection> {
  const { driver } = await connectModel(choice, {});
  return { model: new ApprovingModel({}), driver: { ...driver, standIn: false } };
}
