import type { Run } from "@revtrace/artifact-store";
import type { Relay } from "@revtrace/core/internal";
import type { Revisions } from "@revtrace/workspace";
import type { RunRequest } from "../review/request.ts";
import type { ResolvedSettings } from "../settings/settings.ts";
import type { Setup } from "../setup.ts";
import { type Offer, RunRelay } from "./run-relay.ts";

/** The name that the calling agent answers under; undefined for any other provider. */
export function findAgentName({ model }: Pick<ResolvedSettings, "model">): string | undefined {
  return typeof model === "object" && model.provider === "agent" ? model.id : undefined;
}

/** Runs a stored review, through a relay if the calling agent is its model. */
export async function relayReview<T>(
  setup: Setup,
  { run, request, offer }: { run: Run; request: RunRequest; offer?: Offer | undefined },
  review: (relay?: Relay) => Promise<T>,
): Promise<T> {
  const model = findAgentName(request);
  if (model === undefined) return review();
  const { source, settings, allowIncomplete, format, output } = request;
  const presentation = { allowIncomplete, format, output };
  const relay = new RunRelay(setup, run, { reuse: settings.etrace !== "off", offer, presentation });
  const reading = source
    ? describeReading(source.root, source.revisions.head)
    : "The change did not come from the repository that you are in, whose files may differ from it.";
  return relay.pass(() => review(relay.relayTo({ model, reading })));
}

/** Tells the agent where the code around a change is. */
function describeReading(root: string, head: Revisions["head"]): string {
  const version =
    head === "working-tree"
      ? ""
      : ` Its working tree may differ from the change, so read a file with \`git show ${head === "index" ? "" : head}:PATH\`.`;
  return `Where the answer hangs on code that isn't shown, read and search the repository at ${root} with your own tools.${version}`;
}
