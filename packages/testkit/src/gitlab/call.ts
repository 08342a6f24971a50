import type { Context, Hono } from "hono";
import type { z } from "zod";
import type { Forge, Pull, Token } from "../forge/state.ts";
import type { GitLabState } from "./state.ts";

interface Environment {
  Bindings: { forge: Forge; state: GitLabState; token: Token | undefined };
}
export type Routes = Hono<Environment>;
export type Call = Context<Environment>;

export const PROJECT = "/projects/:project";
export const MERGE_REQUEST = `${PROJECT}/merge_requests/:iid`;
export const PROJECT_ID = 7;

/** Thrown to answer with one of GitLab's errors. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, reason: string) {
    super(`${status} ${reason}`);
    this.status = status;
  }
}

export function found<T>(value: T | undefined | null, what: string): T {
  if (value === undefined || value === null) throw new Refusal(404, `${what} Not Found`);
  return value;
}

export function signedIn(call: Call): Token {
  if (!call.env.token) throw new Refusal(401, "Unauthorized");
  return call.env.token;
}

export function findMergeRequest(call: Call): Pull {
  const isAsked = ({ number }: Pull): boolean => String(number) === call.req.param("iid");
  return found(call.env.forge.pulls.find(isAsked), "Merge Request");
}

export async function parseInput<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
  const body: unknown = await call.req.json().catch(() => ({}));
  const { data, error } = schema.safeParse({ ...call.req.query(), ...Object(body) });
  if (error) throw new Refusal(400, `Bad request - ${error.issues[0]?.path.join(".")} is invalid`);
  return data;
}

/** Answers with the page that the call asks for. */
export function sendPage(call: Call, items: unknown[]): Response {
  const { forge, state } = call.env;
  const size = Math.min(Number(call.req.query("per_page")) || 20, state.limits.pageSize);
  const page = Number(call.req.query("page")) || 1;
  const hasNext = page * size < items.length;
  call.header("x-next-page", hasNext ? String(page + 1) : "");
  if (hasNext) {
    const { pathname, searchParams } = new URL(call.req.url);
    searchParams.set("page", String(page + 1));
    const next = `${forge.serverUrl}${state.subPath}/api/v4${pathname}?${searchParams}`;
    call.header("link", `<${next}>; rel="next"`);
  }
  return call.json(items.slice((page - 1) * size, page * size));
}
