import { randomUUID } from "node:crypto";
import { Octokit } from "@octokit/core";
import { type PaginateInterface, paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { createConfinedFetch, MISDIRECTED } from "../confined-fetch.ts";
import type { ForgeClientOptions, ForgeHost, GitRemote } from "../forge.ts";
import { explainFailure } from "./errors.ts";
import { readHost, readToken } from "./host.ts";

/** A failed request rejects with a `ForgeError`, and GraphQL's `errors` as they do in Octokit. */
export interface ForgeClient {
  host: ForgeHost;
  hasToken: boolean;
  request: Octokit["request"];
  paginate: PaginateInterface;
  graphql: Octokit["graphql"];
  /** The token's login, once GitHub has named it as the author of something posted. */
  author(): string | undefined;
  remoteOf(name: RepositoryName): GitRemote;
}

const GitHub = Octokit.plugin(paginateRest, throttling, retry);
/** The version whose replies the schemas describe. Enterprise Server has it too. */
const API_VERSION = "2022-11-28";
const MAX_WAITS_PER_REQUEST = 3;
const FINAL_STATUSES = [400, 401, 403, 404, 406, 409, 410, MISDIRECTED, 422, 429, 451];
const Authored = z.object({ user: z.object({ login: z.string() }) });
const UNSPACED = { key: () => ({ schedule: async () => {} }) };

export function createForgeClient(options: ForgeClientOptions): ForgeClient {
  const { env, signal, timeoutMs = 60_000, maxWaitSeconds = 300, hurried = false } = options;
  const host = readHost(env);
  const token = readToken(env);
  const retryAfterBaseValue = hurried ? 1 : 1000;

  let waited = 0;
  const mayWait = (seconds: number, _request: unknown, _octokit: unknown, waits: number) => {
    if (waits >= MAX_WAITS_PER_REQUEST || waited + seconds > maxWaitSeconds) return false;
    waited += seconds;
    options.onWait?.(`Waiting ${seconds} s for GitHub's rate limit.`);
    return true;
  };

  const octokit = new GitHub({
    auth: token,
    baseUrl: host.apiUrl,
    userAgent: "revtrace",
    request: { fetch: createConfinedFetch(new URL(host.apiUrl).origin, timeoutMs), signal },
    retry: { doNotRetry: FINAL_STATUSES, retryAfterBaseValue, retries: 2 },
    throttle: {
      id: randomUUID(),
      onRateLimit: mayWait,
      onSecondaryRateLimit: mayWait,
      retryAfterBaseValue,
      ...(hurried && ({ write: UNSPACED, notifications: UNSPACED } as object)),
    },
  });
  octokit.hook.before("request", (request) => {
    signal?.throwIfAborted();
    request.headers["x-github-api-version"] = API_VERSION;
    // A POST that got no answer may have been carried out. One refused by a rate limit was not.
    const isQuery = typeof request.query === "string" && /^\s*(query\b|\{)/.test(request.query);
    const once = request.method === "POST" && !isQuery;
    request.request = { ...request.request, ...(once && { retries: 0 }) };
  });
  let author: string | undefined;
  octokit.hook.after("request", ({ data }, { method }) => {
    if (method === "POST") author ??= Authored.safeParse(data).data?.user.login;
  });
  octokit.hook.error("request", (error) => {
    signal?.throwIfAborted();
    throw explainFailure(error, host.apiUrl, token !== undefined);
  });

  return {
    host,
    hasToken: token !== undefined,
    author: () => author,
    remoteOf: ({ owner, repo }) => ({
      url: `${host.webUrl}/${owner}/${repo}.git`,
      authorization: token && `Basic ${btoa(`x-access-token:${token}`)}`,
    }),
    request: octokit.request,
    paginate: octokit.paginate,
    // The throttling plugin recognises GraphQL by the path /graphql, so Enterprise's /api goes in the base URL.
    graphql: octokit.graphql.defaults({ baseUrl: host.apiUrl.replace(/\/api\/v3$/, "/api") }),
  };
}
