import { type ModelDriver, ModelError, type Workspace } from "@revtrace/core";
import { fence, LONGEST_TIMER_MS, phrase, setting, usageOfCalls } from "@revtrace/core/internal";
import { RunMasker } from "../change/mask-run.ts";
import { LensReply } from "../findings/replies.ts";
import { createAsk } from "../runtime/ask.ts";
import { expectedUsage } from "../runtime/budget/spending.ts";
import { createModelPool } from "../runtime/calling/model-pool.ts";
import { StageLog } from "../runtime/logs/stage-log.ts";
import type { ReviewerOptions, ReviewSettings, StageModel } from "../shared/options.ts";

export interface TrialOptions extends Required<StageModel>, Pick<ReviewerOptions, "settingNames"> {
  /** Without a `maxCostUsd`, a cent. The whole trial gets twice the timeout. */
  settings: ReviewSettings;
  /** How many models share that cost equally. */
  sharedBy: number;
  signal?: AbortSignal | undefined;
}

export interface Trial {
  /** Undefined when the model was offered no tools. */
  toolCalls: number | undefined;
  /** Null when the price or the usage is unknown. */
  costUsd: number | null;
}

/** For all retries together. */
const MOST_WAIT_MS = 5000;
const MOST_COST_USD = 0.01;
/** Two calls and a little thought. A model gets this even if it costs more than its share of the cent. */
const LEAST_USAGE = expectedUsage(2500, 500);

const INSTRUCTIONS = "You take part in the review of a code change.";
const CHANGE = `main.py\n${fence("diff", "1  from pages import PAGE_SIZE\n2 +assert PAGE_SIZE > 0")}`;
const FILE = { path: "pages.py", text: "PAGE_SIZE = 20" };
/** Left to its own words, a small model rambles past the deadline. */
const REPLY =
  'Reply with one JSON object and nothing else. If the assertion holds, that is {"summary": "It holds.", "findings": []}';

const WORKSPACE: Workspace = {
  readFile: async (path) => (path === FILE.path ? FILE.text : null),
  listFiles: async () => [FILE.path],
  search: async ({ texts }) => ({
    matches: texts.some((text) => FILE.text.includes(text)) ? [{ ...FILE, line: 1 }] : [],
    truncated: false,
  }),
  exemptions: async () => new Map(),
};

/**
 * Has a model review one made-up line, through all that a lens's question goes through: the budget,
 * the tools and the check of the reply. Rejects with what would have failed a review.
 */
export async function tryModel(options: TrialOptions): Promise<Trial> {
  const { driver, settings, sharedBy } = options;
  const maxCostUsd =
    settings.maxCostUsd === undefined
      ? Math.max(MOST_COST_USD / sharedBy, driver.price(LEAST_USAGE) ?? 0)
      : settings.maxCostUsd / sharedBy;
  using deadline = startDeadline(driver, 2 * settings.timeoutMs);
  const signal = AbortSignal.any([deadline.signal, ...(options.signal ? [options.signal] : [])]);
  const models = createModelPool(
    { ...options, driver: deadline.driver, workspace: WORKSPACE },
    { ...settings, maxCostUsd },
    signal,
  );

  const log = new StageLog(undefined);
  const masker = new RunMasker(WORKSPACE);
  const sources = { workspace: WORKSPACE, context: undefined, masker, ignores: () => false };
  const relaying = { stage: "main", relay: undefined, masker };
  const ask = createAsk("main", log, { models, effort: settings.effort, sources, relaying });
  const lookup = driver.takesTools ? `First call read_file on ${FILE.path}.` : "It is correct.";
  await ask({
    name: "lens",
    reply: LensReply,
    instructions: INSTRUCTIONS,
    shared: { parts: [CHANGE], willRecur: false, lookupTokens: 0 },
    message: `\n\n# Your task\nYou review this change. ${lookup} ${REPLY}`,
  }).catch((error: unknown) => {
    signal.throwIfAborted();
    throw error;
  });

  const { calls, toolUses = [] } = log.soFar();
  return {
    toolCalls: driver.takesTools ? toolUses.length : undefined,
    costUsd: usageOfCalls(calls).costUsd,
  };
}

/** A review waits out an outage or a rate limit. This driver reports one, and nothing outlasts `ms`. */
function startDeadline(
  driver: ModelDriver,
  ms: number,
): Disposable & { signal: AbortSignal; driver: ModelDriver } {
  const late = new AbortController();
  let waitedMs = 0;
  const remedy = phrase`Raise ${setting.timeoutMs}, or choose a faster ${setting.model}.`;
  const slow = new ModelError(`It had not finished after ${ms / 1000} s.`, { remedy, fatal: true });
  const timer = setTimeout(() => late.abort(slow), Math.min(ms, LONGEST_TIMER_MS));
  const send: ModelDriver["send"] = (attempt, options) =>
    driver.send(attempt, {
      ...options,
      patienceMs: 0,
      onWait(wait) {
        waitedMs += wait.ms;
        if (waitedMs <= MOST_WAIT_MS) return;
        const cure = `Try again in ${Math.ceil(wait.ms / 1000)} s.`;
        late.abort(new ModelError(`${wait.reason}.`, { remedy: cure, fatal: true }));
      },
    });
  return {
    signal: late.signal,
    driver: { ...driver, send },
    [Symbol.dispose]: () => clearTimeout(timer),
  };
}
