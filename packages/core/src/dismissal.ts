import { z } from "zod";
import { Finding, Location, Site } from "./finding.ts";

/** At the top of the repository. */
export const DISMISSALS_FILE = "revtrace-dismissals.yaml";

/** A person's decision that a finding needs no fix. Each of its places has one, under one id. */
export const Dismissal = z.object({
  ...Finding.pick({ id: true, title: true, path: true, line: true, side: true }).shape,
  ...Finding.pick({ severity: true, category: true, pattern: true, evidence: true }).shape,
  /** Without it, the dismissal holds only where its file has that code once. */
  site: Site.optional(),
  /** A thumbs-down has none. */
  reason: z.string().nullable().default(null),
  /** The login behind a thumbs-down or a reply. */
  by: z.string().nullable().default(null),
  /**
   * `working_tree`: the base revision lacks it, so the change may have brought it along.
   * `reply`: the verifier withdrew the finding in its thread, for the `reason`.
   */
  from: z.enum(["base", "working_tree", "reaction", "reply"]).default("base"),
});
export type Dismissal = z.infer<typeof Dismissal>;

export const PlacedDismissal = Dismissal.omit({ evidence: true, site: true }).extend({
  /** Where its code is now; null if that has changed, or is in no changed file. */
  location: Location.nullable(),
});
export type PlacedDismissal = z.infer<typeof PlacedDismissal>;

/** A finding that a dismissal keeps out of the report's findings, and out of the gate. */
export const DismissedFinding = z.object({
  ...Finding.pick({ id: true, title: true, severity: true, category: true, pattern: true }).shape,
  ...Location.shape,
  otherPlaces: z.array(Location).optional(),
  dismissal: Dismissal.pick({ id: true, reason: true, by: true, from: true }),
});
export type DismissedFinding = z.infer<typeof DismissedFinding>;
