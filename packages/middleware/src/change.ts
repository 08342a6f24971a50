import type { BaseMessage } from "@langchain/core/messages";
import { InputError, parseDiff } from "@revtrace/core";
import { filesIn } from "@revtrace/core/internal";
import { signatureOf } from "@revtrace/etrace-cache";
import type { ReviewContext } from "./options.ts";

export interface FoundChange {
  diff: string;
  /** False when it came only through the context, so the model has not seen it. */
  inMessage: boolean;
}

/**
 * The diff in the context is preferred, so one quoted in a PR's description can't replace it.
 *
 * @throws InputError when there is no diff, or when the message holds another than the context.
 */
export function findChange(opening: readonly BaseMessage[], context: ReviewContext): FoundChange {
  const text = opening.map(readMessageText).join("\n\n");
  if (!context.diff) {
    if (parseDiff(text).files.length === 0) throw new InputError("The message is empty.");
    return { diff: text, inMessage: true };
  }
  const given = new Set(parseDiff(context.diff).files.map((file) => signatureOf(file).digest));
  const shown = new Set(filesIn(text).map((file) => signatureOf(file).digest));
  if ([...shown].some((digest) => !given.has(digest))) {
    throw new InputError("The message holds a diff that differs from the context's.");
  }
  return { diff: context.diff, inMessage: shown.size === given.size };
}

/** `message.text` would join the blocks with nothing between them. */
function readMessageText({ content }: BaseMessage): string {
  if (typeof content === "string") return content;
  return content.flatMap(({ text }) => (typeof text === "string" ? [text] : [])).join("\n");
}
