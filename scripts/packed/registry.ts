import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

interface Upload {
  name: string;
  "dist-tags": Record<string, string>;
  versions: Record<string, object>;
  _attachments: Record<string, { data: string }>;
}

const EXCHANGE = "/-/npm/v1/oidc/token/exchange/package/";
const RUNNER_TOKEN = "the-runners-token";
/** A private repository's, for which npm asks no outside service to sign provenance. */
const IDENTITY = `e30.${btoa('{"repository_visibility":"private"}')}.unsigned`;

/**
 * An empty npm registry on loopback that takes packages only through trusted publishing, and the
 * runner's service that proves a workflow's identity to it.
 */
export async function startRegistry() {
  const requests: string[] = [];
  const uploads: Upload[] = [];
  /** The packages that have no trusted publisher. */
  const untrusted = new Set<string>();

  async function answer(request: IncomingMessage): Promise<[number, object]> {
    const path = decodeURIComponent(request.url?.split("?")[0] ?? "");
    const bearer = request.headers.authorization?.replace("Bearer ", "");
    requests.push(`${request.method} ${path}`);
    if (path === "/identity")
      return bearer === RUNNER_TOKEN ? [200, { value: IDENTITY }] : [401, {}];
    if (path.startsWith(EXCHANGE)) {
      const name = path.slice(EXCHANGE.length);
      return bearer === IDENTITY && !untrusted.has(name)
        ? [201, { token: `for-${name}` }]
        : [404, {}];
    }
    const known = uploads.find(({ name }) => `/${name}` === path);
    if (request.method === "GET") return known ? [200, known] : [404, {}];
    if (known || bearer !== `for-${path.slice(1)}`) return [403, {}];
    uploads.push((await json(request)) as Upload);
    return [201, {}];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    uploads,
    untrusted,
    /** What a job with `id-token: write` is given. */
    runnerEnv: {
      GITHUB_ACTIONS: "true",
      ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/identity`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: RUNNER_TOKEN,
    },
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
