import { ChangeRef, RepositoryName } from "@revtrace/forge/internal";
import { Revisions } from "@revtrace/workspace";
import { z } from "zod";

const Commit = Revisions.shape.base;

/** Where a run's change is. It is stored, so it holds no token and none of the text. */
export const ForgeAddress = RepositoryName.extend({
  /** The id of its `ForgeKind`. */
  kind: z.string().optional(),
  apiUrl: z.string(),
  revisions: z.object({ base: Commit, head: Commit }),
  /** Null for a push. */
  number: ChangeRef.shape.number.nullable(),
  /** Whether the change comes from another repository. */
  fork: z.boolean().optional(),
  /** When the run began, which decides whether its summary is the newest. Null if it doesn't post. */
  postAsOf: z.number().nullable(),
});
export type ForgeAddress = z.infer<typeof ForgeAddress>;
