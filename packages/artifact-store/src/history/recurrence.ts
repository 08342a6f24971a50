import { z } from "zod";
import type { FinishedRecord } from "./record.ts";

const MOST_LISTED = 10;
/** The tag of the mock provider's placeholder, which is no defect. */
export const STAND_IN = "stand_in";

export const Recurrence = z.object({
  /** The pattern's tag, or the file's path. */
  name: z.string(),
  /** Distinct findings: one that several reviews reported counts once. */
  findings: z.int(),
  /** The runs that were the first to report one of them. */
  runs: z.int(),
});
export type Recurrence = z.infer<typeof Recurrence>;

export interface FirstSighting {
  runId: string;
  startedAt: number;
  pattern: string;
  path: string;
}

/** Each verified finding once, by its id, which survives rewording and moved lines. */
export function firstSightings(newestFirst: FinishedRecord[]): FirstSighting[] {
  const sightings = new Map<string, FirstSighting>();
  for (const { runId, startedAt, outcome } of newestFirst) {
    for (const { id, pattern, path, verdict } of outcome.findings) {
      if (verdict === "verified" && pattern !== STAND_IN)
        sightings.set(id, { runId, startedAt, pattern, path });
    }
  }
  return [...sightings.values()];
}

/** The patterns or paths with more than one finding, the most persistent first. */
export function recurring(sightings: FirstSighting[], by: "pattern" | "path"): Recurrence[] {
  return [...Map.groupBy(sightings, (sighting) => sighting[by])]
    .filter(([, group]) => group.length > 1)
    .map(([name, group]) => ({
      name,
      findings: group.length,
      runs: new Set(group.map(({ runId }) => runId)).size,
    }))
    .sort((a, b) => b.runs - a.runs || b.findings - a.findings || (a.name < b.name ? -1 : 1))
    .slice(0, MOST_LISTED);
}
