import type { IncomingMessage } from "node:http";
import { parseJson } from "@revtrace/core/internal";
import { Hono } from "hono";
import type { Exchange } from "../forge/exchange.ts";
import type { ForgeRequest } from "../forge/faults.ts";
import { answerGit, GIT_PATH } from "../forge/git-http.ts";
import { followBranches } from "../forge/history.ts";
import type { Forge } from "../forge/state.ts";
import { found, PROJECT, PROJECT_ID, Refusal, type Routes, signedIn } from "./call.ts";
import { serveMergeRequests } from "./merge-requests.ts";
import { serveNotes } from "./notes.ts";
import { serveRepository } from "./repository.ts";
import { findAccessLevel, type GitLabState, toAccount } from "./state.ts";

const refuse = ({ status, message }: Refusal): Response => Response.json({ message }, { status });

function createRoutes(): Routes {
  const routes: Routes = new Hono();
  routes.notFound(() => Response.json({ error: "404 Not Found" }, { status: 404 }));
  routes.onError((error) => {
    if (error instanceof Refusal) return refuse(error);
    throw error;
  });
  routes.get("/user", (call) => call.json(toAccount(call.env.state, signedIn(call).login)));
  routes.use(`${PROJECT}/*`, async (call, next) => {
    const { forge, token } = call.env;
    const isKnown = [forge.fullName, String(PROJECT_ID)].includes(call.req.param("project"));
    if (!isKnown || !(token || forge.isPublic)) found(null, "Project");
    if (call.req.method !== "GET" && signedIn(call).permissions["pull-requests"] !== "write")
      return call.json({ error: "insufficient_scope" }, 403);
    return next();
  });
  routes.get(`${PROJECT}/members/all/:user`, (call) => {
    const { state } = call.env;
    const username = found(state.usernames[Number(call.req.param("user")) - 1], "Member");
    const access_level = found(findAccessLevel(state, username) || null, "Member");
    return call.json({ ...toAccount(state, username), access_level });
  });
  serveMergeRequests(routes);
  serveNotes(routes);
  serveRepository(routes);
  return routes;
}

/** Describes a request for the log and the hooks, and puts off answering it. */
export function readExchange(
  state: GitLabState,
  forge: Forge,
  incoming: IncomingMessage,
  bytes: Buffer<ArrayBuffer>,
): Exchange {
  const { method = "GET", headers } = incoming;
  const url = new URL(`${forge.serverUrl}${incoming.url}`);
  const isServed = url.pathname.startsWith(`${state.subPath}/`);
  const below = url.pathname.slice(state.subPath.length);
  const isApi = below.startsWith("/api/v4/");
  const isGit = !isApi && GIT_PATH.test(below);
  // Git takes a token only as the password, and the API only in its own header.
  const basic = Buffer.from(headers.authorization?.replace(/^Basic /, "") ?? "", "base64");
  const secret = isGit ? basic.toString().split(":")[1] : headers["private-token"]?.toString();
  const token = forge.tokens.get(secret ?? "");
  const request: ForgeRequest = {
    kind: isGit ? "git" : "rest",
    method,
    path: isApi ? below.slice("/api/v4".length) : below,
    query: Object.fromEntries(url.searchParams),
    headers,
    body: parseJson(bytes.toString()),
    login: token?.login ?? null,
    isWrite: isGit ? below.endsWith("/git-receive-pack") : method !== "GET",
    status: null,
  };

  async function answer(): Promise<Response> {
    followBranches(forge);
    if (!isServed || !(isApi || isGit)) return refuse(new Refusal(404, "Not Found"));
    if (isGit) return answerGit(forge, token, request, bytes);
    if (secret && !token) return refuse(new Refusal(401, "Unauthorized"));
    const body = request.isWrite ? bytes : undefined;
    const call = new Request(`${url.origin}${request.path}${url.search}`, { method, body });
    return createRoutes().fetch(call, { forge, state, token });
  }
  return { request, answer };
}
