import type { ForgePullRequest, PullRequestOptions } from "../forge/pull-request.ts";
import { type ForgeServer, serveForge } from "../forge/server.ts";
import type { TempRepository } from "../repository/index.ts";
import { found, PROJECT_ID } from "./call.ts";
import { readExchange } from "./exchange.ts";
import { findDiffRefs } from "./merge-requests.ts";
import {
  addDiscussion,
  createNote,
  DEFAULT_LIMITS,
  type GitLabDiscussion,
  type GitLabState,
} from "./state.ts";

export interface GitLabOptions extends Partial<Pick<GitLabState, "subPath" | "members">> {
  /** By default `acme/web/shop`. */
  fullName?: string;
  /** Readable without a token. */
  public?: boolean;
  limits?: Partial<GitLabState["limits"]>;
}

export interface GitLabMergeRequest extends Pick<ForgePullRequest, "number" | "url" | "edit"> {
  /** With `at`, it stands on that added line. */
  comment(author: string, body: string, at?: { path: string; line: number }): GitLabDiscussion;
  reply(discussion: GitLabDiscussion, author: string, body: string): void;
  /** The variables of its detached pipeline, at the present head. */
  pipelineVariables(): Record<string, string>;
}

export interface GitLabServer
  extends AsyncDisposable,
    Pick<ForgeServer, "requests" | "intercept" | "fail" | "close"> {
  readonly url: string;
  /** Of the Developer `revtrace-bot`, with the scope `api`. */
  readonly token: string;
  /** May be changed between requests. */
  readonly state: GitLabState;
  createToken(username: string, scope: "api" | "read_api"): string;
  openMergeRequest(options: PullRequestOptions): GitLabMergeRequest;
}

const BOT = "revtrace-bot";

/**
 * Serves `repository` as GitLab would, on a free loopback port. As with `startForgeServer`, whatever
 * happens to a branch counts as pushed.
 *
 * It has the user, members, merge requests and their diffs, notes, discussions, emoji, trees, files,
 * blobs and git. It is stricter than GitLab: an unknown parameter of a write is refused, and a
 * position must be a line of the latest diff, with the right numbers, both paths and exact line codes.
 */
export async function startGitLabServer(
  repository: TempRepository,
  { fullName = "acme/web/shop", subPath = "", ...options }: GitLabOptions = {},
): Promise<GitLabServer> {
  const state: GitLabState = {
    subPath,
    limits: { ...DEFAULT_LIMITS, ...options.limits },
    members: { [BOT]: "developer", ...options.members },
    usernames: [],
    discussions: [],
    quickActions: [],
    unprepared: 0,
  };
  const { server, forge } = await serveForge(
    repository,
    { fullName, public: options.public },
    (...args) => readExchange(state, ...args),
  );
  const url = `${server.serverUrl}${subPath}`;

  const createToken: GitLabServer["createToken"] = (login, scope) => {
    const level = scope === "api" ? "write" : "read";
    return server.createToken({ login, permissions: { contents: "read", "pull-requests": level } });
  };

  function openMergeRequest(details: PullRequestOptions): GitLabMergeRequest {
    const opened = server.openPullRequest(details);
    const { number: iid, edit } = opened;
    const pull = found(forge.pulls[iid - 1], "Merge Request");
    return {
      number: iid,
      url: `${url}/${fullName}/-/merge_requests/${iid}`,
      edit,
      comment(author, body, at) {
        const line = at && { old_path: at.path, new_path: at.path, new_line: at.line };
        const refs = findDiffRefs(forge, pull);
        const position = line ? { position_type: "text" as const, ...refs, ...line } : null;
        return addDiscussion(forge, state, { iid, position, author, body });
      },
      reply: ({ notes }, author, body) => void notes.push(createNote(forge, state, author, body)),
      pipelineVariables: () => ({
        CI: "true",
        GITLAB_CI: "true",
        CI_SERVER_URL: url,
        CI_API_V4_URL: `${url}/api/v4`,
        CI_JOB_TOKEN: "job-token",
        CI_COMMIT_SHA: opened.headSha,
        CI_PROJECT_PATH: pull.fork ? `${pull.author}/fork` : fullName,
        CI_MERGE_REQUEST_IID: String(iid),
        CI_MERGE_REQUEST_TITLE: pull.title,
        CI_MERGE_REQUEST_EVENT_TYPE: "detached",
        CI_MERGE_REQUEST_PROJECT_ID: String(PROJECT_ID),
        CI_MERGE_REQUEST_PROJECT_PATH: fullName,
        CI_MERGE_REQUEST_SOURCE_PROJECT_ID: String(PROJECT_ID + Number(pull.fork)),
        CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: "",
        CI_MERGE_REQUEST_DIFF_BASE_SHA: findDiffRefs(forge, pull).base_sha,
      }),
    };
  }

  const { requests, intercept, fail, close } = server;
  return {
    ...{ url, state, requests, intercept, fail, close, createToken, openMergeRequest },
    token: createToken(BOT, "api"),
    [Symbol.asyncDispose]: close,
  };
}
