import { signIn } from "../access/sign-in.ts";
import type { Client } from "../clients/client.ts";
import { client as openai } from "../clients/openai.ts";
import type { Adapt, Target } from "../service.ts";

const SCOPE = "https://cognitiveservices.azure.com/.default";
const API_PATH = /\/openai(\/v1|\/deployments\/[^/]+)?$/;

/** The v1 API, unless the URL asks for a dated one, which has the deployment in its path. */
function addressOf(path: string, { baseUrl, query, id }: Target): string {
  const api = `${baseUrl.replace(API_PATH, "")}/openai`;
  const isDated = /[?&]api-version=\d/.test(query) && !baseUrl.endsWith("/v1");
  if (!isDated) return `${api}/v1${path}`;
  return path === "/responses" ? api + path : `${api}/deployments/${encodeURIComponent(id)}${path}`;
}

function adapter(target: Target): Adapt {
  const { baseUrl, key } = target;
  let tokens: Promise<() => Promise<string>> | undefined;
  async function readToken(): Promise<string> {
    tokens ??= import("@azure/identity").then((identity) =>
      identity.getBearerTokenProvider(new identity.DefaultAzureCredential(), SCOPE),
    );
    const token = await (await tokens)();
    target.secrets.add(token);
    return token;
  }
  return async ({ url, headers: { authorization: _, ...headers }, ...request }) => ({
    ...request,
    url: addressOf(url.slice(baseUrl.length), target),
    headers: key
      ? { ...headers, "api-key": key.value }
      : { ...headers, authorization: `Bearer ${await signIn(request.signal, readToken)}` },
  });
}

export const client: Client = { ...openai, adapter };
