import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "@revtrace/core/internal";
import { describeRequest, findRoute, type Route, render, SERVICES } from "./exchange.ts";
import { refuseOverMinute } from "./protocols/chat-rules.ts";
import { answerEmbeddings } from "./protocols/embeddings.ts";
import { JsonObject } from "./protocols/protocol.ts";
import type { ModelRequest, ModelScript, ScriptedReply, ServedProvider } from "./script.ts";

export interface ModelServer extends AsyncDisposable {
  /** What to pass as that provider's base URL. */
  baseUrl(provider: ServedProvider): string;
  /** Includes requests that broke their provider's rules, which never reach the script. */
  readonly requests: ModelRequest[];
  /** Requests that are neither answered nor abandoned. */
  readonly concurrency: number;
  readonly peakConcurrency: number;
  /** Rejects with the script's first error, if it threw. */
  close(): Promise<void>;
}

/**
 * Serves every provider's wire format on a free loopback port, answering as `script` says. A request
 * with a schema keyword or parameter that its provider rejects gets a 400, unless the server is
 * `lenient`. `/embeddings` answers with a hashed bag of words. `tokensPerMinute` is the limit of
 * Groq's key, which no request's prompt and output limit may pass together.
 */
export async function startModelServer(
  script: ModelScript,
  { lenient = false, tokensPerMinute }: { lenient?: boolean; tokensPerMinute?: number } = {},
): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const scriptErrors: unknown[] = [];
  let concurrency = 0;
  let peakConcurrency = 0;

  async function runScript(request: ModelRequest): Promise<ScriptedReply> {
    try {
      return await script(request);
    } catch (error) {
      scriptErrors.push(error);
      return { status: 400, message: `The script threw: ${errorMessage(error)}` };
    }
  }

  async function serve(
    route: Route,
    incoming: IncomingMessage,
    outgoing: ServerResponse,
  ): Promise<void> {
    const body = JsonObject.parse(await json(incoming));
    const query = new URL(incoming.url ?? "", "http://server").searchParams;
    const arrival = { index: requests.length, query, headers: incoming.headers, body };
    const prompt = route.protocol.read(body, { ...route, ...arrival });
    const request = describeRequest(route, prompt, arrival);
    requests.push(request);
    if (!lenient && prompt.objections.length > 0) throw new Error(prompt.objections.join(" "));

    const refusal = route.provider === "groq" && refuseOverMinute(request, tokensPerMinute);
    const reply: ScriptedReply = refusal || (await runScript(request));
    if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
    if ("drop" in reply) {
      outgoing.destroy();
    } else if (!("hang" in reply)) {
      const { status, headers, pieces, encoding = "utf8" } = render(reply, route, request);
      outgoing.writeHead(status, headers);
      for (const piece of reply.eventGapMs ? pieces.splice(0) : []) {
        outgoing.write(piece, encoding);
        await sleep(reply.eventGapMs, undefined, { ref: false });
      }
      outgoing.end(pieces.join(""), encoding);
    }
  }

  const server = createServer((incoming, outgoing) => {
    const path = incoming.url?.split("?")[0] ?? "";
    if (path.endsWith("/v1/embeddings")) {
      json(incoming)
        .then(answerEmbeddings)
        .then(({ headers, body }) => outgoing.writeHead(200, headers).end(body))
        .catch((error: unknown) => outgoing.writeHead(400).end(errorMessage(error)));
      return;
    }
    const route = findRoute(path);
    if (!route) {
      outgoing.writeHead(404).end("404 page not found");
      return;
    }
    peakConcurrency = Math.max(peakConcurrency, ++concurrency);
    outgoing.once("close", () => concurrency--);
    serve(route, incoming, outgoing).catch((error: unknown) => {
      const failure = { status: 400, message: errorMessage(error) };
      const { headers, body } = route.protocol.fail(failure, route.provider);
      outgoing.writeHead(400, headers).end(body);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  async function close(): Promise<void> {
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
    if (scriptErrors.length > 0) throw scriptErrors.splice(0)[0];
  }

  return {
    baseUrl: (provider) => `http://127.0.0.1:${port}${SERVICES[provider].root}`,
    requests,
    get concurrency() {
      return concurrency;
    },
    get peakConcurrency() {
      return peakConcurrency;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
