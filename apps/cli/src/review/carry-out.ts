import type { Run } from "@revtrace/artifact-store";
import { InputError, type Report, runDetailOf } from "@revtrace/core";
import type { ChangeInput, Reviewer } from "@revtrace/stages";
import { EXIT, chooseExitCode } from "../exit-code.ts";
import type { Post } from "@revtrace/engine/internal";
import { say } from "../stderr.ts";
import { exitCodeAfter, untilStopped } from "../stop-signals.ts";
import { shellQuote } from "@revtrace/engine/internal";
import { keepOpenFindings } from "@revtrace/engine/internal";
import { printReport } from "./print-report.ts";
import type { RunFlags, RunRequest } from "@revtrace/engine/internal";
import type { Watch } from "./watch.ts";

export interface Job {
  /** The state folder. */
  state: string;
  run: Run;
  request: RunRequest;
  reviewer: Reviewer;
  change: ChangeInput;
  watch: Watch;
  flags: RunFlags;
  post?: Post | undefined;
}

/** Runs a review, new or resumed, to its report and its exit code. */
export async function carryOut(job: Job): Promise<void> {
  const { run, reviewer, change, watch } = job;
  const outcome = await untilStopped(
    (signal) => reviewer.review(change, { observers: watch.observers, signal, artifacts: run }),
    () => watch.finish(reviewer),
  );
  if (typeof outcome === "string") {
    await run.release();
    say(run.path === null ? "Interrupted." : `Interrupted. To finish: ${resumeCommand(job)}`);
    process.exitCode = exitCodeAfter(outcome);
    return;
  }
  await keepOpenFindings(job.state, job.request, outcome);
  await run.finish(outcome);
  await deliver(outcome, job);
}

/** Prints a finished run's report, sets its exit code and, if asked, posts it. */
export async function deliver(
  report: Report,
  job: Pick<Job, "run" | "request" | "flags" | "post">,
): Promise<void> {
  const { run, request, flags, post } = job;
  const results = await run.results();
  process.exitCode = chooseExitCode(report, request.allowIncomplete);
  try {
    await printReport(report, results, flags);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    say(`error: ${error.message}`);
    process.exitCode = EXIT.inputError;
  }
  if (!post) return;
  const { postAndTell } = await import("./post.ts");
  await postAndTell(post, runDetailOf(report, results), resumeCommand(job));
}

function resumeCommand({ run, flags }: Pick<Job, "run" | "flags">): string {
  const places = Object.entries({ "--repo": flags.repo, "--state-dir": flags.stateDir });
  const given = places.flatMap(([flag, path]) => (path ? `${flag} ${shellQuote(path)}` : []));
  return ["revtrace resume", run.runId, ...given].join(" ");
}
