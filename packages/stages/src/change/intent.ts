import type { ReviewState } from "@revtrace/core";
import { cutAfter } from "@revtrace/core/internal";
import type { SecretMasker } from "@revtrace/secrets";
import { hashJson } from "../shared/digest.ts";
import type { ChangeInput } from "../shared/options.ts";

type Wording = Pick<ReviewState, "title" | "description">;
type Intent = Wording & Pick<ReviewState, "commitMessages" | "partWordings">;

/** In characters. Every request pays for the messages. */
const ROOM_FOR_MESSAGES = 2400;
const LONGEST_MESSAGE = 1200;
const TRAILER =
  /^(?:(?:[a-z]+-)+(?:by|to|id|on|url)|cc|link|refs?): .*$|^\(cherry picked from commit .*$/gim;
const TICKED_BOX = /^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[[xX]\]/gm;

/** What the author says of a change, as a model is shown it. */
export function describeIntent(
  { title, description, commitMessages = [], parts }: ChangeInput,
  masker: SecretMasker,
): Intent {
  const isDescribed = typeof (title ?? description) === "string";
  // Masked before anything is cut, since a part of a secret may not look like one.
  const messages = isDescribed ? [] : commitMessages.map((message) => masker.mask(message));
  const show = (said: Wording): Wording => ({
    title: masker.mask(said.title),
    description: dropComments(masker.mask(said.description)),
  });
  return {
    ...show({ title: title ?? "", description: description ?? "" }),
    commitMessages: joinMessages(messages),
    ...(parts && { partWordings: parts.map(show).map(hashWording) }),
  };
}

/**
 * A description can sway a review, so one with other words needs a new one. A tick or a space adds
 * no words. Commit messages are left out, since most pushes add or reword one.
 */
export function hashWording({ title, description }: Wording): string {
  const wording = [title, description.replace(TICKED_BOX, "$1[ ]")];
  return hashJson(wording.map((text) => text.replace(/\s+/g, " ").trim()));
}

/** No reader of a pull request sees its HTML comments, where templates and bots keep their notes. */
function dropComments(description: string): string {
  // One that is never closed is matched to the end and kept, so the text is read only once.
  return description.replace(/<!--.*?(-->|$)/gs, (comment, end: string) => (end ? "" : comment));
}

function joinMessages(messages: readonly string[]): string {
  const distinct = new Set(messages.map((message) => message.replace(TRAILER, "").trim()));
  distinct.delete("");
  const share = Math.min(Math.floor(ROOM_FOR_MESSAGES / distinct.size), LONGEST_MESSAGE);
  return [...distinct]
    .map((message) => cutAfter(message.replace(/\n\s*\n/g, "\n"), share))
    .join("\n\n");
}
