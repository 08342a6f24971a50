import { openRunStore } from "@revtrace/artifact-store";
import { type Report, type RunDetail, runDetailOf } from "@revtrace/core";
import type { PRReviewETraceStore } from "@revtrace/etrace-cache";
import type { Applied, ChangeRef, PullRequest, Push } from "@revtrace/forge";
import { findForgeKind } from "@revtrace/forge/internal";
import { openCache } from "@revtrace/engine/internal";
import { chooseExitCode } from "../exit-code.ts";
import { toFailureReport } from "../report-stop.ts";
import { describeSettings } from "@revtrace/engine/internal";
import { prepareReview } from "@revtrace/engine/internal";
import { repositoryIfAny } from "@revtrace/engine/internal";
import type { SettingOptions, RunRequest } from "@revtrace/engine/internal";
import { type StateOptions, stateFolder } from "@revtrace/engine/internal";
import type { ForgeAccess } from "@revtrace/engine/internal";
import { type ForgeChange, openPullRequest, openPush } from "@revtrace/engine/internal";
import type { PostingOptions } from "@revtrace/engine/internal";

/** `kind` is the id of a `ForgeKind`. */
export type ForgeTarget = { kind?: string } & ({ pullRequest: ChangeRef } | { push: Push });

/** The command line's flags, by their camel-case names. `REVTRACE_*` variables don't set them. */
export interface SettingOptions extends SettingOptions, StateOptions {
  allowIncomplete?: boolean;
}

export interface ForgeHooks {
  /** In place of the state folder's cache. The caller closes it. */
  store?: PRReviewETraceStore | undefined;
  /** Whether to post the review of a pull request. */
  post?: boolean | undefined;
  /** Its `secret` also decides which earlier comments are believed. */
  posting?: PostingOptions | undefined;
  /** Why no model may be used, and the cure. The review is then `partial`. */
  withoutModel?: string | undefined;
  /** For a caller that has no flags: rewrites the advice in the report's reasons and warnings. */
  reword?: ((message: string) => string) | undefined;
  signal?: AbortSignal | undefined;
  /** Both may be given untrusted text. */
  onProgress?: ((message: string) => void) | undefined;
  onWarning?: ((message: string) => void) | undefined;
}

export interface ForgeReview {
  report: Report;
  detail: RunDetail;
  /** Null when no run began, or none could be stored. */
  runFolder: string | null;
  /** The review's own, whatever became of the posting. */
  exitCode: number;
  /** Null for a push, and for a pull request that could not be read. */
  pullRequest: PullRequest | null;
  /** Null when posting was not asked for, or the pull request could not be read. */
  posting: Applied | null;
}

/**
 * Reviews a pull request or a push, with or without a clone. It prints no report, and what goes
 * wrong is a report too: it rejects only when `signal` aborts.
 */
export async function reviewOnForge(
  target: ForgeTarget,
  flags: SettingOptions,
  env: NodeJS.ProcessEnv,
  hooks: ForgeHooks = {},
): Promise<ForgeReview> {
  const { post, posting, signal, onProgress } = hooks;
  let opened: ForgeChange | undefined;
  let detail: RunDetail;
  try {
    const forge = findForgeKind(target.kind).connect({ env, signal, onWait: onProgress });
    const clone = await repositoryIfAny(flags);
    const access = { forge, clone, stateFolder: stateFolder(flags, clone), signal };
    const options = { config: flags.config, runChecks: flags.runChecks, post, posting };
    using change = await ("push" in target
      ? openPush(target.push, access, options)
      : openPullRequest(target.pullRequest, access, options));
    opened = change;
    detail = await runReview(change, access, flags, env, hooks);
  } catch (error) {
    signal?.throwIfAborted();
    detail = runDetailOf(reworded(toFailureReport(error), hooks), []);
  }
  const { report } = detail;
  return {
    report,
    detail,
    runFolder: report.artifactPath,
    exitCode: chooseExitCode(report, report.artifactPath !== null && flags.allowIncomplete),
    pullRequest: opened?.pullRequest ?? null,
    // A review that could not start is posted too, or the last push's pass would still show.
    posting: (await opened?.post?.(detail)) ?? null,
  };
}

function reworded(report: Report, { reword }: ForgeHooks): Report {
  if (!reword) return report;
  return {
    ...report,
    reasons: report.reasons.map(reword),
    warnings: report.warnings.map(reword),
    files: report.files.map((file) => ({ ...file, reason: file.reason && reword(file.reason) })),
  };
}

async function runReview(
  { change, source, scope }: ForgeChange,
  { clone, ...access }: ForgeAccess,
  flags: SettingOptions,
  env: NodeJS.ProcessEnv,
  hooks: ForgeHooks,
): Promise<RunDetail> {
  const { store, withoutModel, signal, onProgress, onWarning = () => {} } = hooks;
  const use = { create: !store, scope, fork: source.fork, env, onWarning };
  await using own = await openCache(flags, clone, use);
  const cache = { store: store ?? own.store, scope: own.scope };
  const wiring = { env, cache, withoutModel, onWarning };
  const { recipe, reviewer, input } = await prepareReview(flags, change, wiring);
  const { allowIncomplete = false } = flags;
  const request: RunRequest = {
    schemaVersion: 1,
    ...recipe,
    source: null,
    // The command line, which would resume this run, doesn't have the posting options.
    forge: { ...source, postAsOf: null },
    cacheScope: cache.scope,
    allowIncomplete,
  };
  for (const line of [`Reviewing ${change.label}.`, ...describeSettings(recipe, env)]) {
    onProgress?.(line);
  }
  const runs = openRunStore(access.stateFolder, { onWarning });
  const run = await runs.create({ label: change.label, request });
  const result = await reviewer.review(input, { signal, artifacts: run }).catch(async (error) => {
    await run.release();
    throw error;
  });
  const report = reworded(result, hooks);
  await run.finish(report);
  await own.share?.(run);
  return runDetailOf(report, await run.results());
}
