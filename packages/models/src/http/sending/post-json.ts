import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { parseJson } from "@revtrace/core/internal";
import type { z } from "zod";
import type { JsonRequest } from "../service.ts";
import { type JoinEvents, readEvents } from "./events.ts";
import { noteSignOfLife } from "./time-limit.ts";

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

const brokenReplies = new WeakSet<object>();

/** Whether a request failed after its server had begun the reply. */
export function brokeMidReply(error: unknown): boolean {
  return error instanceof Error && (brokenReplies.has(error) || brokeMidReply(error.cause));
}

function markIfBegun(hadBegun: boolean, error: Error): Error {
  if (hadBegun) brokenReplies.add(error);
  return error;
}

/** Far above the longest reply's events, and far below what would exhaust the memory. */
const LONGEST_ANSWER = 2 ** 27;
const END_MARK = /^data: ?\[DONE\]\r?\n/m;
/** Time to end a response after its end mark, so that the connection can be used again. */
const LINGER_MS = 1000;
/** A stream that stops early is a dropped connection, however politely it was closed. */
const CUT_STREAM = { code: "ECONNABORTED" };
/** A busy server opens its stream and sends an error, with no output between them. */
const EVENTS_OF_A_REFUSAL = 2;

async function readAnswer(response: IncomingMessage): Promise<string> {
  let answer = "";
  noteSignOfLife();
  for await (const chunk of response.iterator({ destroyOnReturn: false })) {
    noteSignOfLife();
    answer += chunk;
    if (answer.length > LONGEST_ANSWER) response.destroy(new Error("an endless answer"));
    if (!END_MARK.test(chunk)) continue;
    setTimeout(() => response.destroy(), LINGER_MS).unref();
    break;
  }
  response.resume();
  return answer;
}

export function cutStream(): Error {
  const cause = Object.assign(new Error("The stream ended early."), CUT_STREAM);
  return markIfBegun(true, new ConnectionError(cause));
}

/** An error that came as the last of a stream's `events`. */
export function failedStream(error: HttpError, events: number): Error {
  return markIfBegun(events > EVENTS_OF_A_REFUSAL, error);
}

/**
 * Every provider's requests go through here, so that they fail in the same two ways and can all be
 * aborted. It avoids `fetch`, which stops waiting for a slow model after five minutes and carries
 * key headers along a redirect.
 */
export async function postText(
  { url, headers, body, signal }: JsonRequest & { body: string | Uint8Array },
  encoding: BufferEncoding = "utf8",
): Promise<{ response: IncomingMessage; answer: string }> {
  const request = url.startsWith("https:") ? httpsRequest : httpRequest;
  const options = {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "revtrace", ...headers },
    signal: signal ?? undefined,
  };
  let response: IncomingMessage | undefined;
  try {
    response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, options, resolve).on("error", reject).end(body);
    });
    return { response, answer: await readAnswer(response.setEncoding(encoding)) };
  } catch (error) {
    signal?.throwIfAborted();
    const hadBegun = response?.statusCode === 200;
    throw markIfBegun(hadBegun, new ConnectionError(error as NodeJS.ErrnoException));
  }
}

/** Given `join`, it takes a streamed reply as well as a plain one. */
export async function postJson<Reply>(
  request: JsonRequest,
  shape: z.ZodType<Reply>,
  join?: JoinEvents,
): Promise<Reply> {
  const { response, answer } = await postText({ ...request, body: JSON.stringify(request.body) });
  const status = response.statusCode ?? 0;
  const stream = join && status < 300 ? readEvents(answer, response.headers) : undefined;
  const failure = stream?.failure;
  if (failure) {
    const error = new HttpError(failure.status, response.headers, failure.body);
    throw failedStream(error, stream.events.length);
  }
  const whole = stream ? !stream.isBroken && join?.(stream.events) : parseJson(answer);
  if (stream && !whole) throw cutStream();
  const reply = shape.safeParse(whole);
  if (status >= 300 || !reply.success) throw new HttpError(status, response.headers, answer);
  return reply.data;
}
