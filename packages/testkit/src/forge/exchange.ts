import type { IncomingMessage } from "node:http";
import { parseJson } from "@revtrace/core/internal";
import type { ForgeRequest } from "./faults.ts";
import { answerGit, GIT_PATH } from "./git-http.ts";
import { answerGraphql } from "./graphql/index.ts";
import { followBranches } from "./history.ts";
import { Refusal, signedIn } from "./refusal.ts";
import { restRoutes } from "./rest/index.ts";
import type { Forge, Token } from "./state.ts";

export interface Exchange {
  request: ForgeRequest;
  answer(): Promise<Response>;
}

/** Git takes a token only as the user or password of basic authentication. */
function findToken(forge: Forge, authorization: string, isGit: boolean): Token | undefined {
  const [scheme = "", value = ""] = authorization.split(" ");
  if (!(isGit ? /^basic$/i : /^(bearer|token)$/i).test(scheme)) return undefined;
  const secrets = isGit ? Buffer.from(value, "base64").toString().split(":") : [value];
  return secrets.map((secret) => forge.tokens.get(secret)).find(Boolean);
}

function isWrite(kind: ForgeRequest["kind"], method: string, path: string, body: unknown): boolean {
  if (kind === "git") return path.endsWith("/git-receive-pack");
  if (kind === "rest") return method !== "GET" && method !== "HEAD";
  return /^\s*mutation\b/.test(String(Object(body).query));
}

/** Describes a request for the log and the hooks, and puts off answering it. */
export function readExchange(
  forge: Forge,
  incoming: IncomingMessage,
  bytes: Buffer<ArrayBuffer>,
): Exchange {
  const { method = "GET", headers } = incoming;
  const url = new URL(`${forge.serverUrl}${incoming.url}`);
  const address = `${url.origin}${url.pathname}`;
  const isGraphql = address === forge.graphqlUrl;
  const isApi = address.startsWith(`${forge.apiUrl}/`);
  const isGit = GIT_PATH.test(url.pathname) && !url.pathname.includes("/repos/");
  const kind = isGraphql ? "graphql" : isGit ? "git" : "rest";
  const path = isGraphql ? "/graphql" : isApi ? address.slice(forge.apiUrl.length) : url.pathname;
  const token = findToken(forge, headers.authorization ?? "", isGit);
  const body = parseJson(bytes.toString());
  const request: ForgeRequest = {
    kind,
    method,
    path,
    query: Object.fromEntries(url.searchParams),
    headers,
    body,
    login: token?.login ?? null,
    isWrite: isWrite(kind, method, path, body),
    status: null,
  };

  async function route(): Promise<Response> {
    followBranches(forge);
    if (isGit) return answerGit(forge, token, request, bytes);
    if (!headers["user-agent"]) {
      throw new Refusal(403, "Please make sure your request has a User-Agent header");
    }
    if (headers.authorization && !token) throw new Refusal(401, "Bad credentials");
    if (isGraphql && method === "POST") return answerGraphql(forge, signedIn(token), body);
    if (!isApi) throw new Refusal(404, "Not Found");
    const call = new Request(`${url.origin}${path}${url.search}`, {
      method,
      headers: { accept: headers.accept ?? "*/*" },
      body: request.isWrite ? bytes : undefined,
    });
    return restRoutes().fetch(call, { forge, token });
  }

  const answer = (): Promise<Response> =>
    route().catch((error: unknown) => {
      if (error instanceof Refusal) return error.toResponse();
      throw error;
    });
  return { request, answer };
}
