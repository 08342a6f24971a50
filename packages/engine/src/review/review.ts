import { openRunStore } from "@revtrace/artifact-store";
import { type ReviewPlan, type RunDetail, runDetailOf } from "@revtrace/core";
import { type Context, findStateFolder } from "../context.ts";
import { describeSettings } from "../settings/describe.ts";
import { NO_REPOSITORY } from "../stores/scope.ts";
import { counted } from "../wording.ts";
import { toFailureReport } from "./failure.ts";
import { type OpenSource, openSource } from "./open-source.ts";
import type { ChangeSource, ReviewOptions, ReviewOutcome } from "./options.ts";
import { prepareReview } from "./prepare.ts";
import type { RunRequest } from "./request.ts";
import { runAndStore, runPipeline } from "./run.ts";

export async function review(
  context: Context,
  source: ChangeSource,
  options: ReviewOptions = {},
): Promise<ReviewOutcome> {
  let forge: OpenSource["forge"];
  let detail: RunDetail;
  try {
    using opened = await openSource(context, source, options);
    forge = opened.forge;
    detail = await reviewChange(context, opened, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!options.errorsAsReport) throw error;
    detail = runDetailOf(toFailureReport(error, context.settingNames), []);
  }
  const { pullRequest, post } = forge ?? {};
  const { presentation = {} } = options;
  return {
    report: detail.report,
    detail,
    presentation,
    pullRequest,
    post: post && (() => post(detail)),
  };
}

export async function plan(
  context: Context,
  source: ChangeSource,
  { quick, ...options }: ReviewOptions & { quick?: boolean } = {},
): Promise<ReviewPlan> {
  using opened = await openSource(context, source, options);
  await using prepared = await prepareReview(context, opened, options, { createCache: false });
  return await prepared.reviewer.plan(prepared.input, { quick });
}

async function reviewChange(
  context: Context,
  opened: OpenSource,
  options: ReviewOptions,
): Promise<RunDetail> {
  await using prepared = await prepareReview(context, opened, options, { createCache: true });
  const { resolved, cache, branch } = prepared;
  const { label, source, untrackedFiles } = opened.change;

  const aboutModels = describeSettings(context, resolved);
  const untracked = source ? `, with ${counted(untrackedFiles, "untracked file")}` : "";
  for (const line of [`Reviewing ${label}${untracked}.`, ...aboutModels]) context.say(line);
  if (cache?.team) context.say(`Cache and history: ${cache.team.address}, as ${cache.scope}.`);
  if (options.keepRun === false) {
    return runDetailOf(await runPipeline(context, prepared, options), []);
  }

  const { allowIncomplete = false, format, output } = options.presentation ?? {};
  const request: RunRequest = {
    schemaVersion: 1,
    ...resolved,
    source,
    forge: opened.forge?.source,
    branch,
    cacheScope: cache?.scope ?? NO_REPOSITORY,
    allowIncomplete,
    format,
    output,
  };
  const stateFolder = findStateFolder(context, opened.repository);
  const run = await openRunStore(stateFolder, {
    onWarning: context.warn,
    settingNames: context.settingNames,
  }).create({ label, request });
  return await runAndStore(context, { ...prepared, stateFolder, run, request }, options);
}
