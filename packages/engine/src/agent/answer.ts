import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { EngineFixOptions, FixOutcome } from "../fix/options.ts";
import type { Presentation, ReviewOutcome, RunOptions } from "../review/options.ts";
import { continueReview } from "../review/resume.ts";
import { isFix, openRunsIn, resolveRunReference } from "../review/stored-run.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { admitReply } from "./admit.ts";
import { isPlainId } from "./plain-id.ts";

export interface AnswerOptions
  extends Pick<EngineFixOptions, "signal" | "observers" | "useTempFolder"> {}

export type AnswerOutcome =
  ({ kind: "review" } & ReviewOutcome) | ({ kind: "fix"; presentation: Presentation } & FixOutcome);

/** Runs again, with one more reply. It waits its turn, so any number may be handed in at once. */
export async function answer(
  setup: Setup,
  reference: string,
  id: string,
  reply: string | Uint8Array,
  options: AnswerOptions = {},
): Promise<AnswerOutcome> {
  const repository = await locateRepository(setup);
  const stateFolder = findStateFolder(setup, repository);
  const runs = openRunsIn(setup, await findHome(stateFolder, reference));
  const wait = { signal: options.signal };
  const run = await runs.resume(resolveRunReference(setup, reference), { wait });
  try {
    const offer = await admitReply(setup, run, id, reply);
    if (isFix(run)) {
      const { continueFix } = await import("../fix/fix.ts");
      return { kind: "fix", ...(await continueFix(setup, { stateFolder, run, offer }, options)) };
    }
    const held = { repository, stateFolder, run, offer };
    return { kind: "review", ...(await continueReview(setup, held, options as RunOptions)) };
  } finally {
    await run.release();
  }
}

/** The folder whose `runs/` has this run. A fix is kept inside its review's folder. */
export async function findHome(stateFolder: string, reference: string): Promise<string> {
  const holds = (home: string): boolean => existsSync(join(home, "runs", reference));
  if (!isPlainId(reference) || holds(stateFolder)) return stateFolder;
  const reviews = await readdir(join(stateFolder, "runs")).catch(() => []);
  const homes = reviews.map((review) => join(stateFolder, "runs", review, "fixes"));
  return homes.findLast(holds) ?? stateFolder;
}
