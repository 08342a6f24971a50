import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { ChangeSelection, type Repository } from "@revtrace/workspace";
import type { Change, LoadIgnore } from "../change/change.ts";
import { readBareDiff, readFromRepository } from "../change/local.ts";
import { findWithheldFiles } from "../change/withheld-files.ts";
import { CONFIG_NAMES, loadConfig } from "../config/load.ts";
import { type Context, locateRepository } from "../context.ts";
import type { ForgeChange } from "../pull-request/open-change.ts";
import type { ChangeSource, ReviewOptions } from "./options.ts";

/** A change that has been read. Disposing of it releases any commits that were fetched. */
export interface OpenSource extends Disposable {
  change: Change;
  /** The repository that the caller is in. For a diff or a forge's change, it may be unrelated. */
  repository: Repository | undefined;
  forge?: ForgeChange;
}

export async function openSource(
  context: Context,
  source: ChangeSource,
  options: ReviewOptions,
): Promise<OpenSource> {
  const { cwd, settingNames } = context;
  const { config, resolved } = options;
  const loadIgnore: LoadIgnore = async (base) =>
    (resolved?.rules ?? (await loadConfig(cwd, config, base))).ignore;
  const repository = await locateRepository(context).catch((error: unknown) => {
    // Other sources can do without a repository that git refuses, unless the caller named it.
    if (source.kind === "repository" || context.repo !== undefined) throw error;
    return undefined;
  });

  if (source.kind === "repository") {
    if (!repository) {
      throw new InputError("This folder is not in a git repository.", {
        remedy: phrase`Run revtrace inside one, or pass ${setting.repo} DIR, ${setting.diff} FILE or ${setting.pullRequest} URL.`,
      });
    }
    const change = await readFromRepository(
      repository,
      ChangeSelection.parse(source),
      loadIgnore,
      settingNames,
    );
    return { change, repository, [Symbol.dispose]() {} };
  }

  if (source.kind === "diff") {
    const hasConfig = (config ?? resolved) !== undefined;
    const change = await readBareDiff(source.diff, cwd, loadIgnore);
    change.input.unread = await findWithheldFiles(
      change.input.diff,
      context,
      repository,
      hasConfig,
    );
    const unused = !hasConfig && CONFIG_NAMES.find((name) => existsSync(join(cwd, name)));
    if (unused) {
      context.warn(
        phrase`A diff has no base revision to take a config from. To use ${unused}, pass ${setting.config}.`,
      );
    }
    return { change, repository, [Symbol.dispose]() {} };
  }

  // The forge's client is slow to load, and most reviews don't need it.
  const { openOnForge } = await import("../pull-request/open-change.ts");
  const forge = await openOnForge(context, source, repository, { ...options, loadIgnore });
  return { change: forge.change, repository, forge, [Symbol.dispose]: forge[Symbol.dispose] };
}
