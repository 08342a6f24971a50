import { randomUUID } from "node:crypto";
import { Octokit } from "@octokit/core";
import { type PaginateInterface, paginateRest } from "@octokit/plugin-paginate-rest";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { createConfinedFetch, MISDIRECTED } from "../confined-fetch.ts";
import type { ReplyCheck } from "../errors.ts";
import type { ForgeClientOptions } from "../forge.ts";
import { type ForgeHost, type HostNames, readToken } from "../host.ts";
import { explainFailure } from "./errors.ts";

/** A connection to GitHub, or to a host whose API follows GitHub's. */
export interface RestClient {
  host: ForgeHost;
  hasToken: boolean;
  request: Octokit["request"];
  checkReply: ReplyCheck;
}

const Client = Octokit.plugin(paginateRest, throttling, retry);
const MAX_WAITS_PER_REQUEST = 3;
const FINAL_STATUSES = [400, 401, 403, 404, 405, 406, 409, 410, MISDIRECTED, 422, 423, 429, 451];
const UNSPACED = { key: () => ({ schedule: async () => {} }) };

/**
 * A client that reaches only `host`, tries reads again, and waits out rate limits for a bounded
 * time. A failed request rejects with a `ForgeError`.
 */
export function createOctokit(
  names: HostNames,
  host: ForgeHost,
  options: ForgeClientOptions,
  { spaceWrites }: { spaceWrites: boolean },
): Octokit & { paginate: PaginateInterface } {
  const { env, signal, timeoutMs = 60_000, maxWaitSeconds = 300, hurried = false } = options;
  const token = readToken(env, names);
  const retryAfterBaseValue = hurried ? 1 : 1000;

  let waited = 0;
  const mayWait = (seconds: number, _request: unknown, _octokit: unknown, waits: number) => {
    if (waits >= MAX_WAITS_PER_REQUEST || waited + seconds > maxWaitSeconds) return false;
    waited += seconds;
    options.onWait?.(`Waiting ${seconds} s for ${names.name}'s rate limit.`);
    return true;
  };

  const octokit = new Client({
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
      ...((hurried || !spaceWrites) && ({ write: UNSPACED, notifications: UNSPACED } as object)),
    },
  });
  octokit.hook.before("request", (request) => {
    signal?.throwIfAborted();
    // A POST that got no answer may have been carried out. One refused by a rate limit was not.
    const isQuery = typeof request.query === "string" && /^\s*(query\b|\{)/.test(request.query);
    const once = request.method === "POST" && !isQuery;
    request.request = { ...request.request, ...(once && { retries: 0 }) };
  });
  octokit.hook.error("request", (error) => {
    signal?.throwIfAborted();
    throw explainFailure(error, names, host.apiUrl, token);
  });
  return octokit;
}
