import { type ForgeThread, listThreads } from "../anchors.ts";
import { demand, may, Refusal } from "../refusal.ts";
import { getAssociation, type Json, pullUrl, toNumericId } from "../shapes.ts";
import { type Forge, type ForgeComment, isBot, type Pull, type Token } from "../state.ts";

interface Paging {
  first?: number | null;
  after?: string | null;
  last?: number | null;
  before?: string | null;
}
interface Resolution {
  input: { threadId: string; resolutionReason?: string };
}

const MAX_PAGE = 100;
const REACTIONS = "THUMBS_UP THUMBS_DOWN LAUGH HOORAY CONFUSED HEART ROCKET EYES".split(" ");

function userNode(login: string): Json {
  return {
    __typename: "User",
    id: `U_${toNumericId(login)}`,
    databaseId: toNumericId(login),
    login,
  };
}

/** A bot's login loses its `[bot]` as an author, and keeps it as the viewer and in REST. */
function actorNode(login: string): Json {
  if (!isBot(login)) return userNode(login);
  return { ...userNode(login), __typename: "Bot", login: login.replace("[bot]", "") };
}

function connection<T>(forge: Forge, items: T[], paging: Paging, toNode: (item: T) => Json): Json {
  const { first, after, last, before } = paging;
  const asked = first ?? last;
  if (asked && asked > MAX_PAGE) {
    throw new Refusal(422, `Requesting ${asked} records exceeds the limit of ${MAX_PAGE} records.`);
  }
  const size = Math.min(asked ?? 0, forge.limits.pageSize);
  const from = after ? Number(atob(after)) + 1 : 0;
  const to = before ? Number(atob(before)) : items.length;
  const [start, end] = last ? [Math.max(from, to - size), to] : [from, Math.min(to, from + size)];
  const paged = (value: () => unknown) => (): unknown => {
    if (asked) return value();
    throw new Refusal(422, "You must provide a `first` or `last` value to properly paginate.");
  };
  const cursorAt = (index: number): string | null => (start < end ? btoa(String(index)) : null);
  return {
    totalCount: items.length,
    nodes: paged(() => items.slice(start, end).map(toNode)),
    pageInfo: paged(() => ({
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: cursorAt(start),
      endCursor: cursorAt(end - 1),
    })),
  };
}

/** The fields of Query and Mutation, as one token sees them. */
export function createRootResolver(forge: Forge, token: Token): Json {
  const mayResolve =
    may(forge, token, "contents", "write") && may(forge, token, "pull-requests", "write");

  function commentNode(comment: ForgeComment): Json {
    const filterReactions = (content?: string): ForgeComment["reactions"] =>
      comment.reactions.filter((reaction) => !content || reaction.content === content);
    return {
      ...comment,
      fullDatabaseId: String(comment.id),
      author: actorNode(comment.author),
      authorAssociation: getAssociation(forge, comment.author),
      viewerDidAuthor: comment.author === token.login,
      reactions: (args: Paging & { content?: string }) =>
        connection(forge, filterReactions(args.content), args, ({ content, login }) => {
          return { content, user: userNode(login) };
        }),
      reactionGroups: REACTIONS.map((content) => ({
        content,
        reactors: (paging: Paging) =>
          connection(forge, filterReactions(content), paging, ({ login }) => actorNode(login)),
      })),
    };
  }

  function threadNode(pull: Pull, thread: ForgeThread): Json {
    return {
      ...thread,
      __typename: "PullRequestReviewThread",
      diffSide: thread.side,
      startDiffSide: thread.startSide,
      subjectType: thread.originalLine === null ? "FILE" : "LINE",
      resolvedBy: thread.resolvedBy && userNode(thread.resolvedBy),
      viewerCanResolve: mayResolve && !thread.isResolved,
      viewerCanUnresolve: mayResolve && thread.isResolved,
      comments: (paging: Paging) =>
        connection(forge, thread.comments, paging, (comment) => ({
          ...thread,
          ...commentNode(comment),
          id: `PRRC_${comment.id}`,
          url: `${pullUrl(forge, pull)}#discussion_r${comment.id}`,
          outdated: thread.isOutdated,
          originalCommit: { oid: thread.commitId },
        })),
    };
  }

  function pullNode({ number }: { number: number }): Json {
    demand(forge, token, "pull-requests", "read");
    const pull = forge.pulls.find((candidate) => candidate.number === number);
    if (!pull) throw unresolved(`a PullRequest with the number of ${number}`);
    return {
      id: `PR_${number}`,
      number,
      author: actorNode(pull.author),
      headRefOid: pull.headSha,
      baseRefOid: pull.baseSha,
      comments: (paging: Paging) =>
        connection(forge, pull.comments, paging, (comment) => ({
          ...commentNode(comment),
          id: `IC_${comment.id}`,
          url: `${pullUrl(forge, pull)}#issuecomment-${comment.id}`,
        })),
      reviewThreads: (paging: Paging) =>
        connection(forge, listThreads(forge, pull), paging, (thread) => threadNode(pull, thread)),
    };
  }

  function node({ id }: { id: string }): Json {
    demand(forge, token, "pull-requests", "read");
    for (const pull of forge.pulls) {
      const thread = listThreads(forge, pull).find((candidate) => candidate.id === id);
      if (thread) return threadNode(pull, thread);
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
    viewer: userNode(token.login),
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
