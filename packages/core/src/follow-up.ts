import { z } from "zod";
import { listPlaces, Place } from "./finding.ts";

const EarlierPlace = Place.omit({ endLine: true, suggestion: true, excerpt: true, site: true })
  .partial({ verdict: true })
  .extend({
    /** Its code may lie outside this change, so it gets a follow-up only if it is found there. */
    dormant: z.boolean().optional(),
  });

/** An open finding from an earlier review of the same change. Any `Finding` is one. */
export const EarlierFinding = EarlierPlace.extend({
  otherPlaces: z.array(EarlierPlace).optional(),
});
export type EarlierFinding = z.infer<typeof EarlierFinding>;

/** Makes each place a finding of its own, since each may be mended or dismissed without the rest. */
export function splitPlaces(findings: readonly EarlierFinding[]): EarlierFinding[] {
  return findings.flatMap((finding): EarlierFinding | EarlierFinding[] =>
    finding.otherPlaces
      ? listPlaces(finding).map((place, rank) => ({ ...place, cause: { id: finding.id, rank } }))
      : finding,
  );
}

/** What became of an earlier finding at one place. A model that doesn't repeat it leaves it `open`. */
export const FollowUp = z.object({
  id: z.string(),
  /** `gone`: its code is no longer in the change. `cleared`: the verifier or its own tool says so. */
  outcome: z.enum(["open", "gone", "cleared", "dismissed"]),
  /** The report's finding that stands for an open one; null if its file could not be read. */
  findingId: z.string().nullable(),
  /** Set when it is one of that finding's `otherPlaces`. */
  placeId: z.string().optional(),
  /** The verifier's or the tool's, for a cleared one. */
  reason: z.string().nullable(),
  /** That finding may be another defect, so pass this one to the next review beside it. */
  beside: z.boolean().optional(),
});
export type FollowUp = z.infer<typeof FollowUp>;
