import type { Octokit } from "@octokit/core";
import type { PaginateInterface } from "@octokit/plugin-paginate-rest";
import { z } from "zod";
import type { RepositoryName } from "../change.ts";
import { createReplyCheck } from "../errors.ts";
import type { ForgeClientOptions } from "../forge.ts";
import { type GitRemote, readToken, toGitRemote } from "../host.ts";
import { createOctokit, type RestClient } from "../rest/client.ts";
import { GITHUB, readHost } from "./host.ts";

/** A failed request rejects with a `ForgeError`, and GraphQL's `errors` as they do in Octokit. */
export interface ForgeClient extends RestClient {
  paginate: PaginateInterface;
  graphql: Octokit["graphql"];
  /** The token's login, once GitHub has named it as the author of something posted. */
  author(): string | undefined;
  remoteOf(name: RepositoryName): GitRemote;
}

/** The version whose replies the schemas describe. Enterprise Server has it too. */
const API_VERSION = "2022-11-28";
const Authored = z.object({ user: z.object({ login: z.string() }) });

export const checkReply = createReplyCheck(GITHUB);

export function createForgeClient(options: ForgeClientOptions): ForgeClient {
  const host = readHost(options.env);
  const token = readToken(options.env, GITHUB);
  const octokit = createOctokit(GITHUB, host, options, { spaceWrites: true });
  octokit.hook.before("request", (request) => {
    request.headers["x-github-api-version"] = API_VERSION;
  });
  let author: string | undefined;
  octokit.hook.after("request", ({ data }, { method }) => {
    if (method === "POST") author ??= Authored.safeParse(data).data?.user.login;
  });

  return {
    host,
    hasToken: token !== undefined,
    author: () => author,
    remoteOf: (name) => toGitRemote(host, name, { user: "x-access-token", token }),
    request: octokit.request,
    checkReply,
    paginate: octokit.paginate,
    // The throttling plugin recognises GraphQL by the path /graphql, so Enterprise's /api goes in the base URL.
    graphql: octokit.graphql.defaults({ baseUrl: host.apiUrl.replace(/\/api\/v3$/, "/api") }),
  };
}
