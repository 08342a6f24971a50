import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { ForgeError } from "../errors.ts";
import type { ThreadsResolved } from "../plan/apply.ts";
import type { PlannedFix } from "../plan/plan.ts";
import { checkReply, type ForgeClient } from "./client.ts";

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 1) { nodes { id } } }
      }
    }
  }
}`;

const RESOLVE = `mutation ($threadId: ID!) {
  resolveReviewThread(input: { threadId: $threadId }) { thread { id } }
}`;

const Thread = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  comments: z.object({ nodes: z.array(z.object({ id: z.string() })) }),
});
type Thread = z.infer<typeof Thread>;

const ThreadsPage = z.object({
  repository: z.object({
    pullRequest: z.object({
      reviewThreads: z.object({
        pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
        nodes: z.array(Thread),
      }),
    }),
  }),
});

/** What Octokit throws for a GraphQL reply with `errors`. */
const GraphqlFailure = z.object({
  message: z.string(),
  errors: z.array(z.object({ type: z.string().optional() })),
});

export async function resolveThreads(
  client: ForgeClient,
  pullRequest: ChangeRef,
  fixes: PlannedFix[],
): Promise<ThreadsResolved> {
  const closed: ThreadsResolved = { resolved: 0, warnings: [] };
  try {
    const fixed = new Set<string | undefined>(fixes.map(({ nodeId }) => nodeId));
    for (const { id, isResolved, comments } of await listThreads(client, pullRequest)) {
      if (isResolved || !fixed.has(comments.nodes[0]?.id)) continue;
      await client.graphql(RESOLVE, { threadId: id });
      closed.resolved += 1;
    }
  } catch (error) {
    const failure = error instanceof ForgeError ? error : GraphqlFailure.safeParse(error).data;
    if (!failure) throw error;
    const forbidden =
      "errors" in failure && failure.errors.some(({ type }) => type === "FORBIDDEN");
    if (forbidden) closed.remedy = "Grant it `contents: write`, or resolve them by hand.";
    else closed.warnings.push(`Fixed threads were not resolved. ${failure.message}`);
  }
  return closed;
}

async function listThreads(client: ForgeClient, on: ChangeRef): Promise<Thread[]> {
  const { owner, repo, number } = on;
  const threads: Thread[] = [];
  let after: string | null = null;
  do {
    const reply: unknown = await client.graphql(THREADS, { owner, repo, number, after });
    const { repository } = checkReply(ThreadsPage, reply, "the review threads");
    const { nodes, pageInfo } = repository.pullRequest.reviewThreads;
    threads.push(...nodes);
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after !== null);
  return threads;
}
