import { GITHUB_DIALECT } from "../dialect.ts";
import type { ForgeKind } from "../forge.ts";
import { type HostNames, readToken, toGitRemote } from "../host.ts";
import { checkToken } from "../rest/check-token.ts";
import { openFiles } from "../rest/contents.ts";
import { createGiteaClient } from "./client.ts";
import { readOwnLogin, readPosted } from "./comments.ts";
import { readHost, URLS } from "./host.ts";
import { readPullRequest } from "./pull-request.ts";
import { applyPlan } from "./write.ts";

function createKind(id: string, names: HostNames): ForgeKind {
  const kind: ForgeKind = {
    id,
    ...names,
    urls: URLS,
    dialect: { ...GITHUB_DIALECT, ranges: false, suggestionTag: () => undefined },
    readHost: (env) => readHost(env, names),
    headRef: (number) => `pull/${number}/head`,
    connect(options) {
      const client = createGiteaClient(names, options);
      const { host, hasToken } = client;
      const token = readToken(options.env, names);
      return {
        kind,
        host,
        hasToken,
        checkToken: (repository) =>
          checkToken(client, names, repository, () => readOwnLogin(client)),
        gitRemote: (repository) => toGitRemote(host, repository, { user: "oauth2", token }),
        files: (repository) => openFiles(client, repository),
        readChange: (ref) => readPullRequest(client, ref),
        readPosted: (ref, signing) => readPosted(client, ref, signing),
        apply: (plan, signing) => applyPlan(client, plan, signing),
      };
    },
  };
  return kind;
}

export const gitea = createKind("gitea", {
  name: "Gitea",
  hostVariable: "GITEA_URL",
  tokenVariables: ["GITEA_TOKEN"],
});

/** The same API under variables of its own, so that neither's token can reach the other's host. */
export const forgejo = createKind("forgejo", {
  name: "Forgejo",
  hostVariable: "FORGEJO_URL",
  tokenVariables: ["FORGEJO_TOKEN"],
});
