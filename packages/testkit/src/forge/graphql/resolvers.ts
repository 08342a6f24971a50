import { type ForgeThread, listThreads } from "../anchors.ts";
import { demand, Refusal } from "../refusal.ts";
import type { Json } from "../shapes.ts";
import { type Forge, type ForgeComment, isBot, type Token } from "../state.ts";

interface Paging {
  first?: number | null;
  after?: string | null;
}
interface Resolution {
  input: { threadId: string; resolutionReason?: string };
}

const MAX_PAGE = 100;
const REACTIONS = "THUMBS_UP THUMBS_DOWN LAUGH HOORAY CONFUSED HEART ROCKET EYES".split(" ");

/** A bot's login loses its `[bot]` as an author, and keeps it as the viewer and in REST. */
function actorNode(login: string): Json {
  return { __typename: isBot(login) ? "Bot" : "User", login: login.replace("[bot]", "") };
}

function connection<T>(forge: Forge, items: T[], paging: Paging, toNode: (item: T) => Json): Json {
  const { first, after } = paging;
  if (!first) {
    throw new Refusal(422, "You must provide a `first` or `last` value to properly paginate.");
  }
  if (first > MAX_PAGE) {
    throw new Refusal(422, `Requesting ${first} records exceeds the limit of ${MAX_PAGE} records.`);
  }
  const start = after ? Number(atob(after)) : 0;
  const end = Math.min(items.length, start + Math.min(first, forge.limits.pageSize));
  return {
    totalCount: items.length,
    nodes: items.slice(start, end).map(toNode),
    pageInfo: { hasNextPage: end < items.length, endCursor: start < end ? btoa(`${end}`) : null },
  };
}

/** The fields of Query and Mutation, as one token sees them. */
export function createRootResolver(forge: Forge, token: Token): Json {
  function commentNode(kind: string, { id, body, author, reactions }: ForgeComment): Json {
    const reactionGroups = REACTIONS.map((content) => {
      const logins = reactions.flatMap((one) => (one.content === content ? one.login : []));
      return {
        content,
        reactors: (paging: Paging) => connection(forge, logins, paging, actorNode),
      };
    });
    const ids = { id: `${kind}_${id}`, fullDatabaseId: String(id) };
    return { ...ids, body, author: actorNode(author), reactionGroups };
  }

  function threadNode(thread: ForgeThread): Json {
    return {
      ...thread,
      __typename: "PullRequestReviewThread",
      comments: (paging: Paging) =>
        connection(forge, thread.comments, paging, (comment) => commentNode("PRRC", comment)),
    };
  }

  function pullNode({ number }: { number: number }): Json {
    demand(forge, token, "pull-requests", "read");
    const pull = forge.pulls.find((candidate) => candidate.number === number);
    if (!pull) throw unresolved(`a PullRequest with the number of ${number}`);
    return {
      comments: (paging: Paging) =>
        connection(forge, pull.comments, paging, (comment) => commentNode("IC", comment)),
      reviewThreads: (paging: Paging) =>
        connection(forge, listThreads(forge, pull), paging, threadNode),
    };
  }

  function node({ id }: { id: string }): Json {
    demand(forge, token, "pull-requests", "read");
    for (const pull of forge.pulls) {
      const thread = listThreads(forge, pull).find((candidate) => candidate.id === id);
      if (thread) return threadNode(thread);
    }
    throw unresolved(`a node with the global id of '${id}'`);
  }

  function resolve({ input }: Resolution, resolvedBy: string | null): Json {
    demand(forge, token, "contents", "write");
    demand(forge, token, "pull-requests", "write");
    for (const thread of forge.pulls.flatMap((pull) => pull.threads)) {
      if (thread.id !== input.threadId) continue;
      Object.assign(thread, { resolvedBy, resolutionReason: input.resolutionReason ?? null });
    }
    return { thread: node({ id: input.threadId }) };
  }

  return {
    viewer: { login: token.login },
    node,
    repository: ({ owner, name }: { owner: string; name: string }) => {
      if (`${owner}/${name}`.toLowerCase() !== forge.fullName.toLowerCase()) {
        throw unresolved(`a Repository with the name '${owner}/${name}'`);
      }
      return { pullRequest: pullNode };
    },
    resolveReviewThread: (args: Resolution) => resolve(args, token.login),
    unresolveReviewThread: (args: Resolution) => resolve(args, null),
  };
}

function unresolved(what: string): Refusal {
  return new Refusal(404, `Could not resolve to ${what}.`);
}
