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
    return (await readAllPages(url, (page) => send(page, init))) as FormattedResponse;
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

/** Pages are counted here, because a Link header may be missing or point anywhere. */
async function readAllPages(url: URL, request: (url: URL) => Promise<Reply>): Promise<Reply> {
  const items: unknown[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    if (page > 1) url.searchParams.set("page", String(page));
    const reply = await request(url);
    if (!Array.isArray(reply.body)) return reply;
    items.push(...reply.body);
    const { link, "x-next-page": next } = reply.headers;
    if (!next && !link?.includes('rel="next"')) return { ...reply, headers: {}, body: items };
  }
  throw new ForgeError("bad_reply", `GitLab's list has more than ${MAX_PAGES} pages.`);
}
