import { hash } from "node:crypto";
import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { type RunArtifacts, type StageKey, StageResult } from "@revtrace/core";
import { parseJson } from "@revtrace/core/internal";
import { replaceFile } from "@revtrace/workspace/internal";
import manifest from "../../package.json" with { type: "json" };

export interface StoredStages extends RunArtifacts {
  /** Has the next attempt ask again where this one failed, since it would get the same bad replies. */
  forgetFailures(): Promise<void>;
}

/**
 * The stages of one part of a backtest, so that doing it again plays its model calls back. They are
 * apart from the user's runs, and are found by what the part is. Another release starts afresh.
 */
export function openStoredStages(
  folder: string,
  key: string,
  onError: (error: unknown) => void,
): StoredStages {
  const runId = hash("sha256", `${manifest.version} ${key}`).slice(0, 20);
  const path = join(folder, "parts", runId);
  const locate = ({ stage, unit, round }: StageKey): string =>
    join(path, `${encodeURIComponent(stage)}-${unit ?? "all"}-${round}.json`);
  const statuses = new Map<string, StageResult["status"]>();
  let made: Promise<unknown> | undefined;
  return {
    runId,
    path,
    // A damaged file counts as missing.
    read: async (stage) =>
      StageResult.safeParse(parseJson(await readFile(locate(stage), "utf8").catch(() => ""))).data,
    async write(result) {
      statuses.set(locate(result), result.status);
      made ??= mkdir(path, { recursive: true, mode: 0o700 });
      await made.then(() => replaceFile(locate(result), JSON.stringify(result))).catch(onError);
    },
    async forgetFailures() {
      for (const [file, status] of statuses) {
        if (status !== "completed") await rm(file, { force: true }).catch(onError);
      }
    },
  };
}
