import type { JsonRequest, Target } from "../service.ts";

/** Makes a client's request fit for the target's server: a deployment, a cloud or a gateway. */
export async function route(request: JsonRequest, target: Target): Promise<JsonRequest> {
  const { id, query, adapt } = target;
  const body = request.body as object;
  const named = "model" in body ? { ...request, body: { ...body, model: id } } : request;
  const { url, headers, ...rest } = (await adapt?.(named)) ?? named;
  return { ...rest, url: withQuery(url, query), headers: { ...headers, ...target.headers } };
}

function withQuery(url: string, query: string): string {
  return url + (url.includes("?") ? query.replace("?", "&") : query);
}
