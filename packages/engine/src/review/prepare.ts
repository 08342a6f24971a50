import { InputError, wordProblem } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type ChangeInput, createReviewer, type Reviewer } from "@revtrace/stages";
import type { Change } from "../change/change.ts";
import { loadConfig, warnOfConfigEdits } from "../config/load.ts";
import type { Context } from "../context.ts";
import { loadDismissals } from "../dismiss/load.ts";
import { type ResolvedSettings, resolveSettings } from "../settings/settings.ts";
import { type OpenCache, openCache } from "../stores/cache.ts";
import { findScope } from "../stores/scope.ts";
import { readOpenFindings } from "./branch-findings.ts";
import type { OpenSource } from "./open-source.ts";
import type { ReviewOptions } from "./options.ts";
import { toReviewerOptions } from "./reviewer.ts";

/** Disposing of it closes the cache. */
export interface PreparedReview extends AsyncDisposable {
  resolved: ResolvedSettings;
  reviewer: Reviewer;
  input: ChangeInput;
  cache: Pick<OpenCache, "store" | "scope" | "team"> | undefined;
  /** The name that a local change's open findings are kept under. */
  branch: string | undefined;
}

/**
 * The one place where a review is assembled: its settings, dismissals, open findings and cache.
 * It calls no model, and writes nothing unless `createCache` is set.
 */
export async function prepareReview(
  context: Context,
  { change, repository, forge }: OpenSource,
  options: ReviewOptions,
  { createCache }: { createCache: boolean },
): Promise<PreparedReview> {
  const { openFindings = true, localDismissals = true } = options;
  const { resolved, warnings } = await chooseSettings(context, change, options);
  const dismissed = await loadDismissals(change, { local: localDismissals && !context.isCI });
  const open = openFindings ? await readOpenFindings(context, change, repository) : undefined;
  const changeInput = change.input;
  const input: ChangeInput = {
    ...changeInput,
    title: options.title ?? changeInput.title,
    description: options.description ?? changeInput.description,
    earlier: openFindings ? (open?.earlier ?? changeInput.earlier) : undefined,
    dismissals: [...dismissed.dismissals, ...(changeInput.dismissals ?? [])],
    warnings: [...(changeInput.warnings ?? []), ...warnings, ...dismissed.warnings],
  };

  const callersCache = options.cache;
  const cacheOptions = { create: createCache, scope: forge?.scope, fork: forge?.source.fork };
  const ownCache =
    callersCache === undefined ? await openCache(context, repository, cacheOptions) : undefined;
  const close = async (): Promise<void> => ownCache?.store.close();
  try {
    const cache = callersCache
      ? {
          store: callersCache.store,
          scope: callersCache.scope ?? cacheOptions.scope ?? (await findScope(repository)),
        }
      : ownCache;
    const reviewer = createReviewer(
      await toReviewerOptions(context, resolved, { ...options, access: change, cache }),
    );
    return { resolved, reviewer, input, cache, branch: open?.branch, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function chooseSettings(
  { cwd, env, settingNames }: Context,
  change: Change,
  options: ReviewOptions,
): Promise<{ resolved: ResolvedSettings; warnings: string[] }> {
  if (options.resolved) return { resolved: options.resolved, warnings: [] };
  if (options.runChecks && !change.checksWith) {
    throw new InputError(
      phrase`${setting.runChecks} needs a repository. Use ${setting.repo} DIR in place of ${setting.diff}.`,
    );
  }
  const config = await loadConfig(cwd, options.config, change.configFrom ?? change.workspace);
  const chosen = options.withoutModel ? { ...options, provider: "none" } : options;
  const { resolved, warnings } = resolveSettings(chosen, config, env);
  if (options.withoutModel) resolved.model = "missing";
  const aboutEdits = await warnOfConfigEdits(cwd, options.config, change);
  return {
    resolved,
    warnings: [...aboutEdits, ...warnings].map((one) => wordProblem(one, settingNames)),
  };
}
