import type { Context, Hono } from "hono";
import { z } from "zod";
import { demand, found, Refusal, signedIn } from "../refusal.ts";
import type { Forge, Pull, Token } from "../state.ts";

interface Environment {
  Bindings: { forge: Forge; token: Token | undefined };
}
export type Routes = Hono<Environment>;
export type Call = Context<Environment>;
export const REPOSITORY = "/repos/:owner/:repo";

export function findPull(call: Call): Pull {
  const { forge, token } = call.env;
  demand(forge, token, "pull-requests", call.req.method === "GET" ? "read" : "write");
  return found(forge.pulls.find((pull) => String(pull.number) === call.req.param("number")));
}

export function requireWriter(call: Call): string {
  demand(call.env.forge, call.env.token, "pull-requests", "write");
  return signedIn(call.env.token).login;
}

export async function parseInput<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
  const json: unknown = await call.req.json().catch(() => {
    throw new Refusal(400, "Problems parsing JSON");
  });
  const { data, error } = schema.safeParse(json);
  if (error) throw new Refusal(422, `Invalid request.\n\n${z.prettifyError(error)}`);
  return data;
}

export function accepts(call: Call, mediaType: "diff" | "raw"): boolean {
  return new RegExp(`vnd\\.github(\\.v3)?\\.${mediaType}`).test(call.req.header("accept") ?? "");
}

/** The page that the call asks for. Sets the Link header. */
export function selectPage<T>(call: Call, items: T[]): T[] {
  const { forge } = call.env;
  const size = Math.min(Number(call.req.query("per_page")) || 30, forge.limits.pageSize);
  const page = Number(call.req.query("page")) || 1;
  const last = Math.ceil(items.length / size);
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  }).map(([relation, number]) => {
    const { pathname, searchParams } = new URL(call.req.url);
    searchParams.set("page", String(number));
    return `<${forge.apiUrl}${pathname}?${searchParams}>; rel="${relation}"`;
  });
  if (links.length > 0) call.header("link", links.join(", "));
  return items.slice((page - 1) * size, page * size);
}

export function diffResponse(forge: Forge, diff: string): Response {
  const { diffFiles, diffLines } = forge.limits;
  const refuse = (limit: string): Refusal =>
    new Refusal(406, `Sorry, the diff exceeded the maximum number of ${limit}.`, [
      { resource: "PullRequest", field: "diff", code: "too_large" },
    ]);
  if (diff.split("\ndiff --git ").length > diffFiles) throw refuse(`files (${diffFiles})`);
  if (diff.split("\n").length - 1 > diffLines) throw refuse(`lines (${diffLines})`);
  const headers = { "content-type": "application/vnd.github.diff; charset=utf-8" };
  return new Response(diff, { headers });
}
