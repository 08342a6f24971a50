import {
  type Finding,
  listPlaces,
  type Report,
  type SettingNames,
  wordError,
} from "@revtrace/core";
import type { EngineReviewOptions } from "@revtrace/engine";
import type { Setup } from "@revtrace/engine/internal";
import type { Case } from "./cases/cases.ts";
import { AS_IT_STOOD, createQuietEngine } from "./past-change.ts";
import type { Configuration, Trial, Verdict } from "./result.ts";
import type { Judge } from "./scoring/judge.ts";
import { gradeFindings, nearbyPairs, type Pair } from "./scoring/match.ts";
import { totalUsage } from "./scoring/score.ts";

export interface TrialOptions {
  setup: Setup;
  judge: Judge | undefined;
  signal: AbortSignal;
}

const UNKNOWN_TOKENS = { inputTokens: null, outputTokens: null, cachedTokens: null, costUsd: null };

/** A trial is an ordinary review of a past change, with no cache and no checks. */
export function toReviewOptions(
  { model, stageModels, settings, rules }: Configuration,
  { title, description }: Case,
): EngineReviewOptions {
  const resolved = { model, stageModels, settings, rules, checks: null };
  return { ...AS_IT_STOOD, resolved, title, description, cache: false };
}

export function notRun(reason: string): Trial {
  const nothing = { warnings: [], findings: [], usage: totalUsage([]), latencyMs: 0 };
  return { status: "not_run", reasons: [reason], ...nothing };
}

/** Reviews a change and grades the findings. Whatever fails, the trial says so and has no grades. */
export async function runTrial(
  configuration: Configuration,
  labelled: Case,
  { setup, judge, signal }: TrialOptions,
): Promise<Trial> {
  const startedAt = performance.now();
  const elapsed = (): number => Math.round(performance.now() - startedAt);
  let report: Report;
  try {
    const engine = createQuietEngine(setup, labelled.repository);
    const options = { ...toReviewOptions(configuration, labelled), signal };
    ({ report } = await engine.review(labelled.source, options));
  } catch (error) {
    const usage = { calls: 0, ...UNKNOWN_TOKENS };
    return {
      ...notRun(wordError(error, setup.settingNames)),
      status: "review_failed",
      usage,
      latencyMs: elapsed(),
    };
  }

  const { findings, usage, warnings } = report;
  const ungraded = {
    warnings,
    findings: findings.map(({ excerpt: _, ...finding }) => ({
      ...finding,
      grade: null,
      judged: [],
    })),
    usage,
    latencyMs: elapsed(),
  };
  if (report.status !== "success") {
    return { status: "review_failed", reasons: report.reasons, ...ungraded };
  }

  const pairs = nearbyPairs(findings, labelled, labelled.files);
  const { judged, failures } = judge
    ? await judgePairs(judge, pairs, findings, labelled, setup.settingNames)
    : { judged: [], failures: [] };
  if (failures.length > 0) return { status: "judge_failed", reasons: failures, ...ungraded };

  const grades = gradeFindings(findings.length, judge ? judged.filter(({ same }) => same) : pairs);
  const graded = ungraded.findings.map((each, index) => ({
    ...each,
    grade: grades[index] ?? null,
    judged: judged.flatMap(({ finding, place: _, ...verdict }) =>
      finding === index ? verdict : [],
    ),
  }));
  return { status: "scored", reasons: [], ...ungraded, findings: graded };
}

async function judgePairs(
  judge: Judge,
  pairs: readonly Pair[],
  findings: readonly Finding[],
  labelled: Case,
  names: SettingNames,
): Promise<{ judged: (Pair & Verdict)[]; failures: string[] }> {
  const settled = await Promise.allSettled(
    pairs.map(async (pair) => {
      const whole = findings[pair.finding];
      const finding = whole && listPlaces(whole)[pair.place ?? 0];
      const label = labelled[pair.list][pair.label];
      if (!finding || !label) throw new Error("A pair points outside its lists.");
      return { ...pair, ...(await judge.compare(finding, label)) };
    }),
  );
  const failures = settled.flatMap((each) =>
    each.status === "rejected" ? wordError(each.reason, names) : [],
  );
  return {
    judged: settled.flatMap((each) => (each.status === "fulfilled" ? each.value : [])),
    failures: [...new Set(failures)],
  };
}
