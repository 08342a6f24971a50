import { join } from "node:path";
import { InputError, wordProblem } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type ChangeInput, createReviewer, type Reviewer } from "@revtrace/stages";
import { findAgentName } from "../agent/review-relay.ts";
import type { Change, RepositoryAccess } from "../change/change.ts";
import { loadConfig, warnOfConfigEdits } from "../config/load.ts";
import { loadDismissals } from "../dismiss/load.ts";
import { type ResolvedSettings, resolveSettings } from "../settings/settings.ts";
import { findStateFolder, type Setup } from "../setup.ts";
import { type CacheUse, type OpenCache, openCache } from "../stores/cache.ts";
import { findScope } from "../stores/scope.ts";
import { readOpenFindings } from "./branch-findings.ts";
import type { OpenChange } from "./open-change.ts";
import type { EngineReviewOptions } from "./options.ts";
import { listLeftOut } from "./paths.ts";
import { toReviewerOptions } from "./reviewer.ts";

/** Disposing of it closes the cache. */
export interface OpenReviewer extends AsyncDisposable {
  reviewer: Reviewer;
  cache: Pick<OpenCache, "store" | "scope" | "team"> | undefined;
}

interface PreparedReview extends OpenReviewer {
  resolved: ResolvedSettings;
  input: ChangeInput;
  /** The name that a local change's open findings are kept under. */
  branch: string | undefined;
}

/**
 * Assembles a new review: its settings, dismissals, open findings and reviewer. It calls no model,
 * and writes nothing unless `createCache` is set.
 */
export async function prepareReview(
  setup: Setup,
  change: OpenChange,
  options: EngineReviewOptions,
  { createCache }: { createCache: boolean },
): Promise<PreparedReview> {
  const { openFindings = true, localDismissals = true, paths = [] } = options;
  const { resolved, warnings } = await chooseSettings(setup, change, options);
  const dismissed = await loadDismissals(change, { local: localDismissals && !setup.isCI });
  const open = openFindings ? await readOpenFindings(setup, change) : undefined;
  const { input: read, forge } = change;
  const input: ChangeInput = {
    ...read,
    title: options.title ?? read.title,
    description: options.description ?? read.description,
    leftOut: paths.length > 0 ? listLeftOut(setup, change, paths) : undefined,
    earlier: openFindings ? (open?.earlier ?? read.earlier) : undefined,
    dismissals: [...dismissed.dismissals, ...(read.dismissals ?? [])],
    warnings: [...(read.warnings ?? []), ...warnings, ...dismissed.warnings],
  };
  const use = { create: createCache, scope: forge?.scope, fork: forge?.address.fork };
  const opened = await openReviewer(setup, resolved, change, use, options);
  return { ...opened, resolved, input, branch: open?.branch };
}

/** The one place where a reviewer is made, for a new review or a resumed one. */
export async function openReviewer(
  setup: Setup,
  resolved: ResolvedSettings,
  access: RepositoryAccess & Pick<OpenChange, "repository">,
  use: CacheUse,
  options: EngineReviewOptions = {},
): Promise<OpenReviewer> {
  const { repository } = access;
  // An agent may be reviewing its own work, so what it once passed must not pass a required check.
  const given = setup.isCI && findAgentName(resolved) ? false : options.cache;
  // It holds nothing until its first use, so a failure below has nothing to close.
  const own = given === undefined ? await openCache(setup, repository, use) : undefined;
  const cache = given
    ? { store: given.store, scope: given.scope ?? use.scope ?? (await findScope(repository)) }
    : own;
  const parseCacheFile =
    own && use.create ? join(findStateFolder(setup, repository), "parsed.sqlite") : undefined;
  const parts = await toReviewerOptions(setup, resolved, {
    ...options,
    access,
    cache,
    parseCacheFile,
  });
  const close = async (): Promise<void> => own?.store.close();
  return { reviewer: createReviewer(parts), cache, [Symbol.asyncDispose]: close };
}

async function chooseSettings(
  setup: Setup,
  change: Change,
  options: EngineReviewOptions,
): Promise<{ resolved: ResolvedSettings; warnings: string[] }> {
  const { cwd, env, settingNames } = setup;
  if (options.resolved) return { resolved: options.resolved, warnings: [] };
  if (options.runChecks && !change.checksWith) {
    throw new InputError(
      phrase`${setting.runChecks} needs a repository. Use ${setting.repo} DIR in place of ${setting.diff}.`,
    );
  }
  const config = await loadConfig(setup, options.config, change.configFrom ?? change.workspace, {
    forge: change.forge?.address.kind,
    signal: options.signal,
  });
  const chosen = options.withoutModel ? { ...options, provider: "none" } : options;
  const { resolved, warnings } = resolveSettings(chosen, config, env);
  if (options.withoutModel) resolved.model = "missing";
  const aboutEdits = await warnOfConfigEdits(cwd, options.config, change);
  return {
    resolved,
    warnings: [...aboutEdits, ...warnings].map((one) => wordProblem(one, settingNames)),
  };
}
