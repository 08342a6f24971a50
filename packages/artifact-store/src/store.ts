import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, type Phrase, type SettingNames, wordProblem } from "@revtrace/core";
import { errorMessage } from "@revtrace/core/internal";
import { createHistory, type RunHistory } from "./history/history.ts";
import { indexRun } from "./history/sync.ts";
import { holdsRun, MANIFEST_FILE, makePrivateFolder, runFolder } from "./layout.ts";
import { latestInterruptedRun, locateRun } from "./locate.ts";
import { isLocked, type Lock, tryLock } from "./lock.ts";
import { FolderRun, type Run, unwritableWarning } from "./run.ts";
import { hasReport, type RunManifest, readManifest } from "./run-files.ts";
import { newRunId } from "./run-id.ts";
import { writeStored } from "./stored-file.ts";

/**
 * A `reference` is a run's id, a unique start or end of one, `latest`, or the path of a run's
 * folder. What can't be found, read or taken over is an `InputError`.
 */
export interface RunStore {
  /** Starts a run and holds it. If nothing can be stored, it warns and the run's `path` is null. */
  create(init: { label: string; request: unknown }): Promise<Run>;
  /** Opens a run for reading; by default the latest. */
  open(reference?: string): Promise<Run>;
  /**
   * Takes over a run that no live process holds; by default the latest interrupted one. A finished
   * run is opened for reading. With `wait`, it waits for a process that holds the run to let go.
   */
  resume(reference?: string, options?: ResumeOptions): Promise<Run>;
  history: RunHistory;
}

interface ResumeOptions {
  wait?: { signal?: AbortSignal | undefined } | undefined;
}

const POLL_MS = 50;

export interface RunStoreOptions {
  /** By default, `process.emitWarning`. */
  onWarning?(message: string): void;
  /** How the warnings name settings. */
  settingNames?: SettingNames | undefined;
}

export function createWarn({
  onWarning,
  settingNames,
}: RunStoreOptions): (problem: Phrase) => void {
  const warn = onWarning ?? ((message: string) => process.emitWarning(message));
  return (problem) => warn(wordProblem(problem, settingNames));
}

/** Touches the disk only when it is used. */
export function openRunStore(stateDir: string, options: RunStoreOptions = {}): RunStore {
  const root = resolve(stateDir);
  const warn = createWarn(options);

  const held = (manifest: RunManifest, folder: string, lock: Lock, resumed: boolean): Run =>
    new FolderRun(manifest, folder, warn, {
      folder,
      lock,
      resumed,
      onFinished: () => indexRun(root, folder),
    });
  const opened = (folder: string): Run => new FolderRun(readManifest(folder), folder, warn);

  async function takeOver(folder: string, { wait }: ResumeOptions = {}): Promise<Run> {
    const manifest = readManifest(folder);
    if (hasReport(folder)) return opened(folder);
    const lock = await lockToResume(folder, wait);
    // The last holder may have finished or pruned the run since the first check.
    if (holdsRun(folder) && !hasReport(folder)) return held(manifest, folder, lock, true);
    lock.release();
    return opened(folder);
  }

  let lastStart = 0;
  return {
    history: createHistory(root, warn),

    async create({ label, request }): Promise<Run> {
      // Ids sort by their time, so no two runs of one store may share a millisecond.
      lastStart = Math.max(Date.now(), lastStart + 1);
      const now = new Date(lastStart);
      const manifest: RunManifest = {
        schemaVersion: 1,
        runId: newRunId(now),
        startedAt: now.getTime(),
        label,
        request,
      };
      let lock: Lock | undefined;
      try {
        while (!lock) {
          manifest.runId = newRunId(now);
          const candidate = runFolder(root, manifest.runId);
          if (makePrivateFolder(candidate)) lock = tryLock(candidate);
        }
        const folder = runFolder(root, manifest.runId);
        await writeStored(join(folder, MANIFEST_FILE), manifest);
        return held(manifest, folder, lock, false);
      } catch (error) {
        lock?.release();
        warn(unwritableWarning(root, error));
        return new FolderRun(manifest, null, warn);
      }
    },

    async open(reference = "latest"): Promise<Run> {
      return opened(locateRun(root, reference));
    },

    async resume(reference, resumeOptions): Promise<Run> {
      return takeOver(
        reference === undefined ? latestInterruptedRun(root) : locateRun(root, reference),
        resumeOptions,
      );
    },
  };
}

async function lockToResume(folder: string, wait: ResumeOptions["wait"]): Promise<Lock> {
  // `tryLock` blocks while it waits, and the holder may be in this process.
  while (wait && isLocked(folder)) await sleep(POLL_MS, undefined, wait);
  let lock: Lock | undefined;
  try {
    lock = tryLock(folder);
  } catch (error) {
    throw new InputError(
      `Can't take over ${folder} (${errorMessage(error)}). Copy it to a place you can write to, without its lock file, and resume the copy.`,
    );
  }
  if (lock) return lock;
  if (wait) return lockToResume(folder, wait);
  throw new InputError(
    `Another process is working on the run in ${folder}. Wait for it to finish, or stop it and resume again.`,
  );
}
