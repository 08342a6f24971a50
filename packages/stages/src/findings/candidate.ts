import { type DiscardedCandidate, Finding, Location } from "@revtrace/core";
import { z } from "zod";
import { Lineage } from "./lineage.ts";
import { Claim } from "./replies.ts";

/** A lens's claim on its way to a verdict. */
export const Candidate = z.object({
  claim: Claim,
  source: z.string(),
  /** Null while the claim has no place in the diff. */
  finding: Finding.nullable(),
  lineage: Lineage.nullable(),
  /** The same claim at each of its other quotes that is in the diff. */
  otherPlaces: z.array(Finding).optional(),
  /** Set when the claim is an earlier review's finding. */
  earlierId: z.string().optional(),
});
export type Candidate = z.infer<typeof Candidate>;

export function discard(
  { claim: { alsoAt: _, ...claim }, source, finding, otherPlaces = [], earlierId }: Candidate,
  outcome: DiscardedCandidate["outcome"],
  reason: string,
): DiscardedCandidate {
  const { path, line } = finding ?? claim;
  return {
    ...{ ...claim, path, line, source, outcome, reason },
    ...(otherPlaces.length > 0 && { otherPlaces: otherPlaces.map((one) => Location.parse(one)) }),
    ...(earlierId && { earlierId }),
  };
}
