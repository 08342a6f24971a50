import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@revtrace/core";
import { formatList, phrase, setting } from "@revtrace/core/internal";
import { holdsRun, MANIFEST_FILE, namesIn, REPORT_FILE, runFolder, runIdsIn } from "./layout.ts";
import { isLocked } from "./lock.ts";
import { hasReport } from "./run-files.ts";

export class NoSuchRunError extends InputError {}

/** The folder of the run that `reference` names. */
export function locateRun(stateDir: string, reference: string): string {
  if (reference === "latest") return latestRun(stateDir);
  if (reference === "") throw new InputError("The run's name is empty. Give an id, or `latest`.");

  const matches = idsMatching(runIdsIn(stateDir), reference);
  const [match] = matches;
  if (match && matches.length === 1) return runFolder(stateDir, match);
  if (existsSync(reference)) return runAtPath(resolve(reference));
  if (match) throw ambiguityError(reference, matches);
  throw new NoSuchRunError(
    `"${reference}" is neither a run in ${stateDir} nor a folder. \`revtrace runs\` lists the runs.`,
  );
}

export function idsMatching(ids: readonly string[], reference: string): string[] {
  return ids.filter((id) => id.startsWith(reference) || id.endsWith(reference));
}

export function ambiguityError(reference: string, matches: string[]): InputError {
  return new InputError(
    `"${reference}" matches ${matches.length} runs: ${formatList(matches, 5)}. Give more of the id.`,
  );
}

/** The folder of the latest run that has no report and that no process holds. */
export function latestInterruptedRun(stateDir: string): string {
  for (const id of runIdsIn(stateDir)) {
    const folder = runFolder(stateDir, id);
    if (holdsRun(folder) && !hasReport(folder) && !isLocked(folder)) return folder;
  }
  throw new InputError(
    `No run in ${stateDir} is waiting to be resumed. \`revtrace runs\` shows which have finished and which are still running.`,
  );
}

function latestRun(stateDir: string): string {
  const id = runIdsIn(stateDir).find((candidate) => holdsRun(runFolder(stateDir, candidate)));
  if (id) return runFolder(stateDir, id);
  throw new NoSuchRunError(
    phrase`There are no runs in ${stateDir}. Review a change first, or look elsewhere with ${setting.repo} or ${setting.stateDir}.`,
  );
}

function runAtPath(path: string): string {
  if (!statSync(path).isDirectory()) {
    if ([MANIFEST_FILE, REPORT_FILE].includes(basename(path)) && holdsRun(dirname(path))) {
      return dirname(path);
    }
    throw new InputError(`${path} is a file. Name a run's folder; if it is an archive, unpack it.`);
  }
  if (holdsRun(path)) return path;

  // Unpacking an archive often adds a level.
  const nested = namesIn(path).filter((name) => holdsRun(join(path, name)));
  const [only] = nested;
  if (!only) {
    throw new InputError(`${path} is not a run's folder.`, {
      remedy: phrase`Name the folder that holds ${MANIFEST_FILE}; for a whole state folder, use ${setting.stateDir}.`,
    });
  }
  if (nested.length > 1) {
    throw new InputError(
      `${path} holds ${nested.length} runs: ${formatList(nested, 5)}. Name one of them.`,
    );
  }
  return join(path, only);
}
