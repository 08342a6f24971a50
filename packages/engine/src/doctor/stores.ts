import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { tryLock } from "@revtrace/artifact-store/internal";
import { InputError, type Phrase, wordError } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import type { Repository } from "@revtrace/workspace";
import { findStateFolder, type Setup } from "../setup.ts";
import { openCache } from "../stores/cache.ts";
import { openRuns } from "../stores/history.ts";
import { countEntries } from "../stores/manage-cache.ts";
import { DATABASE_VARIABLE } from "../stores/team.ts";
import { failed, type Outcome, passed, skipped } from "./diagnosis.ts";

export async function checkStateFolder(
  setup: Setup,
  repository: Repository | undefined,
): Promise<Outcome> {
  const folder = findStateFolder(setup, repository);
  await tryWriting(join(folder, "runs")).catch((error: unknown) => {
    throw new InputError(`Can't write to ${folder} (${errorMessage(error)}).`, {
      remedy: phrase`Make it a writable folder, or choose another with ${setting.stateDir}.`,
    });
  });
  const { warn, warnings } = collectWarnings();
  await countEntries({ ...setup, local: true, warn });
  return passed([`${folder} can be written and locked.`, ...warnings]);
}

/** Writes and locks as a run does, in the nearest folder that exists, so that nothing is left. */
async function tryWriting(folder: string): Promise<void> {
  if (!existsSync(folder) && dirname(folder) !== folder) return tryWriting(dirname(folder));
  const scratch = await mkdtemp(join(folder, ".revtrace-doctor-"));
  try {
    tryLock(scratch)?.release();
  } finally {
    await rm(scratch, { recursive: true });
  }
}

export async function checkDatabase(
  given: Setup,
  repository: Repository | undefined,
): Promise<Outcome> {
  if (given.local || !given.env[DATABASE_VARIABLE]?.trim()) {
    return skipped(`None is used. A team can share one, with ${DATABASE_VARIABLE}.`);
  }
  const { warn, warnings } = collectWarnings();
  const setup = { ...given, warn };
  await using cache = await openCache(setup, repository, { create: false });
  if (!cache.team) return skipped(warnings.slice(1));

  await countEntries(setup).catch((error: unknown) => {
    const remedy = `Mend the server or ${DATABASE_VARIABLE}, or unset that to go without.`;
    throw new InputError(wordError(error, setup.settingNames), { remedy });
  });
  await using runs = await openRuns(setup, repository);
  await runs.history.list({ limit: 1 });
  // The history goes on without a database that fails, and only warns.
  if (warnings.length > 0) return failed(warnings.slice(1));
  return passed(`${cache.team.address} has the cache and the history, as ${cache.scope}.`);
}

/** Each comes after a space. */
function collectWarnings(): { warn: Setup["warn"]; warnings: Phrase[] } {
  const warnings: Phrase[] = [];
  return { warnings, warn: (warning) => void warnings.push(" ", warning) };
}
