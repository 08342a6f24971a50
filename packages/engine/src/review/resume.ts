import { join, sep } from "node:path";
import { openRunStore, type Run } from "@revtrace/artifact-store";
import { InputError, type RunDetail, runDetailOf, stoppedReport } from "@revtrace/core";
import { createReviewer } from "@revtrace/stages";
import type { Repository } from "@revtrace/workspace";
import { reopen } from "../change/reopen.ts";
import { type Context, findStateFolder, locateRepository } from "../context.ts";
import { reopenOnForge, resumePosting } from "../pull-request/reopen.ts";
import { describeSettings } from "../settings/describe.ts";
import { openCache } from "../stores/cache.ts";
import type { ReviewOutcome, RunOptions } from "./options.ts";
import { RunRequest } from "./request.ts";
import { toReviewerOptions } from "./reviewer.ts";
import { runAndStore } from "./run.ts";
import { readStoredChange, refuseFix, resolveRunReference } from "./stored-run.ts";

export async function resume(
  context: Context,
  reference?: string,
  options: RunOptions = {},
): Promise<ReviewOutcome> {
  const repository = await locateRepository(context);
  const stateFolder = findStateFolder(context, repository);
  const run = await openRunStore(stateFolder, {
    onWarning: context.warn,
    settingNames: context.settingNames,
  }).resume(resolveRunReference(context, reference));
  try {
    const request = readTrustedRequest(run, stateFolder);
    const post = resumePosting(context, request.forge);
    const report = await run.readReport();
    if (report) context.say(`Run ${run.runId} had already finished.`);
    const detail = report
      ? runDetailOf(report, await run.results())
      : await finishRun(context, { repository, stateFolder, run, request }, options);
    const { allowIncomplete, format, output } = request;
    const presentation = { allowIncomplete, format, output };
    return { report: detail.report, detail, presentation, post: post && (() => post(detail)) };
  } finally {
    await run.release();
  }
}

/** A run names the server that gets the user's key, so one from another folder is refused. */
function readTrustedRequest(run: Run, stateFolder: string): RunRequest {
  if (!run.path?.startsWith(join(stateFolder, sep))) {
    throw new InputError(
      `Run ${run.runId} is not in the state folder, ${stateFolder}. If you trust it, copy it into the runs folder there; to read it, use revtrace show.`,
    );
  }
  refuseFix(run);
  const { data } = RunRequest.safeParse(run.manifest.request);
  if (data) return data;
  throw new InputError(
    `This version of Revtrace can't read the options of run ${run.runId}. Upgrade it, or start the review again.`,
  );
}

/** Nothing is assembled again: the request has the settings, and the artifacts have the input. */
async function finishRun(
  context: Context,
  stored: {
    repository: Repository | undefined;
    stateFolder: string;
    run: Run;
    request: RunRequest;
  },
  options: RunOptions,
): Promise<RunDetail> {
  const { repository, stateFolder, run, request } = stored;
  const files = await readStoredChange(run);
  if (!files) {
    const reason = `Run ${run.runId} stopped before it had stored its change, so there is nothing to resume. Start the review again.`;
    // Closing it lets the next `resume` find an older run.
    await run.finish({ ...stoppedReport("reviewer_failed", reason), runId: run.runId });
    throw new InputError(reason);
  }

  const { source, forge, rules, checks, cacheScope: scope } = request;
  const aboutModels = describeSettings(context, request);
  const place = { clone: repository, stateFolder, runChecks: checks !== null };
  using onForge = forge && (await reopenOnForge(context, forge, files, place));
  const access = source
    ? await reopen(source, files, { here: repository?.root, ...rules, onWarning: context.warn })
    : onForge;
  context.say(`Resuming run ${run.runId}: ${run.manifest.label}.`);
  for (const line of aboutModels) context.say(line);

  const use = { create: true, scope, fork: forge?.fork };
  await using cache = await openCache(context, repository, use);
  const reviewer = createReviewer(await toReviewerOptions(context, request, { access, cache }));
  // The pipeline restores the change from the run's artifacts, so it needs no diff.
  return await runAndStore(context, { ...stored, reviewer, cache, input: { diff: "" } }, options);
}
