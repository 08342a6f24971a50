import {
  MergeRequestDiscussions,
  MergeRequestNoteAwardEmojis,
  MergeRequestNotes,
  MergeRequests,
  ProjectMembers,
  Repositories,
  RepositoryFiles,
  Users,
} from "@gitbeaker/core";
import {
  createRequesterFn,
  type FormattedResponse,
  type RequestHandlerFn,
} from "@gitbeaker/requester-utils";
import { ForgeError } from "../errors.ts";
import type { ForgeHost } from "../host.ts";
import type { Reply, Send } from "./send.ts";

export interface Api {
  mergeRequests: MergeRequests;
  discussions: MergeRequestDiscussions;
  notes: MergeRequestNotes;
  emoji: MergeRequestNoteAwardEmojis;
  members: ProjectMembers;
  repositories: Repositories;
  files: RepositoryFiles;
  users: Users;
}

const MAX_PAGES = 100;

/** Gitbeaker's resources over our own transport, since its own takes a token along on any redirect. */
export function createApi({ webUrl }: ForgeHost, token: string | undefined, send: Send): Api {
  const handle: RequestHandlerFn = async (endpoint, request = {}) => {
    const { prefixUrl, searchParams = "", ...init } = request;
    const url = new URL(endpoint, String(prefixUrl).replace(/\/?$/, "/"));
    url.search = String(searchParams);
    return withNextPage(url, await send(url, init)) as FormattedResponse;
  };
  const requesterFn = createRequesterFn(async (_, request) => request, handle);
  const options = {
    host: webUrl,
    requesterFn,
    queryTimeout: null,
    rateLimits: {},
    ...(token && { token }),
  };
  return {
    mergeRequests: new MergeRequests(options),
    discussions: new MergeRequestDiscussions(options),
    notes: new MergeRequestNotes(options),
    emoji: new MergeRequestNoteAwardEmojis(options),
    members: new ProjectMembers(options),
    repositories: new Repositories(options),
    files: new RepositoryFiles(options),
    users: new Users(options),
  };
}

/**
 * Gitbeaker pages by the query in the Link header. That may be missing, or point anywhere, so it is
 * rebuilt here from the request and the next page's number.
 */
function withNextPage(url: URL, reply: Reply): Reply {
  const { link = "", "x-next-page": stated } = reply.headers;
  if (!stated && !link.includes('rel="next"')) return reply;
  const page = Number(url.searchParams.get("page") ?? 1) + 1;
  if (page > MAX_PAGES)
    throw new ForgeError("bad_reply", `GitLab's list has more than ${MAX_PAGES} pages.`);
  const next = new URL(url);
  next.searchParams.set("page", String(page));
  return { ...reply, headers: { ...reply.headers, link: `<${next.href}>; rel="next"` } };
}
