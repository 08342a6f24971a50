import { InputError, TeamRules } from "@revtrace/core";
import { RunMasker } from "../change/mask-run.ts";
import { readableWorkspace } from "../context/readable-workspace.ts";
import { cacheOf } from "../reuse/cache.ts";
import type { Journal } from "../runtime/journal.ts";
import { createPanel } from "../runtime/model-pool.ts";
import { reportFaults } from "../runtime/report-faults.ts";
import {
  ChangeInput,
  parseOrExplain,
  type ReviewerOptions,
  ReviewSettings,
} from "../shared/options.ts";
import { compileRules, type Rules } from "../shared/rules.ts";
import type { Reader, Run } from "./run.ts";

export interface Setup {
  rules: Rules;
  start(change: ChangeInput, journal: Journal, signal?: AbortSignal): Run;
}

/** Checks a reviewer's options once, for all of its runs. */
export function setUp(options: ReviewerOptions): Setup {
  const settings = parseOrExplain(ReviewSettings, options);
  const rules = compileRules(parseOrExplain(TeamRules, options.rules ?? {}));
  const { model, analyzers = [], context, checks } = options;
  if (model !== "none" && model !== undefined) assertChatModel(model, "model");
  for (const [stage, chosen] of Object.entries(options.stageModels ?? {})) {
    assertChatModel(chosen.model, `stageModels.${stage}.model`);
  }
  const workspace = options.workspace && readableWorkspace(options.workspace, rules);

  function readerOf(signal: AbortSignal | undefined): Reader {
    if (model === "none") return { kind: "analyzers" };
    if (model === undefined) {
      return {
        kind: "missing",
        advice: options.missingModelAdvice ?? "Pass one to createReviewer.",
      };
    }
    return { kind: "model", panel: createPanel({ ...options, model }, settings, signal) };
  }

  return {
    rules,
    start(input, journal, signal) {
      const change = parseOrExplain(ChangeInput, input);
      const reader = readerOf(signal);
      const noteFault = (error: unknown): unknown => journal.faults.add(error);
      const run = {
        ...{ change, settings, rules, reader, analyzers, checks },
        masker: new RunMasker(options.workspace),
        workspace: workspace && reportFaults(workspace, noteFault),
        context: context && reportFaults(context, noteFault),
      };
      return { ...run, cache: cacheOf(options, run), sketched: new Set(), journal, signal };
    },
  };
}

/** By its shape, since a user may have another copy of LangChain than ours. */
function assertChatModel(model: unknown, option: string): void {
  if (typeof model === "object" && model !== null && "getLsParams" in model) return;
  throw new InputError(
    `\`${option}\` must be a LangChain chat model, such as new ChatOpenAI(…). Set its options in its constructor, since withRetry() and the like give a wrapper.`,
  );
}
