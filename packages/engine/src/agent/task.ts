// A task is work beside a review or a fix, such as an evaluation, that asks the calling agent. It
// is stored as a run is, and its app runs it again with each reply.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "@revtrace/artifact-store";
import { parseOrExplain } from "@revtrace/core/internal";
import { z } from "zod";
import { openRunsIn } from "../review/stored-run.ts";
import { findStateFolder, locateRepository, type Setup } from "../setup.ts";
import { admitReply } from "./admit.ts";
import { isPlainId } from "./plain-id.ts";
import { type Offer, RunRelay } from "./run-relay.ts";

/** All that an app needs to start the work again. It is stored, so it holds no key. */
const TaskRequest = z.object({
  name: z.string(),
  cwd: z.string(),
  input: z.unknown(),
  presentation: z.object({ format: z.string().optional(), output: z.string().optional() }),
});

export interface Task extends z.infer<typeof TaskRequest> {
  /** Set when the task is taken up again. */
  held?: { run: Run; offer: Offer | undefined };
}

export async function findTasksFolder(setup: Setup): Promise<string> {
  return join(findStateFolder(setup, await locateRepository(setup)), "tasks");
}

/** One pass over a task. It rejects with `AnswersNeeded` while requests are open. */
export async function runTask<T>(
  setup: Setup,
  { held, ...request }: Task,
  work: (relay: RunRelay) => Promise<T>,
): Promise<T> {
  const { name: label, presentation } = request;
  const run =
    held?.run ?? (await openRunsIn(setup, await findTasksFolder(setup)).create({ label, request }));
  try {
    const relay = new RunRelay(setup, run, { reuse: true, offer: held?.offer, presentation });
    return await relay.pass(() => work(relay));
  } finally {
    await run.release();
  }
}

/** Takes over the task with this id, for `runTask` to go on with. Undefined if there is none. */
export async function openTask(
  setup: Setup,
  runId: string,
  id: string,
  reply: string | Uint8Array,
): Promise<(Task & AsyncDisposable) | undefined> {
  const folder = await findTasksFolder(setup);
  if (!isPlainId(runId) || !existsSync(join(folder, "runs", runId))) return undefined;
  const run = await openRunsIn(setup, folder).resume(runId, { wait: {} });
  try {
    const request = parseOrExplain(TaskRequest, run.manifest.request, `Run ${runId} is damaged. `);
    const held = { run, offer: await admitReply(setup, run, id, reply) };
    return { ...request, held, [Symbol.asyncDispose]: () => run.release() };
  } catch (error) {
    await run.release();
    throw error;
  }
}
