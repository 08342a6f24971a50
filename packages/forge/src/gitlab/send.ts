import { z } from "zod";
import { createConfinedFetch } from "../confined-fetch.ts";
import type { ForgeError } from "../errors.ts";
import type { ForgeClientOptions } from "../forge.ts";
import type { ForgeHost } from "../host.ts";
import { explainFailure } from "../rest/errors.ts";
import { GITLAB } from "./host.ts";

export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** The parsed JSON, or else the bytes. */
  body: unknown;
}

export type Send = (url: URL, init: RequestInit) => Promise<Reply>;

interface Connection {
  host: ForgeHost;
  token: string | undefined;
  sleep(seconds: number): Promise<void>;
}

const MAX_RETRIES = 2;
const MAX_WAITS_PER_REQUEST = 3;
const DEFAULT_WAIT_SECONDS = 60;

const Complaint = z.object({ message: z.unknown(), error: z.unknown() }).partial();

/**
 * Sends to `host` alone, tries again what is safe to repeat, and waits out rate limits for a bounded
 * time. A failed request rejects with a `ForgeError`.
 */
export function createSend({ host, token, sleep }: Connection, options: ForgeClientOptions): Send {
  const { signal, timeoutMs = 60_000, maxWaitSeconds = 300 } = options;
  const confinedFetch = createConfinedFetch(new URL(host.apiUrl).origin, timeoutMs);
  let waited = 0;

  async function sendOnce(url: URL, init: RequestInit): Promise<Reply | Error> {
    try {
      return await readReply(await confinedFetch(url.href, { ...init, signal }));
    } catch (error) {
      signal?.throwIfAborted();
      return error as Error;
    }
  }

  return async (url, init) => {
    for (let [retries, waits] = [0, 0]; ; ) {
      const reply = await sendOnce(url, init);
      const answered = reply instanceof Error ? undefined : reply;
      if (answered && answered.status < 300) return answered;
      const seconds = Number(answered?.headers["retry-after"] ?? DEFAULT_WAIT_SECONDS);
      const mayWait = waits < MAX_WAITS_PER_REQUEST && waited + seconds <= maxWaitSeconds;
      // A POST that got no answer may have been carried out. One refused by a rate limit was not.
      const mayRepeat = init.method !== "POST" && retries < MAX_RETRIES;
      if (answered?.status === 429 && mayWait) {
        [waits, waited] = [waits + 1, waited + seconds];
        options.onWait?.(`Waiting ${seconds} s for GitLab's rate limit.`);
        await sleep(seconds);
      } else if ((!answered || answered.status >= 500) && mayRepeat) await sleep((++retries) ** 2);
      else throw explain(reply, host, token);
    }
  };
}

async function readReply(response: Response): Promise<Reply> {
  const headers = Object.fromEntries(response.headers);
  const isJson = headers["content-type"]?.startsWith("application/json");
  const body: unknown = isJson ? await response.json() : Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers, body };
}

function explain(reply: Reply | Error, host: ForgeHost, token: string | undefined): ForgeError {
  if (reply instanceof Error) return explainFailure(reply, GITLAB, host.apiUrl, token);
  const { message, error } = Complaint.safeParse(reply.body).data ?? {};
  const said = message ?? error ?? "";
  const response = { ...reply, data: Buffer.isBuffer(reply.body) ? "" : reply.body };
  const failure = new Error(typeof said === "string" ? said : JSON.stringify(said));
  return explainFailure(Object.assign(failure, { response }), GITLAB, host.apiUrl, token);
}
