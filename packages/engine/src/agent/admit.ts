import type { Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import { formatList } from "@revtrace/core/internal";
import { decodeText } from "@revtrace/workspace/internal";
import type { Setup } from "../setup.ts";
import { RequestFolder } from "./request-folder.ts";
import { hashReply, type Offer } from "./run-relay.ts";

/** Undefined for a reply that the run has already, so that handing it in again does no harm. */
export async function admitReply(
  setup: Setup,
  { runId, path }: Run,
  id: string,
  reply: string | Uint8Array,
): Promise<Offer | undefined> {
  const text = typeof reply === "string" ? reply : decodeText(Buffer.from(reply));
  const folder = new RequestFolder(path ?? "");
  const isKnown = folder.knows(id);
  const taken = isKnown ? await folder.readReply(id) : undefined;
  if (taken?.digest === hashReply(text)) {
    setup.say(`Request ${id} has this reply already.`);
    return undefined;
  }
  if (isKnown && !taken && folder.isWaiting) return { id, text };

  const problem = taken
    ? `Request ${id} has another reply already, which stands.`
    : `Run ${runId} has no open request "${id}".`;
  const open = (await folder.readOpen()).map((request) => request.id);
  const next = open.length > 0 ? `Still open: ${formatList(open, 10)}.` : "It waits for no answer.";
  throw new InputError(`${problem} ${next}`);
}
