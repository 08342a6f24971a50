import { InputError, type RunDetail, runDetailOf, stoppedReport } from "@revtrace/core";
import type { Repository } from "@revtrace/workspace";
import { findAgentName } from "../agent/review-relay.ts";
import { reopenUnchanged } from "../agent/unchanged.ts";
import type { LocalAddress, RepositoryAccess } from "../change/change.ts";
import { reopen } from "../change/reopen.ts";
import { reopenOnForge, resumePosting } from "../pull-request/reopen.ts";
import { describeSettings } from "../settings/describe.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { toHandedOn } from "./hand-on.ts";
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
    return await continueReview(setup, { repository, stateFolder, run }, options);
  } finally {
    await run.release();
  }
}

/** Goes on with a run that the caller has taken over, or gives the outcome of a finished one. */
export async function continueReview(
  setup: Setup,
  { repository, ...held }: Omit<StoredRun, "request"> & { repository: Repository | undefined },
  options: RunOptions,
): Promise<ReviewOutcome> {
  const { run, stateFolder } = held;
  const request = readTrustedRequest(run, stateFolder);
  const post = resumePosting(setup, request.forge);
  const report = await run.readReport();
  if (report) setup.say(`Run ${run.runId} had already finished.`);
  const detail = report
    ? runDetailOf(report, await run.results())
    : await finishRun(setup, repository, { ...held, request }, options);
  const { allowIncomplete, format, output } = request;
  const presentation = { allowIncomplete, format, output };
  const posted = { ...detail, report: toHandedOn(detail.report, request.settings.instructions) };
  return { report: detail.report, detail, presentation, post: post && (() => post(posted)) };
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
  const here = repository?.root;
  const reopenLocal = (address: LocalAddress): Promise<RepositoryAccess> =>
    findAgentName(request)
      ? reopenUnchanged(run.runId, address, request, here)
      : reopen(address, files, { here, ...rules, onWarning: setup.warn });
  const access = local ? await reopenLocal(local) : onForge;
  if (!stored.offer) {
    for (const line of [`Resuming run ${run.runId}: ${run.manifest.label}.`, ...aboutModels])
      setup.say(line);
  }

  const use = { create: true, scope, fork: forge?.fork };
  await using opened = await openReviewer(setup, request, { ...access, repository }, use);
  // The pipeline restores the change from the run's artifacts, so it needs no diff.
  return await runReview(setup, { ...opened, input: { diff: "" } }, options, stored);
}
