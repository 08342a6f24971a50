// A comment starts a run of its own, whose result doesn't replace the check of the pull request's
// run. So with `rerun-workflow` the job only starts that run again, and that run answers.
import { setTimeout } from "node:timers/promises";
import { InputError } from "@revtrace/core";
import { ForgeError, type RepositoryName, type SigningOptions } from "@revtrace/forge";
import type { GitHubForge } from "@revtrace/forge/internal";
import { type ReplyTrigger, type Skip, skip } from "./event.ts";
import { findPull } from "./find-pull.ts";
import type { Inputs } from "./inputs.ts";
import { findReasonToSkip } from "./policy.ts";

const POLL_SECONDS = 15;
/** A little longer than a review's jobs may take. */
const MOST_POLLS = 150;

export const NOT_A_WRITERS_REPLY =
  "Only a reply to a finding, from a person with write access, starts a review. This job fails so that no other comment can pass a check. To avoid that, give replies a workflow of their own, with `rerun-workflow`.";

export async function isWritersReply(
  forge: GitHubForge,
  repository: RepositoryName,
  { number, replyId }: ReplyTrigger,
  signing: SigningOptions,
): Promise<boolean> {
  const { threads } = await forge.readPosted({ ...repository, number }, signing);
  const by = threads.flatMap(({ replies = [] }) => replies).find(({ id }) => id === replyId)?.by;
  return typeof by === "string" && forge.mayWrite(repository, by);
}

/** Waits for a run that is under way, so as not to cancel it. That one may answer the reply. */
export async function rerunForReply(
  forge: GitHubForge,
  repository: RepositoryName,
  trigger: ReplyTrigger,
  { inputs, workflow, hurried }: { inputs: Inputs; workflow: string; hurried: boolean | undefined },
): Promise<Skip> {
  const ref = { ...repository, number: trigger.number, headSha: trigger.headSha };
  async function findReasonNotTo(): Promise<Skip | undefined> {
    const { disputes = [] } = await forge.readPosted(ref, { secret: inputs.stateSecret });
    if (!disputes.some(({ replies }) => replies.some(({ id }) => id === trigger.replyId)))
      return skip("The comment is not a writer's reply that waits for an answer.");
    const pull = (await findPull(forge, repository, trigger))?.pullRequest;
    // Starting an older commit's run would cancel the newer one's.
    if (pull?.headSha !== trigger.headSha) return skip("The review of a later push answers it.");
    return findReasonToSkip(pull, inputs);
  }

  for (let poll = 0; poll < MOST_POLLS; poll++) {
    const run = await forge.findRun(ref, workflow).catch(advise);
    const reason = poll === 0 || run?.finished ? await findReasonNotTo() : undefined;
    if (reason) return reason;
    if (!run) {
      throw new InputError(
        `${workflow} has no run for the pull request's head, so the next review answers the reply.`,
      );
    }
    if (run.finished && (await forge.rerun(repository, run.id).catch(advise)))
      return skip(`Run ${run.id} of ${workflow} was started again, and answers the reply.`);
    await setTimeout(POLL_SECONDS * (hurried ? 1 : 1000));
  }
  throw new InputError(
    `The run of ${workflow} has not ended. Run it again to have the reply answered.`,
  );
}

function advise(error: unknown): never {
  if (!(error instanceof ForgeError) || error.kind !== "refused") throw error;
  throw new InputError(`The review could not be started again. ${error.message}.`, {
    remedy: "Give this job `actions: write`, and `rerun-workflow` the name of the review's file.",
  });
}
