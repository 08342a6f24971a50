// This module brings the driver with it, so import it only once there is a team.

import { openSharedRunStore, type SharedRunStore } from "@revtrace/artifact-store/postgres";
import { InputError } from "@revtrace/core";
import { ifAvailable, phrase, setting } from "@revtrace/core/internal";
import type { StoreOptions } from "@revtrace/etrace-cache";
import { CodebaseMemory } from "@revtrace/etrace-cache/postgres";
import { DATABASE_VARIABLE, type Team } from "./team.ts";

export function openTeamCache(
  team: Team,
  options: Pick<StoreOptions, "secret" | "verifiedOnly"> & { readOnly: boolean },
): CodebaseMemory {
  return blameVariable(() => new CodebaseMemory({ ...team, ...options }));
}

export function openTeamRuns(
  team: Team,
  stateFolder: string,
  onWarning: (message: string) => void,
): SharedRunStore {
  return blameVariable(() => openSharedRunStore(stateFolder, { ...team, onWarning }));
}

function blameVariable<T>(open: () => T): T {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const source = ifAvailable(phrase`${setting.databaseUrl} or `);
    throw new InputError(phrase`Can't use ${source}${DATABASE_VARIABLE}. ${error.problem}`);
  }
}
