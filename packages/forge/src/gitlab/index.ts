import type { ForgeKind } from "../forge.ts";
import { readToken, toGitRemote } from "../host.ts";
import { checkToken } from "./check-token.ts";
import { createGitLabClient } from "./client.ts";
import { readPosted } from "./comments.ts";
import { GITLAB_DIALECT } from "./dialect.ts";
import { openFiles } from "./files.ts";
import { GITLAB, readHost } from "./host.ts";
import { readMergeRequest } from "./merge-request.ts";
import { applyPlan } from "./write.ts";

export const gitlab: ForgeKind = {
  id: "gitlab",
  ...GITLAB,
  dialect: GITLAB_DIALECT,
  readHost,
  headRef: (number) => `merge-requests/${number}/head`,
  connect(options) {
    const client = createGitLabClient(options);
    const { host, hasToken } = client;
    const token = readToken(options.env, GITLAB);
    return {
      kind: gitlab,
      host,
      hasToken,
      checkToken: (repository) => checkToken(client, repository),
      gitRemote: (repository) => toGitRemote(host, repository, { user: "oauth2", token }),
      files: (repository) => openFiles(client, repository),
      readChange: (ref) => readMergeRequest(client, ref),
      readPosted: (ref, signing) => readPosted(client, ref, signing),
      apply: (plan, signing) => applyPlan(client, plan, signing),
    };
  },
};
