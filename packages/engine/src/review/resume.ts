import { InputError, type RunDetail, runDetailOf, stoppedReport } from "@revtrace/core";
import type { Repository } from "@revtrace/workspace";
import { reopen } from "../change/reopen.ts";
import { reopenOnForge, resumePosting } from "../pull-request/reopen.ts";
import { describeSettings } from "../settings/describe.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import type { ReviewOutcome, RunOptions } from "./options.ts";
import { openReviewer } from "./prepare.ts";
import { readTrustedRequest } from "./request.ts";
import { runReview, type StoredRun } from "./run.ts";
import { openRunsIn, readStoredChange, resolveRunReference } from "./stored-run.ts";

export async function resume(
  setup: Setup,
  reference?: string,
  options: RunOptions = {},
): Promise<ReviewOutcome> {
  const repository = await locateRepository(setup);
  const stateFolder = findStateFolder(setup, repository);
  const run = await openRunsIn(setup, stateFolder).resume(resolveRunReference(setup, reference));
  try {
    const request = readTrustedRequest(run, stateFolder);
    const post = resumePosting(setup, request.forge);
    const report = await run.readReport();
    if (report) setup.say(`Run ${run.runId} had already finished.`);
    const detail = report
      ? runDetailOf(report, await run.results())
      : await finishRun(setup, repository, { stateFolder, run, request }, options);
    const { allowIncomplete, format, output } = request;
    const presentation = { allowIncomplete, format, output };
    return { report: detail.report, detail, presentation, post: post && (() => post(detail)) };
  } finally {
    await run.release();
  }
}

/** Nothing is chosen again: the request has the settings, and the artifacts have the input. */
async function finishRun(
  setup: Setup,
  repository: Repository | undefined,
  stored: StoredRun,
  options: RunOptions,
): Promise<RunDetail> {
  const { stateFolder, run, request } = stored;
  const files = await readStoredChange(run);
  if (!files) {
    const reason = `Run ${run.runId} stopped before it had stored its change, so there is nothing to resume. Start the review again.`;
    // Closing it lets the next `resume` find an older run.
    await run.finish({ ...stoppedReport("reviewer_failed", reason), runId: run.runId });
    throw new InputError(reason);
  }

  const { source: local, forge, rules, checks, cacheScope: scope } = request;
  const aboutModels = describeSettings(setup, request);
  const place = { clone: repository, stateFolder, runChecks: checks !== null };
  using onForge = forge && (await reopenOnForge(setup, forge, files, place));
  const access = local
    ? await reopen(local, files, { here: repository?.root, ...rules, onWarning: setup.warn })
    : onForge;
  setup.say(`Resuming run ${run.runId}: ${run.manifest.label}.`);
  for (const line of aboutModels) setup.say(line);

  const use = { create: true, scope, fork: forge?.fork };
  await using opened = await openReviewer(setup, request, { ...access, repository }, use);
  // The pipeline restores the change from the run's artifacts, so it needs no diff.
  return await runReview(setup, { ...opened, input: { diff: "" } }, options, stored);
}
