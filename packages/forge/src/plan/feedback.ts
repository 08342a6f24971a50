import { cacheCalls } from "@revtrace/core/internal";
import { listRuledOut, type Posted } from "./posted.ts";
import { findDisputes, listWithdrawals } from "./replies.ts";
import { type FeedbackReader, listThumbsDown } from "./thumbs.ts";

/** Anyone can react or reply on a public repository, and each of them costs a request. */
const MAX_PERMISSION_CHECKS = 100;

/**
 * Adds what writers have said. A finding with their thumbs-down, or one that was withdrawn, moves
 * from `open` to `dismissals`, and their new replies become `disputes`.
 */
export async function applyFeedback(posted: Posted, reader: FeedbackReader): Promise<Posted> {
  const warnings = new Set<string>();
  const warn = (text: string): void => void warnings.add(text);
  let checks = 0;
  const mayWrite = cacheCalls(async (login: string): Promise<boolean> => {
    if (++checks <= MAX_PERMISSION_CHECKS) return reader.mayWrite(login);
    warn(
      `Only the first ${MAX_PERMISSION_CHECKS} people's thumbs-down and replies were checked. Use revtrace dismiss.`,
    );
    return false;
  });

  const thumbed = await listThumbsDown(posted, { ...reader, mayWrite }, warn);
  const dismissals = [...thumbed, ...listWithdrawals(posted)];
  const ruledOut = listRuledOut({ ...posted, dismissals });
  const open = posted.open.filter(({ id }) => !ruledOut.has(id));
  const disputes = await findDisputes({ ...posted, open }, mayWrite, warn);
  return {
    ...posted,
    open,
    dismissals,
    ...(disputes.length > 0 && { disputes }),
    warnings: [...posted.warnings, ...warnings],
  };
}
