import { InputError, TeamRules } from "@revtrace/core";
import { parseOrExplain } from "@revtrace/core/internal";
import { RunMasker } from "../change/mask-run.ts";
import { readableWorkspace } from "../context/readable-workspace.ts";
import { createCache } from "../reuse/cache.ts";
import { createModelPool } from "../runtime/calling/model-pool.ts";
import { reportFaults } from "../runtime/logs/report-faults.ts";
import { ChangeInput, type ReviewerOptions, ReviewSettings } from "../shared/options.ts";
import { compileRules } from "../shared/rules.ts";
import type { ActiveRun, Resources, Services } from "./run.ts";

/** Checks a reviewer's options once, for all of its runs. */
export function createServices(options: ReviewerOptions): Services {
  const settings = parseOrExplain(ReviewSettings, options);
  const rules = compileRules(parseOrExplain(TeamRules, options.rules ?? {}), settings.instructions);
  const { model, analyzers = [], context, checks } = options;
  if (model !== "none" && model !== undefined) assertChatModel(model, "model");
  for (const [stage, chosen] of Object.entries(options.stageModels ?? {})) {
    assertChatModel(chosen.model, `stageModels.${stage}.model`);
  }
  for (const [at, chosen] of (options.fallbackModels ?? []).entries()) {
    assertChatModel(chosen.model, `fallbackModels[${at}].model`);
  }
  const workspace = options.workspace && readableWorkspace(options.workspace, rules);
  const advice = options.missingModelAdvice ?? "Pass one to createReviewer.";
  const missingModelAdvice = model === undefined ? advice : undefined;
  return { settings, rules, analyzers, checks, workspace, context, missingModelAdvice };
}

export function startRun(
  options: ReviewerOptions,
  services: Services,
  { change, runLog, relay, signal }: Pick<ActiveRun, "change" | "runLog" | "relay" | "signal">,
): Resources {
  const checked = parseOrExplain(ChangeInput, change);
  const { model, settingNames } = options;
  const { settings, rules, workspace, context } = services;
  const models =
    model && model !== "none"
      ? createModelPool({ ...options, model }, settings, signal)
      : undefined;
  const cache = createCache(options, settings, rules, models);
  const masker = new RunMasker(options.workspace);
  const noteFault = (error: unknown): unknown => runLog.faults.add(error);
  return {
    services: {
      ...services,
      workspace: workspace && reportFaults(workspace, noteFault),
      context: context && reportFaults(context, noteFault),
    },
    run: { change: checked, masker, models, cache, runLog, relay, settingNames, signal },
  };
}

/** By its shape, since a user may have another copy of LangChain than ours. */
function assertChatModel(model: unknown, option: string): void {
  if (typeof model === "object" && model !== null && "getLsParams" in model) return;
  throw new InputError(
    `\`${option}\` must be a LangChain chat model, such as new ChatOpenAI(…). Set its options in its constructor, since withRetry() and the like give a wrapper.`,
  );
}
