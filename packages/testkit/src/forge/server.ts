import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { messageOf } from "@revtrace/core";
import type { TempRepository } from "../repository/index.ts";
import { type ForgeEvent, type PushOptions, pushEvent } from "./events.ts";
import { exchangeOf } from "./exchange.ts";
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
  createToken(options?: Partial<Token>): string;
  openPullRequest(options: PullRequestOptions): ForgePullRequest;
  pushEvent(options: PushOptions): ForgeEvent;
  /** Returns a function that removes the hook. */
  intercept(hook: ForgeHook): () => void;
  /** Fails the next request whose `METHOD /path` matches, or the next `times` of them. */
  fail(pattern: RegExp, fault: ForgeFault, times?: number): void;
  /** Rejects with the first error that a hook, or the server itself, threw. */
  close(): Promise<void>;
}

/** Serves `repository` as GitHub would, on a free loopback port. */
export async function startForgeServer(
  repository: TempRepository,
  options: ForgeOptions = {},
): Promise<ForgeServer> {
  const requests: ForgeRequest[] = [];
  const hooks = new Set<ForgeHook>();
  const errors: unknown[] = [];
  const server = createServer((incoming, outgoing) => {
    serve(incoming, outgoing).catch((error: unknown) => {
      if (incoming.complete) errors.push(error);
      outgoing.writeHead(500).end(messageOf(error));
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
  };

  async function faultFor(request: ForgeRequest): Promise<ForgeFault | undefined> {
    for (const hook of hooks) {
      const fault = await hook(request);
      if (fault) return fault;
    }
    return undefined;
  }

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { request, answer } = exchangeOf(forge, incoming, await buffer(incoming));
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

  return {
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
}
