import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { errorMessage } from "@revtrace/core/internal";
import type { TempRepository } from "../repository/index.ts";
import { type ForgeEvent, type PushOptions, pushEvent } from "./events.ts";
import { readExchange } from "./exchange.ts";
import {
  type ForgeFault,
  type ForgeHook,
  type ForgeRequest,
  faultResponse,
  rateLimitHeaders,
} from "./faults.ts";
import { type ForgePullRequest, openPullRequest, type PullRequestOptions } from "./pull-request.ts";
import {
  ACTIONS_BOT,
  DEFAULT_LIMITS,
  type Forge,
  type ForgeLimits,
  type ForgeRole,
  isBot,
  type Token,
} from "./state.ts";

export interface ForgeOptions {
  /** `owner/name`; by default `acme/shop`. */
  fullName?: string;
  /** Readable without a token. */
  public?: boolean;
  /** Serves the APIs under `/api/v3` and `/api/graphql`. */
  enterprise?: boolean;
  limits?: Partial<ForgeLimits>;
  /** Roles by login. */
  collaborators?: Record<string, ForgeRole>;
}

export interface ForgeServer extends AsyncDisposable {
  readonly fullName: string;
  readonly serverUrl: string;
  readonly apiUrl: string;
  readonly graphqlUrl: string;
  readonly cloneUrl: string;
  /** An Actions token with `contents: read` and `pull-requests: write`. */
  readonly token: string;
  /** May be changed between requests. */
  readonly limits: ForgeLimits;
  readonly requests: ForgeRequest[];
  /** A login that ends in `[bot]` is an app's. */
  createToken(options?: Partial<Token>): string;
  openPullRequest(options: PullRequestOptions): ForgePullRequest;
  /** A `push` event's payload, and the runner's variables for it. */
  pushEvent(options: PushOptions): ForgeEvent;
  /** Returns a function that removes the hook. */
  intercept(hook: ForgeHook): () => void;
  /** Fails the next request whose `METHOD /path` matches, or the next `times` of them. */
  fail(pattern: RegExp, fault: ForgeFault, times?: number): void;
  /** Rejects with the first error that a hook, or the server itself, threw. */
  close(): Promise<void>;
}

/**
 * Serves `repository` as GitHub would, on a free loopback port. Whatever happens to a branch counts
 * as pushed, so commit, amend and rebase with plain git. The default branch is `main`.
 *
 * - REST: `/user`, the repository, pull requests, compare, refs, contents, trees, blobs, a
 *   collaborator's permission, issue comments, reviews, and review comments with their replies and
 *   reactions.
 * - GraphQL: `viewer`, a pull request's `comments` and `reviewThreads`, a thread's `node`, and
 *   resolving or reopening a thread, which needs `contents: write`.
 * - Git: fetch and push, with the token as the password of basic authentication.
 *
 * It keeps GitHub's awkward habits:
 *
 * - One misplaced comment rejects a whole review, and the 422 doesn't name it. `LEFT` takes only
 *   deleted lines, and a range stays within one hunk.
 * - An account with a review in draft can post no other, and no line comment.
 * - `base.sha` is the base branch's tip at the last push, which may not be the merge base.
 * - An app's token gets a 403 from `/user`. As an author in GraphQL, its login has no `[bot]`.
 * - A fork's pull request is missing from `workflow_run.pull_requests` and `commits/SHA/pulls`.
 * - A merge group's `base_sha` is the entry ahead of it, and `commits/SHA/pulls` knows no queue.
 * - `contents` follows a symlink to a file, and lists a folder in JSON even when asked for raw.
 *
 * Its replies hold only some of GitHub's fields. Those were checked against the packages
 * `@octokit/openapi` 24.0.0 and `@octokit/graphql-schema` 16.0.0, which lack three that it sends:
 * `errors` on a 406, `status` on a 422, and a null `line` on an outdated comment. The habits, the
 * wording of errors and the limits are mostly outside them, and may be stricter than GitHub's.
 */
export async function startForgeServer(
  repository: TempRepository,
  options: ForgeOptions = {},
): Promise<ForgeServer> {
  return (await serveForge(repository, options, readExchange)).server;
}

/** The server and its state, for any host's API. `read` speaks that API. */
export async function serveForge(
  repository: TempRepository,
  options: ForgeOptions,
  read: typeof readExchange,
): Promise<{ server: ForgeServer; forge: Forge }> {
  const requests: ForgeRequest[] = [];
  const hooks = new Set<ForgeHook>();
  const errors: unknown[] = [];
  const server = createServer((incoming, outgoing) => {
    serve(incoming, outgoing).catch((error: unknown) => {
      if (incoming.complete) errors.push(error);
      outgoing.writeHead(500).end(errorMessage(error));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const serverUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { fullName = "acme/shop", enterprise, collaborators = {} } = options;
  const [owner = "", name = ""] = fullName.split("/");
  const forge: Forge = {
    repository,
    fullName,
    owner,
    name,
    isPublic: options.public ?? false,
    serverUrl,
    apiUrl: enterprise ? `${serverUrl}/api/v3` : serverUrl,
    graphqlUrl: enterprise ? `${serverUrl}/api/graphql` : `${serverUrl}/graphql`,
    limits: { ...DEFAULT_LIMITS, ...options.limits },
    collaborators,
    tokens: new Map(),
    pulls: [],
    // GitHub's ids have outgrown 32 bits.
    lastId: 2 ** 32,
    gitAnswers: new Map(),
  };

  async function faultFor(request: ForgeRequest): Promise<ForgeFault | undefined> {
    for (const hook of hooks) {
      const fault = await hook(request);
      if (fault) return fault;
    }
    return undefined;
  }

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { request, answer } = read(forge, incoming, await buffer(incoming));
    requests.push(request);
    const fault = await faultFor(request);
    if (fault?.applied) await answer();
    if (fault && "hang" in fault) return;
    if (fault && "drop" in fault) return void outgoing.destroy();
    const response = fault ? faultResponse(fault, request) : await answer();
    const body = await response.bytes();
    request.status = response.status;
    const quota = rateLimitHeaders(Math.max(1, 1000 - requests.length), 3600);
    outgoing.writeHead(response.status, { ...quota, ...Object.fromEntries(response.headers) });
    outgoing.end(body);
  }

  function createToken(token: Partial<Token> = {}): string {
    const { login = ACTIONS_BOT, permissions = { contents: "read", "pull-requests": "write" } } =
      token;
    const secret = `${isBot(login) ? "ghs" : "ghp"}_${randomBytes(18).toString("hex")}`;
    forge.tokens.set(secret, { login, permissions });
    return secret;
  }

  async function close(): Promise<void> {
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
    if (errors.length > 0) throw errors.splice(0)[0];
  }

  const handle: ForgeServer = {
    fullName,
    serverUrl,
    apiUrl: forge.apiUrl,
    graphqlUrl: forge.graphqlUrl,
    cloneUrl: `${serverUrl}/${fullName}.git`,
    token: createToken(),
    limits: forge.limits,
    requests,
    createToken,
    openPullRequest: (pull) => openPullRequest(forge, pull),
    pushEvent: (push) => pushEvent(forge, push),
    intercept(hook) {
      hooks.add(hook);
      return () => void hooks.delete(hook);
    },
    fail(pattern, fault, times = 1) {
      let left = times;
      hooks.add(({ method, path }) =>
        pattern.test(`${method} ${path}`) && left-- > 0 ? fault : undefined,
      );
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  return { server: handle, forge };
}
