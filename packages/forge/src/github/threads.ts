import { cacheCalls } from "@revtrace/core/internal";
import { z } from "zod";
import type { ChangeRef } from "../change.ts";
import { ForgeError } from "../errors.ts";
import type { ThreadRef } from "../plan/writer.ts";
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

/** See `CommentWriter.resolveThread`. Only GraphQL knows threads, so the first call lists them. */
export function createResolver(
  client: ForgeClient,
  pullRequest: ChangeRef,
): (thread: ThreadRef) => Promise<boolean> {
  const listOnce = cacheCalls(() => listThreads(client, pullRequest));
  return async ({ nodeId }) => {
    const thread = (await listOnce()).find(({ comments }) => comments.nodes[0]?.id === nodeId);
    if (!thread || thread.isResolved) return false;
    await client.graphql(RESOLVE, { threadId: thread.id }).catch(throwAsRefusal);
    return true;
  };
}

function throwAsRefusal(error: unknown): never {
  const failure = GraphqlFailure.safeParse(error).data;
  if (!failure) throw error;
  const status = failure.errors.some(({ type }) => type === "FORBIDDEN") ? 403 : 200;
  throw new ForgeError("refused", failure.message, { status, data: failure.errors });
}

async function listThreads(client: ForgeClient, on: ChangeRef): Promise<Thread[]> {
  const { owner, repo, number } = on;
  const threads: Thread[] = [];
  let after: string | null = null;
  do {
    const reply: unknown = await client
      .graphql(THREADS, { owner, repo, number, after })
      .catch(throwAsRefusal);
    const { repository } = checkReply(ThreadsPage, reply, "the review threads");
    const { nodes, pageInfo } = repository.pullRequest.reviewThreads;
    threads.push(...nodes);
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after !== null);
  return threads;
}
