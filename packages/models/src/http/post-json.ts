import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { parseJson } from "@revtrace/core/internal";
import type { z } from "zod";

/** An answer that is not a model's reply. The body may repeat the key, so the message omits it. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly #body: string;

  constructor(status: number, headers: IncomingHttpHeaders, body: string) {
    super(`HTTP ${status}`);
    this.status = status;
    this.headers = headers;
    this.#body = body;
  }

  get body(): string {
    return this.#body;
  }
}

/** No whole answer arrived. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
  /** Node's code for the fault, such as `ECONNREFUSED`. */
  readonly code: string;

  constructor(cause: NodeJS.ErrnoException) {
    super(cause.code ?? cause.message, { cause });
    this.code = this.message;
  }
}

export interface JsonRequest {
  url: string;
  headers: Record<string, string>;
  body: unknown;
  signal: AbortSignal | null | undefined;
}

/**
 * Every provider's requests go through here, so that they fail in the same two ways and can all be
 * aborted. It avoids `fetch`, which stops waiting for a slow model after five minutes and carries
 * key headers along a redirect.
 */
export async function postJson<Reply>(
  { url, headers, body, signal }: JsonRequest,
  shape: z.ZodType<Reply>,
): Promise<Reply> {
  const request = url.startsWith("https:") ? httpsRequest : httpRequest;
  const options = {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "revtrace", ...headers },
    signal: signal ?? undefined,
  };
  let response: IncomingMessage;
  let answer: string;
  try {
    response = await new Promise((resolve, reject) => {
      request(url, options, resolve).on("error", reject).end(JSON.stringify(body));
    });
    answer = await text(response);
  } catch (error) {
    signal?.throwIfAborted();
    throw new ConnectionError(error as NodeJS.ErrnoException);
  }

  const status = response.statusCode ?? 0;
  const reply = shape.safeParse(parseJson(answer));
  if (status >= 300 || !reply.success) throw new HttpError(status, response.headers, answer);
  return reply.data;
}
