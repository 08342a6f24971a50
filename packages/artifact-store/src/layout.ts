import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, type StageKey } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { isRunId } from "./run-id.ts";

export const MANIFEST_FILE = "manifest.json";
export const REPORT_FILE = "report.json";
export const TIMING_FILE = "timing.json";
export const LOCK_FILE = "lock";
export const STAGES_FOLDER = "stages";
/** A state folder of its own inside a review's, so that pruning the review deletes its fixes. */
export const FIXES_FOLDER = "fixes";
export const FIX_REPORT_FILE = "fix.json";
export const REQUESTS_FOLDER = "requests";
/** In that folder, for as long as the run waits for the calling agent. */
export const OPEN_REQUESTS_FILE = "open.json";

export function runsFolder(stateDir: string): string {
  return join(stateDir, "runs");
}

export function runFolder(stateDir: string, runId: string): string {
  return join(runsFolder(stateDir), runId);
}

/** Such as `logic.unit-2.retry-1.json`. No two keys share a name, even where case is ignored. */
export function stageFileName({ stage, unit, round }: StageKey): string {
  const name = stage.replace(/[^a-z0-9_]/g, (char) => `%${char.charCodeAt(0).toString(16)}%`);
  return `${name}${unit === null ? "" : `.unit-${unit}`}${round === 0 ? "" : `.retry-${round}`}.json`;
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export function isMissing(error: unknown): boolean {
  return hasCode(error, "ENOENT", "ENOTDIR");
}

/** Sorted; empty when there is no such folder. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw new InputError(`Can't list ${folder} (${errorMessage(error)}). Check its permissions.`);
  }
}

/** Newest first. */
export function runIdsIn(stateDir: string): string[] {
  return namesIn(runsFolder(stateDir)).filter(isRunId).reverse();
}

export function waitsForAgent(folder: string): boolean {
  return existsSync(join(folder, REQUESTS_FOLDER, OPEN_REQUESTS_FILE));
}

export function holdsRun(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_FILE));
}

/**
 * Makes a folder that only the user can read and that git ignores, or returns false if it exists.
 * The state folder gets no `.gitignore` itself: it may be the root of a work tree.
 */
export function makePrivateFolder(folder: string): boolean {
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
  writeFileSync(join(folder, ".gitignore"), "*\n");
  return true;
}
