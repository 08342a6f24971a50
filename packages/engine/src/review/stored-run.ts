import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { openRunStore, type Run, type RunStore } from "@revtrace/artifact-store";
import { type FileDiff, InputError, ReviewState } from "@revtrace/core";
import { z } from "zod";
import type { Setup } from "../setup.ts";

/** What a fix's manifest has in place of a review's options: the id of that review. */
const FixRequest = z.object({ fixes: z.string() });

export function openRunsIn({ warn, settingNames }: Setup, folder: string): RunStore {
  return openRunStore(folder, { onWarning: warn, settingNames });
}

export function isFix({ manifest }: Run): boolean {
  return FixRequest.safeParse(manifest.request).success;
}

/** A fix's folder can be named by its path, where a review's is expected. */
export function refuseFix({ runId, manifest, path }: Run): void {
  const review = FixRequest.safeParse(manifest.request).data?.fixes;
  if (review === undefined) return;
  throw new InputError(
    `Run ${runId} is a fix, not a review. If it finished, its report is fix.json in ${path}; \`revtrace fix ${review}\` runs it again.`,
  );
}

/** The run's change, with its secrets masked. Undefined if the run stopped before storing it. */
export async function readStoredChange(run: Run): Promise<FileDiff[] | undefined> {
  const parsed = await run.read({ stage: "parse_diff", unit: null, round: 0 });
  return ReviewState.pick({ files: true }).safeParse(parsed?.output).data?.files;
}

/** A run may be named by a folder, whose path starts at `cwd`. An id is left as it is. */
export function resolveRunReference({ cwd }: Setup, reference?: string): string | undefined {
  if (reference === undefined || /^(latest|[\da-f-]*)$/.test(reference)) return reference;
  const folder = resolve(cwd, reference);
  return existsSync(folder) ? folder : reference;
}
