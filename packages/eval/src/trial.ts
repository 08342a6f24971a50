import {
  type Finding,
  listPlaces,
  Report,
  type SettingNames,
  Usage,
  wordError,
} from "@revtrace/core";
import { Unanswered } from "@revtrace/core/internal";
import { findAgentName, type Setup } from "@revtrace/engine/internal";
import { openWithoutWorkingTree } from "@revtrace/workspace/internal";
import { z } from "zod";
import type { AgentWork } from "./agent.ts";
import type { Case } from "./cases/cases.ts";
import { createQuietEngine, lendCode, toReviewOptions } from "./past-change.ts";
import { type Configuration, type Trial, Verdict } from "./result.ts";
import type { Judge } from "./scoring/judge.ts";
import { gradeFindings, nearbyPairs, type Pair } from "./scoring/match.ts";
import { totalUsage, UNKNOWN_TOKENS } from "./scoring/score.ts";

export interface TrialOptions {
  setup: Setup;
  judge: Judge | undefined;
  /** Each trial adds what the judge used for it. */
  judgeUsages: Usage[];
  agent: AgentWork;
  /** Where the calling agent may be lent a change's code, if its repository lasts. */
  findFolder: (() => string) | undefined;
  signal: AbortSignal;
}

const Reviewed = z.object({ report: Report, latencyMs: z.number() });
/** A verdict for each pair, or why there is none. */
const Judged = z.object({ verdicts: z.array(Verdict.or(z.string())), usage: Usage });

export function notRun(reason: string): Trial {
  const nothing = { warnings: [], findings: [], usage: totalUsage([]), latencyMs: 0 };
  return { status: "not_run", reasons: [reason], ...nothing };
}

/**
 * Reviews a change and grades the findings. Whatever fails, the trial says so and has no grades.
 * It rejects only with `Unanswered`.
 */
export async function runTrial(
  configuration: Configuration,
  labelled: Case,
  { setup, judge, judgeUsages, agent, findFolder, signal }: TrialOptions,
): Promise<Trial> {
  const startedAt = performance.now();
  const elapsed = (): number => Math.round(performance.now() - startedAt);
  const key = JSON.stringify([configuration, labelled.name, labelled.files]);
  let reviewed: z.infer<typeof Reviewed>;
  try {
    reviewed = await agent.once(`review ${key}`, Reviewed, async () => {
      const { repository, source } = labelled;
      const reading =
        findAgentName(configuration) &&
        findFolder &&
        (await lendCode(repository, source.head, findFolder()));
      const engine = createQuietEngine(setup, await openWithoutWorkingTree(repository));
      const { report } = await engine.review(source, {
        ...toReviewOptions(configuration, labelled),
        relay: agent.relayTo(configuration.model, reading),
        signal,
      });
      return { report, latencyMs: elapsed() };
    });
  } catch (error) {
    if (error instanceof Unanswered) throw error;
    const usage = { calls: 0, ...UNKNOWN_TOKENS };
    return {
      ...notRun(wordError(error, setup.settingNames)),
      status: "review_failed",
      usage,
      latencyMs: elapsed(),
    };
  }

  const { report, latencyMs } = reviewed;
  const { findings, usage, warnings } = report;
  const ungraded = {
    warnings,
    findings: findings.map(({ excerpt: _, ...finding }) => ({
      ...finding,
      grade: null,
      judged: [],
    })),
    usage,
    latencyMs,
  };
  if (report.status !== "success") {
    return { status: "review_failed", reasons: report.reasons, ...ungraded };
  }

  const pairs = nearbyPairs(findings, labelled, labelled.files);
  const about = JSON.stringify([pairs, labelled.expected, labelled.rejected]);
  const { verdicts, usage: judgeUsage } = judge
    ? await agent.once(`judge ${key} ${about}`, Judged, () =>
        judgePairs(judge, pairs, findings, labelled, setup.settingNames),
      )
    : { verdicts: [], usage: totalUsage([]) };
  judgeUsages.push(judgeUsage);
  const failures = [...new Set(verdicts.filter((verdict) => typeof verdict === "string"))];
  if (failures.length > 0) return { status: "judge_failed", reasons: failures, ...ungraded };

  const judged = pairs.flatMap((pair, at) => {
    const verdict = verdicts[at];
    return typeof verdict === "object" ? { ...pair, ...verdict } : [];
  });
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
): Promise<z.infer<typeof Judged>> {
  const settled = await Promise.allSettled(
    pairs.map(async (pair) => {
      const whole = findings[pair.finding];
      const finding = whole && listPlaces(whole)[pair.place ?? 0];
      const label = labelled[pair.list][pair.label];
      if (!finding || !label) throw new Error("A pair points outside its lists.");
      return judge.compare(finding, label);
    }),
  );
  const usage = judge.takeUsage();
  const verdicts = settled.map((each) => {
    if (each.status === "fulfilled") return each.value;
    if (each.reason instanceof Unanswered) throw each.reason;
    return wordError(each.reason, names);
  });
  return { verdicts, usage };
}
