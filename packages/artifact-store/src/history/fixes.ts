// What `revtrace fix` spent on a review's findings.
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { Usage } from "@revtrace/core";
import { z } from "zod";
import { FIX_REPORT_FILE, FIXES_FOLDER, runFolder, runIdsIn, STAGES_FOLDER } from "../layout.ts";
import { parseStartTime } from "../run-id.ts";
import { readStored, stampFile } from "../stored-file.ts";
import { sumStages } from "./stage-usage.ts";

export const FixRecord = z.object({ startedAt: z.number(), usage: Usage });
export type FixRecord = z.infer<typeof FixRecord>;

const FixReport = z.object({ schemaVersion: z.literal(1), usage: Usage });

function listFixes(review: string): { id: string; folder: string }[] {
  const fixes = `${review}${sep}${FIXES_FOLDER}`;
  // Most reviews have none, and this is far quicker than a listing that fails.
  if (!existsSync(fixes)) return [];
  return runIdsIn(fixes).map((id) => ({ id, folder: runFolder(fixes, id) }));
}

export function stampFixes(review: string): string {
  const stamps = listFixes(review).map(({ id, folder }) => [
    id,
    stampFile(join(folder, FIX_REPORT_FILE)) ?? stampFile(join(folder, STAGES_FOLDER)),
  ]);
  return stamps.join();
}

export function readFixes(review: string): FixRecord[] {
  return listFixes(review).map(({ id, folder }) => ({
    startedAt: parseStartTime(id),
    usage: readStored(join(folder, FIX_REPORT_FILE), FixReport).value?.usage ?? sumStages(folder),
  }));
}
