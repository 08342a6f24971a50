import type { ForgeKind } from "../forge.ts";
import { createForgeClient } from "./client.ts";
import { readPosted } from "./comments.ts";
import { readBlob, readContents, readFolder, readTree } from "./contents.ts";
import { GITHUB, readHost, TOKEN_VARIABLES } from "./host.ts";
import { findPullRequests, readPullRequest } from "./pull-request.ts";
import { readPush } from "./push.ts";
import { parsePullRequestUrl } from "./url.ts";
import { applyPlan } from "./write.ts";

export const github: ForgeKind = {
  id: "github",
  name: GITHUB,
  hostVariable: "GITHUB_API_URL",
  tokenVariables: TOKEN_VARIABLES,
  parseUrl: (text, env) => parsePullRequestUrl(text, readHost(env)),
  headRef: (number) => `pull/${number}/head`,
  connect(options) {
    const client = createForgeClient(options);
    return {
      kind: github,
      host: client.host,
      hasToken: client.hasToken,
      gitRemote: client.remoteOf,
      files: (repository) => ({
        readTree: (revision) => readTree(client, repository, revision),
        readFolder: (revision, path) => readFolder(client, repository, revision, path),
        readFile: (revision, path) => readContents(client, repository, revision, path),
        readBlob: (sha) => readBlob(client, repository, sha),
      }),
      readChange: (ref) => readPullRequest(client, ref),
      findChanges: (...args) => findPullRequests(client, ...args),
      readPush: (push) => readPush(client, push),
      readPosted: (ref, signing) => readPosted(client, ref, signing),
      apply: (plan, signing) => applyPlan(client, plan, signing),
    };
  },
};
