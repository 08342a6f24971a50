import { InputError, parseDiff } from "@revtrace/core";
import { filesIn } from "@revtrace/core/internal";
import { signatureOf } from "@revtrace/etrace-cache";
import { digestText } from "./fingerprint.ts";
import type { ReviewContext } from "./options.ts";
import { dropRemarks } from "./remarks.ts";

export interface FoundChange {
  diff: string;
  digest: string;
  /** False when it came only through the context, so the model has not seen it. */
  inMessage: boolean;
}

/**
 * The diff in the context is preferred, so one quoted in a PR's description can't replace it.
 *
 * @throws InputError when the context's diff can't be read, or when the message holds another.
 */
export function findChange(message: string, context: ReviewContext): FoundChange | undefined {
  const text = dropRemarks(message);
  const files = filesIn(text);
  if (!context.diff) {
    return files.length > 0 ? { diff: text, digest: digestText(text), inMessage: true } : undefined;
  }
  const { diff } = context;
  const given = new Set(parseDiff(diff).files.map((file) => signatureOf(file).digest));
  const shown = new Set(files.map((file) => signatureOf(file).digest));
  if ([...shown].some((digest) => !given.has(digest))) {
    throw new InputError("The message holds a diff that differs from the context's.");
  }
  return { diff, digest: digestText(diff), inMessage: shown.size === given.size };
}
