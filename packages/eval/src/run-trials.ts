import { Unanswered } from "@revtrace/core/internal";
import type { Case } from "./cases/cases.ts";
import { describeTrial } from "./render/wording.ts";
import type { ChangeResult, Configuration, Trial } from "./result.ts";
import { notRun, runTrial, type TrialOptions } from "./trial.ts";

/** By then the fault is in the set-up, and going on would only take time or money. */
export const FAILURES_BEFORE_GIVING_UP = 3;

/** One review at a time, so that each one's time is its own. The configurations take turns. */
export async function runTrials(
  cases: readonly Case[],
  configurations: readonly Configuration[],
  options: TrialOptions,
): Promise<ChangeResult[]> {
  const results: ChangeResult[] = [];
  for (const [index, labelled] of cases.entries()) {
    const { name, language, expected, rejected } = labelled;
    const trials: Trial[] = [];
    for (const [at, configuration] of configurations.entries()) {
      const earlier = results.flatMap((result) => result.trials[at] ?? []);
      const reason = reasonToStop(earlier, options);
      const trial = reason
        ? notRun(reason)
        : await runTrial(configuration, labelled, options).catch(skipUnanswered);
      trials.push(trial);
      if (trial.status === "not_run") continue;
      const who = configurations.length > 1 ? `, ${configuration.name}` : "";
      options.setup.say(
        `[${index + 1}/${cases.length}] ${name}${who}: ${describeTrial(trial, expected.length)}`,
      );
    }
    results.push({ name, language, expected, rejected, trials });
  }
  return results;
}

/** The other trials go on, so that the calling agent gets all of their requests at once. */
function skipUnanswered(error: unknown): Trial {
  if (error instanceof Unanswered) return notRun(error.message);
  throw error;
}

function reasonToStop(earlier: readonly Trial[], { judge, signal }: TrialOptions): string | null {
  if (signal.aborted) return "The evaluation was interrupted.";
  if (judge?.fatalError) return "The judge can't be used, so no more reviews were paid for.";
  const latest = earlier
    .filter(({ status }) => status !== "not_run")
    .slice(-FAILURES_BEFORE_GIVING_UP);
  const failing = latest.filter(({ status }) => status !== "scored");
  return failing.length === FAILURES_BEFORE_GIVING_UP
    ? `${FAILURES_BEFORE_GIVING_UP} changes in a row got no score, so the rest were not tried.`
    : null;
}
