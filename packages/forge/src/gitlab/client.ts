import { setTimeout } from "node:timers/promises";
import { cacheCalls } from "@revtrace/core/internal";
import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { createReplyCheck } from "../errors.ts";
import type { ForgeClientOptions } from "../forge.ts";
import { type ForgeHost, readToken } from "../host.ts";
import type { Api } from "./api.ts";
import { GITLAB, readHost } from "./host.ts";
import { createSend } from "./send.ts";

export interface GitLabClient {
  host: ForgeHost;
  hasToken: boolean;
  sleep(seconds: number): Promise<void>;
  /** Makes a request, with all its pages, and checks the reply. `what` names it in errors. */
  call<T>(schema: z.ZodType<T>, what: string, request: (api: Api) => Promise<unknown>): Promise<T>;
}

export const Account = z.object({ id: z.int(), username: z.string() });

export const FULL_PAGES = { perPage: 100 };

/** The API takes a project's path in place of its id. */
export const toProject = ({ owner, repo }: RepositoryName): string => `${owner}/${repo}`;

export function createGitLabClient(options: ForgeClientOptions): GitLabClient {
  const { env, signal, hurried } = options;
  const [host, token] = [readHost(env), readToken(env, GITLAB)];
  const sleep = (seconds: number): Promise<void> =>
    setTimeout(seconds * (hurried ? 1 : 1000), undefined, { signal });
  const send = createSend({ host, token, sleep }, options);
  // The library is loaded by the first request, so that other hosts' reviews never wait for it.
  const loadApi = cacheCalls(async () => (await import("./api.ts")).createApi(host, token, send));
  const checkReply = createReplyCheck(GITLAB);
  return {
    host,
    hasToken: token !== undefined,
    sleep,
    call: async (schema, what, request) => checkReply(schema, await request(await loadApi()), what),
  };
}

export function readOwnAccount(client: GitLabClient): Promise<z.infer<typeof Account>> {
  return client.call(Account, "the token's account", ({ users }) => users.showCurrentUser());
}
