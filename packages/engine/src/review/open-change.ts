import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { ChangeSelection, type Repository } from "@revtrace/workspace";
import { readBareDiff } from "../change/bare-diff.ts";
import type { Change, LoadIgnore } from "../change/change.ts";
import { readFromRepository } from "../change/local.ts";
import { loadConfig } from "../config/load.ts";
import { locateRepository, type Setup } from "../setup.ts";
import type { ChangeSource, EngineReviewOptions } from "./options.ts";

/** A change that has been read. Disposing of it releases any commits that were fetched. */
export interface OpenChange extends Change, Disposable {
  /** The repository that the caller is in. For a diff or a forge's change, it may be unrelated. */
  repository: Repository | undefined;
}

export async function openChange(
  setup: Setup,
  source: ChangeSource,
  options: EngineReviewOptions,
): Promise<OpenChange> {
  const { config, resolved, paths, signal } = options;
  if (source.kind === "pullRequest" && source.post && paths?.length) {
    throw new InputError(
      phrase`A posted review speaks for the whole pull request, so ${setting.post} takes no paths. Leave out one or the other.`,
    );
  }
  const loadIgnore: LoadIgnore = async (base, forge) =>
    (resolved?.rules ?? (await loadConfig(setup, config, base, { forge, signal }))).ignore;
  const repository = await locateRepository(setup).catch((error: unknown) => {
    // Other sources can do without a repository that git refuses, unless the caller named it.
    if (source.kind === "repository" || setup.repo !== undefined) throw error;
    return undefined;
  });

  let change: Change;
  if (source.kind === "diff") {
    const hasConfig = (config ?? resolved) !== undefined;
    change = await readBareDiff(setup, source.diff, repository, { loadIgnore, hasConfig });
  } else if (source.kind !== "repository") {
    // The forge's client is slow to load, and most reviews don't need it.
    const { openOnForge } = await import("../pull-request/open.ts");
    change = await openOnForge(setup, source, repository, { ...options, loadIgnore });
  } else if (repository) {
    const selection = ChangeSelection.parse(source);
    change = await readFromRepository(repository, selection, loadIgnore, setup.settingNames);
  } else {
    throw new InputError("This folder is not in a git repository.", {
      remedy: phrase`Run revtrace inside one, or pass ${setting.repo} DIR, ${setting.diff} FILE or ${setting.pullRequest} URL.`,
    });
  }
  return { [Symbol.dispose]() {}, ...change, repository };
}
