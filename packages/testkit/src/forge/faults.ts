import type { IncomingHttpHeaders } from "node:http";
import { Refusal } from "./refusal.ts";

export interface ForgeRequest {
  kind: "rest" | "graphql" | "git";
  method: string;
  /** Without the query, and without an Enterprise server's `/api/v3` or `/api`. */
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  /** The parsed JSON, if there was any. */
  body: unknown;
  /** Whose token came with it. */
  login: string | null;
  /** Anything but a read: a REST write, a GraphQL mutation or a push. */
  isWrite: boolean;
  /** Null until it is answered. */
  status: number | null;
}

type Answer =
  /** GraphQL gets a primary limit as a 200. A secondary one has `retry-after` with `seconds`. */
  | { rateLimit: "primary" | "secondary"; seconds?: number; status?: 403 | 429 }
  | { status: number; message?: string; errors?: unknown[]; headers?: Record<string, string> }
  | { raw: string; status?: number; headers?: Record<string, string> };

/** With `applied`, the request takes effect and only its answer is lost. */
export type ForgeFault = (Answer | { drop: true } | { hang: true }) & { applied?: boolean };

/** Runs before a request is served. It may change the repository, wait, or return a fault. */
export type ForgeHook = (
  request: ForgeRequest,
) => ForgeFault | undefined | Promise<ForgeFault | undefined>;

export function rateLimitHeaders(remaining: number, seconds: number): Record<string, string> {
  return {
    "x-ratelimit-limit": "1000",
    "x-ratelimit-remaining": String(remaining),
    "x-ratelimit-used": String(1000 - remaining),
    "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000 + seconds)),
  };
}

export function faultResponse(fault: Answer, request: ForgeRequest): Response {
  if ("raw" in fault) return new Response(fault.raw, fault);
  if (!("rateLimit" in fault)) {
    const { status, message = "Server Error", errors, headers } = fault;
    return new Refusal(status, message, errors).toResponse(headers);
  }
  const { rateLimit, seconds, status = 403 } = fault;
  if (rateLimit === "secondary") {
    const message = "You have exceeded a secondary rate limit. Please wait a few minutes.";
    const headers = seconds === undefined ? undefined : { "retry-after": String(seconds) };
    return new Refusal(status, message).toResponse(headers);
  }
  const message = "API rate limit exceeded for installation.";
  const headers = rateLimitHeaders(0, seconds ?? 3600);
  return request.kind === "graphql"
    ? Response.json({ errors: [{ type: "RATE_LIMITED", message }] }, { headers })
    : new Refusal(status, message).toResponse(headers);
}
