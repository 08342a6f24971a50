import { z } from "zod";

/** A finding's thread in which someone with write access has the last word. */
export const Dispute = z.object({
  /** Names the thread, and becomes the id of its withdrawal. */
  id: z.string(),
  /** The ids, among the review's earlier findings, of the places that the thread is about. */
  places: z.array(z.string()).min(1),
  /** Oldest first. `by` is a login, or null for one of Revtrace's own answers. */
  replies: z.array(z.object({ id: z.int(), by: z.string().nullable(), text: z.string() })).min(1),
});
export type Dispute = z.infer<typeof Dispute>;

/** What the review says to a dispute. */
export const DisputeAnswer = z.object({
  id: Dispute.shape.id,
  /** The last reply that it took into account, and its author. */
  replyId: z.int(),
  by: z.string().nullable(),
  /**
   * All but `withdrawn` leave the finding open. `grave`: the verifier agrees with the reply, but the
   * finding is critical or about security. `tool`: an analyzer or a check found it, and no model was asked.
   */
  outcome: z.enum(["withdrawn", "stands", "grave", "tool"]),
  reason: z.string(),
});
export type DisputeAnswer = z.infer<typeof DisputeAnswer>;
