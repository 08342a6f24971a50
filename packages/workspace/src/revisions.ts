import { z } from "zod";

/** Which change to read. With nothing set: all work since the default branch. */
export const ChangeSelection = z.object({
  /** The change starts at its merge base with this revision. */
  base: z.string().optional(),
  /** The change ends at this revision instead of the working tree. */
  head: z.string().optional(),
  /** The change ends at the index, and starts at `HEAD` unless `base` is set. */
  staged: z.boolean().optional(),
});
export type ChangeSelection = z.infer<typeof ChangeSelection>;

export const ObjectName = z.string().regex(/^(?:[\da-f]{40}|[\da-f]{64})$/);

/** The two ends of a change, in a form that can be stored. */
export const Revisions = z.object({
  /** A commit, or the empty tree before the first commit. */
  base: ObjectName,
  head: z.union([ObjectName, z.literal(["index", "working-tree"])]),
});
export type Revisions = z.infer<typeof Revisions>;
