import { join } from "node:path";
import { InputError, Report } from "@revtrace/core";
import { z } from "zod";
import { MANIFEST_FILE, REPORT_FILE } from "./layout.ts";
import { RunId } from "./run-id.ts";
import { readStored, type Warn } from "./stored-file.ts";

/** What a run was asked to do. It is written once, when the run begins. */
export const RunManifest = z.object({
  schemaVersion: z.literal(1),
  runId: RunId,
  /** Epoch milliseconds. */
  startedAt: z.int().min(0).max(8.64e15),
  /** What was reviewed, for a person to read. */
  label: z.string(),
  /** The JSON that the run's creator needs in order to resume it. */
  request: z.unknown().optional(),
  /** The ids of an earlier run's findings whose code had left the change when this one began. */
  gone: z.array(z.string()).optional(),
});
export type RunManifest = z.infer<typeof RunManifest>;

/** Written with the report. */
export const RunTiming = z.object({
  schemaVersion: z.literal(1),
  /** Null for a resumed run, whose time says nothing about how long a review takes. */
  latencyMs: z.number().nullable(),
});
export type RunTiming = z.infer<typeof RunTiming>;

export function readManifest(folder: string): RunManifest {
  const stored = readStored(join(folder, MANIFEST_FILE), RunManifest);
  if (stored.state === "read") return stored.value;
  if (stored.state === "newer") throw new InputError(stored.problem);
  throw new InputError(`${stored.problem} Restore it, or delete the folder and review again.`);
}

/** Whether the run has a report that resuming it must not replace. */
export function hasReport(folder: string): boolean {
  const { state } = readStored(join(folder, REPORT_FILE), Report);
  return state === "read" || state === "newer";
}

/** A damaged report counts as absent, so that resuming the run writes it again. */
export function readReport(folder: string, warn: Warn): Report | undefined {
  const stored = readStored(join(folder, REPORT_FILE), Report);
  if (stored.state === "newer") throw new InputError(stored.problem);
  if (stored.state === "damaged") warn(`${stored.problem} The run counts as unfinished.`);
  return stored.value;
}
