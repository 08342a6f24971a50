import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { type FileDiff, wordProblem } from "@revtrace/core";
import { filesIn, matchPaths, phrase, setting } from "@revtrace/core/internal";
import type { ChangeInput } from "@revtrace/stages";
import { type Repository, readSavedDiff } from "@revtrace/workspace";
import { CONFIG_NAMES, loadConfig } from "../config/load.ts";
import type { Setup } from "../setup.ts";
import type { Change, LoadIgnore } from "./change.ts";

const FILTERED =
  "It is behind a git filter here, so no model may read it. Review the repository, or leave it out of the diff.";

/** A diff may be of any repository, so the one around `cwd` gives it no related code. */
export async function readBareDiff(
  setup: Setup,
  diff: string | Readable,
  repository: Repository | undefined,
  { loadIgnore, hasConfig }: { loadIgnore: LoadIgnore; hasConfig: boolean },
): Promise<Change> {
  const isFile = typeof diff === "string";
  const input = await readSavedDiff(isFile ? resolve(setup.cwd, diff) : diff, {
    loadIgnored: async () => matchPaths(await loadIgnore(undefined)),
  });
  const unread = await findWithheldFiles(input.diff, setup, repository, hasConfig);
  const unused = !hasConfig && CONFIG_NAMES.find((name) => existsSync(join(setup.cwd, name)));
  if (unused) {
    setup.warn(
      phrase`A diff has no base revision to take a config from. To use ${unused}, pass ${setting.config}.`,
    );
  }
  return { input: { ...input, unread }, label: isFile ? diff : "the diff on stdin" };
}

/**
 * The files of a bare diff that the surrounding repository keeps from models: `git diff` prints
 * git-crypt's files decrypted, and knows nothing of the config's `ignore`. They count as failed and
 * not as skipped, since the change itself may have written that config.
 */
async function findWithheldFiles(
  diff: string,
  setup: Setup,
  repository: Repository | undefined,
  hasConfig: boolean,
): Promise<NonNullable<ChangeInput["unread"]>> {
  const { cwd, settingNames } = setup;
  // Parsing a large diff a second time is worth avoiding.
  let files: FileDiff[] | undefined;
  const listFiles = (): FileDiff[] => {
    files ??= filesIn(diff).filter(({ hunks }) => hunks.length > 0);
    return files;
  };
  const filtered = new Set(await repository?.findSecretPaths(() => listFiles().flatMap(listPaths)));
  const config = hasConfig
    ? undefined
    : CONFIG_NAMES.map((name) => join(repository?.root ?? ".", name)).find((file) =>
        existsSync(resolve(cwd, file)),
      );
  const { ignore } = await loadConfig(setup, config, undefined);
  if (filtered.size === 0 && ignore.length === 0) return [];

  const isIgnored = matchPaths(ignore);
  const ignored = wordProblem(
    phrase`The config here ignores it, so no model may read it. To skip it, pass ${setting.config} ${config ?? ""}.`,
    settingNames,
  );
  return listFiles().flatMap((file) => {
    const { path, previousPath, additions, deletions } = file;
    const paths = listPaths(file);
    const reason = paths.some((one) => filtered.has(one))
      ? FILTERED
      : paths.every(isIgnored) && ignored;
    return reason ? { path, previousPath, additions, deletions, reason } : [];
  });
}

function listPaths({ path, previousPath }: FileDiff): string[] {
  return [path, previousPath ?? path];
}
