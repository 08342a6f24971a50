import type { Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import type { Relay } from "@revtrace/core/internal";
import type { Repository, Revisions } from "@revtrace/workspace";
import { z } from "zod";
import { findAgentName } from "../agent/review-relay.ts";
import { type Offer, RunRelay } from "../agent/run-relay.ts";
import { digestFiles } from "../agent/unchanged.ts";
import { readFromRepository } from "../change/local.ts";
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
  /** For a fix of the working tree by the calling agent: each changed file as the fix began. */
  fileDigests: z.record(z.string(), z.string()).optional(),
  presentation: z.object({ format: z.string().optional(), output: z.string().optional() }),
});
export type FixPlan = z.infer<typeof FixPlan>;

export interface WaitingFix {
  run: Run;
  plan: FixPlan;
  offer?: Offer | undefined;
  /** As the command was given, so that the requests suggest no flag that it didn't need. */
  caller: Setup;
}

export function readFixPlan({ runId, manifest }: Run): FixPlan {
  const { data } = FixPlan.safeParse(manifest.request);
  if (data) return data;
  throw new InputError(`The options of fix ${runId} can't be read. Run \`revtrace fix\` again.`);
}

/** Undefined unless the fix may wait, while the files that it is validated against can be edited. */
export async function digestTarget(
  repository: Repository,
  { head }: Revisions,
  { resolved, presentation }: Pick<FixPlan, "resolved" | "presentation">,
): Promise<FixPlan["fileDigests"]> {
  if (findAgentName(resolved) === undefined) return undefined;
  if (head !== "working-tree" && head !== "index") return undefined;
  const commit = await repository.headCommit();
  const selection = head === "index" ? { staged: true } : commit ? { base: commit } : {};
  const { input } = await readFromRepository(repository, selection, async () => []);
  return { HEAD: commit ?? "", ...digestFiles(input.diff, repository.root, presentation.output) };
}

/** Runs a fix, through a relay if the calling agent is its model. */
export async function relayFix<T>(
  { run, plan: { root, resolved, presentation }, offer, caller }: WaitingFix,
  fix: (relay?: Relay) => Promise<T>,
): Promise<T> {
  const model = findAgentName(resolved);
  if (model === undefined) return fix();
  const relay = new RunRelay(caller, run, { reuse: true, offer, presentation });
  const reading = `This is part of a fix, which is not applied yet: the repository at ${root} still has the defects. So take any edited lines from this request alone. Where the answer hangs on other code that isn't shown, read and search the repository with your own tools.`;
  return relay.pass(() => fix(relay.relayTo({ model, reading })));
}
