import type { Report, ReviewState } from "@revtrace/core";
import { Outcome, sumSpent, usageOfCalls } from "@revtrace/core/internal";
import { summariseStages } from "../../runtime/logs/stage-table.ts";
import { listReaders } from "../outcome/readers.ts";
import type { ActiveRun, StageBody } from "../run.ts";

export const reportStage: StageBody<ReviewState> = (state, { run }) => ({
  finalReport: buildReport(state, run),
});

export function buildReport(state: ReviewState, run: ActiveRun): Report {
  const { results, runId, path } = run.runLog;
  const rejected = state.discarded.filter(({ outcome }) => outcome === "rejected").length;
  const readers = listReaders(state.units, results);

  return {
    schemaVersion: 1,
    runId,
    artifactPath: path,
    ...Outcome.parse(state.outcome),
    warnings: collectWarnings(state.warnings, run, readers),
    summary: state.summary,
    model: nameModel(run),
    ...(readers.length > 0 && { readers }),
    findings: state.findings,
    ...(state.dismissed.length > 0 && { dismissed: state.dismissed }),
    ...(state.followUps.length > 0 && { earlier: state.followUps }),
    ...(state.answers.length > 0 && { answers: state.answers }),
    discarded: { rejected, ungrounded: state.discarded.length - rejected },
    files: state.coverage,
    stages: summariseStages(results),
    usage: usageOfCalls(results.flatMap((result) => result.calls)),
    etrace: tierCounts(state),
    saved: sumSpent(state.reused.map(({ saved }) => saved)),
  };
}

/** A unit whose shortcut failed is counted under the tier that it fell back to. */
function tierCounts({ recalls, units, unitResults }: ReviewState): Report["etrace"] {
  const tiers = new Map(unitResults.map(({ index, tier }) => [index, tier]));
  const ended = new Map(
    units.flatMap(({ index, parts }) => parts.map(({ path }) => [path, tiers.get(index)])),
  );
  const counts = { reused: 0, skeleton: 0, pattern: 0, adapt: 0, miss: 0 };
  for (const { path, tier } of recalls) counts[ended.get(path) ?? tier] += 1;
  return counts;
}

export function nameModel({ models }: ActiveRun): Report["model"] {
  return models ? { provider: models.main.provider, id: models.main.id } : null;
}

export function collectWarnings(
  ofStages: readonly string[],
  { models, cache }: ActiveRun,
  readers?: Report["readers"],
): string[] {
  const others = [
    models?.budget.warnings,
    models?.fallbacks.listWarnings(readers),
    cache?.warnings,
  ];
  return [...new Set([...ofStages, ...others.flatMap((some) => some ?? [])])];
}

/** The `report` stage's report, with the time and the warnings of the stages from there on. */
export function completeReport({ finalReport, warnings }: ReviewState, run: ActiveRun): Report {
  const stages = summariseStages(run.runLog.results);
  return {
    ...(finalReport as Report),
    stages,
    warnings: collectWarnings(warnings, run, finalReport?.readers),
  };
}
