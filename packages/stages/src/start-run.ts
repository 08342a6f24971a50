import { TeamRules } from "@revtrace/core";
import { cacheOf } from "./cache/cache.ts";
import { createPanel } from "./model/panel.ts";
import { ChangeInput, parseOrExplain, type ReviewerOptions, ReviewSettings } from "./options.ts";
import type { Journal } from "./recording/journal.ts";
import { compileRules, type Rules } from "./rules.ts";
import type { Reader, Run } from "./run.ts";
import { readableWorkspace } from "./tools/readable-workspace.ts";

export interface Setup {
  rules: Rules;
  start(change: ChangeInput, journal: Journal, signal?: AbortSignal): Run;
}

/** Checks a reviewer's options once, for all of its runs. */
export function setUp(options: ReviewerOptions): Setup {
  const settings = parseOrExplain(ReviewSettings, options);
  const rules = compileRules(parseOrExplain(TeamRules, options.rules ?? {}));
  const { model, analyzers = [], context, checks } = options;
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
      const run = { change, settings, rules, reader, analyzers, workspace, context, checks };
      return { ...run, cache: cacheOf(options, run), journal, signal };
    },
  };
}
