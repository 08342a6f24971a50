import type { Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import type { Relay } from "@revtrace/core/internal";
import { z } from "zod";
import { findAgentName } from "../agent/review-relay.ts";
import { type Offer, RunRelay } from "../agent/run-relay.ts";
import { ResolvedSettings } from "../settings/settings.ts";
import type { Setup } from "../setup.ts";

/** A fix's manifest: all that was chosen, so that each of the calling agent's replies goes on with it. */
export const FixPlan = z.object({
  /** The review's id. */
  fixes: z.string(),
  /** The working tree, since worktrees share a state folder and a reply may come from any. */
  root: z.string(),
  ids: z.array(z.string()),
  apply: z.boolean(),
  resolved: ResolvedSettings,
  presentation: z.object({ format: z.string().optional(), output: z.string().optional() }),
});
export type FixPlan = z.infer<typeof FixPlan>;

export interface WaitingFix {
  run: Run;
  plan: FixPlan;
  offer: Offer | undefined;
}

export function readFixPlan({ runId, manifest }: Run): FixPlan {
  const { data } = FixPlan.safeParse(manifest.request);
  if (data) return data;
  throw new InputError(`The options of fix ${runId} can't be read. Run \`revtrace fix\` again.`);
}

/** Runs a fix, through a relay if the calling agent is its model. */
export async function relayFix<T>(
  setup: Setup,
  { run, plan: { root, resolved, presentation }, offer }: WaitingFix,
  fix: (relay?: Relay) => Promise<T>,
): Promise<T> {
  const model = findAgentName(resolved);
  if (model === undefined) return fix();
  const relay = new RunRelay(setup, run, { reuse: true, offer, presentation });
  const reading = `This is part of a fix, whose edits are tried in a copy: the repository at ${root} lacks them. Where the answer hangs on code that isn't shown, read and search it with your own tools.`;
  return relay.pass(() => fix(relay.relayTo({ model, reading })));
}
