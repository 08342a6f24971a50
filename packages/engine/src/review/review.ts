import type { ReviewPlan, RunDetail } from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { AnswersNeeded } from "../agent/answers-needed.ts";
import { findAgentName } from "../agent/review-relay.ts";
import { digestFiles } from "../agent/unchanged.ts";
import { describeSettings } from "../settings/describe.ts";
import { findStateFolder, type Setup } from "../setup.ts";
import { NO_REPOSITORY } from "../stores/scope.ts";
import { toFailedRun } from "./failure.ts";
import { toHandedOn } from "./hand-on.ts";
import { type OpenChange, openChange } from "./open-change.ts";
import type { ChangeSource, EngineReviewOptions, ReviewOutcome } from "./options.ts";
import { prepareReview } from "./prepare.ts";
import type { RunRequest } from "./request.ts";
import { runReview } from "./run.ts";
import { openRunsIn } from "./stored-run.ts";
import { findSubject, labelRun } from "./subject.ts";

export async function review(
  setup: Setup,
  source: ChangeSource,
  options: EngineReviewOptions = {},
): Promise<ReviewOutcome> {
  let forge: OpenChange["forge"];
  let detail: RunDetail;
  try {
    using change = await openChange(setup, source, options);
    forge = change.forge;
    detail = await reviewChange(setup, change, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!options.errorsAsReport || error instanceof AnswersNeeded) throw error;
    detail = toFailedRun(error, setup.settingNames);
  }
  const { pullRequest, post } = forge ?? {};
  const { report } = detail;
  const { presentation = {} } = options;
  const { instructions } = options.resolved?.settings ?? options;
  const posted = { ...detail, report: toHandedOn(report, instructions) };
  return { report, detail, presentation, pullRequest, post: post && (() => post(posted)) };
}

export async function plan(
  setup: Setup,
  source: ChangeSource,
  { quick, ...options }: EngineReviewOptions & { quick?: boolean } = {},
): Promise<ReviewPlan> {
  using change = await openChange(setup, source, options);
  await using prepared = await prepareReview(setup, change, options, { createCache: false });
  return await prepared.reviewer.plan(prepared.input, { quick });
}

async function reviewChange(
  setup: Setup,
  change: OpenChange,
  options: EngineReviewOptions,
): Promise<RunDetail> {
  await using prepared = await prepareReview(setup, change, options, { createCache: true });
  const { resolved, cache, branch } = prepared;
  const { label, address, untrackedFiles = 0 } = change;

  const aboutModels = describeSettings(setup, resolved);
  const untracked = address ? `, with ${formatCount(untrackedFiles, "untracked file")}` : "";
  for (const line of [`Reviewing ${label}${untracked}.`, ...aboutModels]) setup.say(line);
  if (cache?.team) setup.say(`Cache and history: ${cache.team.address}, as ${cache.scope}.`);
  if (options.keepRun === false) return await runReview(setup, prepared, options);

  const { allowIncomplete = false, format, output } = options.presentation ?? {};
  const subject = await findSubject(change);
  const request: RunRequest = {
    schemaVersion: 1,
    ...resolved,
    source: address ?? null,
    forge: change.forge?.address,
    branch,
    fileDigests:
      address && findAgentName(resolved)
        ? digestFiles(change.input.diff, address.root, output)
        : undefined,
    cacheScope: cache?.scope ?? NO_REPOSITORY,
    allowIncomplete,
    format,
    output,
    subject,
  };
  const stateFolder = findStateFolder(setup, change.repository);
  const run = await openRunsIn(setup, stateFolder).create({ label: labelRun(subject), request });
  return await runReview(setup, prepared, options, { stateFolder, run, request });
}
