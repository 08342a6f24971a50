import { InputError } from "@revtrace/core";
import { type MergeGroup, RepositoryName } from "@revtrace/forge/internal";
import { z } from "zod";

const Sha = z.string().regex(/^([\da-f]{40}|[\da-f]{64})$/);

const PullPayload = z.object({
  pull_request: z.object({
    number: z.int().positive(),
    head: z.object({ sha: Sha }),
    state: z.string().optional(),
    draft: z.boolean().optional(),
  }),
});

const ReplyPayload = PullPayload.extend({ comment: z.object({ id: z.int() }) });

/** Its `pull_requests` is empty for a fork, and may list other repositories', so it isn't read. */
const RunPayload = z.object({
  workflow_run: z.object({
    event: z.string(),
    head_sha: Sha,
    head_branch: z.string().nullable(),
    head_repository: z.object({ full_name: z.string() }).nullable(),
  }),
});

const PushPayload = z.object({ ref: z.string(), before: Sha, after: Sha, deleted: z.boolean() });

const GroupPayload = z.object({
  merge_group: z.object({
    head_sha: Sha,
    head_ref: z.string().optional(),
    base_sha: Sha.optional(),
    base_ref: z.string().optional(),
  }),
});

export interface Skip {
  kind: "skip";
  why: string;
}

export interface PushTrigger extends Omit<z.infer<typeof PushPayload>, "deleted"> {
  kind: "push";
}

export interface GroupTrigger extends Omit<MergeGroup, keyof RepositoryName> {
  kind: "group";
}

/** A pull request by its number, or by the branch that a finished workflow ran on. */
export type PullTrigger = {
  kind: "pull";
  headSha: string;
  /** The event says that it was open and no draft, so this job's check is the one that is required. */
  wasReady?: boolean;
} & ({ number: number } | { headRepository: string; headBranch: string });

/** A comment on a pull request's lines, which may be anyone's. */
export type ReplyTrigger = PullTrigger & { number: number; replyId: number };

export type Trigger = Skip | PushTrigger | GroupTrigger | PullTrigger | ReplyTrigger;

/** These hold the secrets and a write token, whoever wrote the change. */
export function isPrivileged(eventName: string): boolean {
  return eventName === "pull_request_target" || eventName === "workflow_run";
}

export function parseRepositoryName(fullName = ""): RepositoryName {
  const [owner, repo] = fullName.split("/");
  const name = RepositoryName.safeParse({ owner, repo }).data;
  if (name) return name;
  throw new InputError("GITHUB_REPOSITORY is not OWNER/NAME. Run this as a step of a workflow.");
}

export function parseTrigger(eventName: string, payload: unknown): Trigger {
  const read = <T>(schema: z.ZodType<T>): T => {
    const { data, error } = schema.safeParse(payload);
    if (!error) return data;
    const field = error.issues[0]?.path.join(".") || "payload";
    throw new InputError(`The ${eventName} event's ${field} is not what GitHub sends.`);
  };
  switch (eventName) {
    case "pull_request":
    case "pull_request_target":
      return toPullTrigger(read(PullPayload));
    case "pull_request_review_comment": {
      const reply = read(ReplyPayload);
      return { ...toPullTrigger(reply), replyId: reply.comment.id };
    }
    case "workflow_run": {
      const run = read(RunPayload).workflow_run;
      if (run.event !== "pull_request") return skip("The workflow was not a pull request's.");
      if (!run.head_repository || !run.head_branch) return skip("The branch no longer exists.");
      const head = { headRepository: run.head_repository.full_name, headBranch: run.head_branch };
      return { kind: "pull", headSha: run.head_sha, ...head };
    }
    case "push": {
      const { deleted, ...push } = read(PushPayload);
      if (deleted) return skip("The push deleted its branch or tag.");
      if (!push.ref.startsWith("refs/heads/")) return skip("The push was not to a branch.");
      return { kind: "push", ...push };
    }
    case "merge_group": {
      const group = read(GroupPayload).merge_group;
      const base = { baseSha: group.base_sha, baseRef: group.base_ref };
      return { kind: "group", headSha: group.head_sha, headRef: group.head_ref, ...base };
    }
    default:
      throw new InputError(
        `The event "${eventName}" has no change to review. Use pull_request, pull_request_target, pull_request_review_comment, workflow_run, merge_group or push.`,
      );
  }
}

function toPullTrigger(payload: z.infer<typeof PullPayload>): PullTrigger & { number: number } {
  const { number, head, state, draft } = payload.pull_request;
  return { kind: "pull", number, headSha: head.sha, wasReady: state === "open" && draft === false };
}

export function skip(why: string): Skip {
  return { kind: "skip", why };
}
