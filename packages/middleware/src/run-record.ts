import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { condenseLockfiles, Tier } from "@revtrace/etrace-cache";
import { z } from "zod";
import { splitAtUser, withHint } from "./messages.ts";

/**
 * What was decided at an invocation's first model call. It is kept in the first reply's metadata,
 * which no provider is sent. So it is saved with the thread, and writing it takes no graph step.
 */
const RunRecord = z.object({
  hint: z.string().nullable(),
  /** Absent when the cache was not asked. `change` and `model` are digests. */
  lookup: z
    .object({ change: z.string(), model: z.string(), reviewer: z.string(), tier: Tier })
    .optional(),
});
export type RunRecord = z.infer<typeof RunRecord>;

/** Every reply names its model, since a fallback's review is not the first model's. */
const ReplyNote = z.object({ model: z.string(), run: RunRecord.optional() });
type ReplyNote = z.infer<typeof ReplyNote>;

export function writeNote(reply: AIMessage, note: ReplyNote): void {
  reply.response_metadata = { ...reply.response_metadata, revtrace: note };
}

export function listNotes(messages: readonly BaseMessage[]): ReplyNote[] {
  return messages.filter(AIMessage.isInstance).flatMap(({ response_metadata: { revtrace } }) => {
    return (revtrace !== undefined && ReplyNote.safeParse(revtrace).data) || [];
  });
}

/**
 * The messages to send, with each hint of the `thread` where it was first given, and that of `newRun`
 * at the end of the user's last message. Claude refuses a history that changes, so a skeleton's
 * routine lockfiles are also condensed alike in every call.
 */
export function addHints(
  messages: readonly BaseMessage[],
  thread: readonly BaseMessage[],
  newRun: RunRecord | undefined,
): BaseMessage[] {
  const parts = splitAtUser(thread);
  const runs = new Map(parts.map((part) => [part[0]?.id, listNotes(part)[0]?.run]));
  const lastId = parts.at(-1)?.[0]?.id;
  const fromUser = messages.filter(HumanMessage.isInstance);
  // Other middleware may have rebuilt the message without its id.
  const last = fromUser.find(({ id }) => id === lastId) ?? fromUser.at(-1);
  return messages.map((message) => {
    const run = message === last ? (newRun ?? runs.get(lastId)) : runs.get(message.id);
    const rewrite = run?.lookup?.tier === "skeleton" ? condenseLockfiles : undefined;
    return run?.hint ? withHint(message, run.hint, rewrite) : message;
  });
}
