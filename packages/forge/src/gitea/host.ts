import { type Env, type ForgeHost, type HostNames, parseHostUrl } from "../host.ts";
import type { UrlForm } from "../url.ts";

export const URLS: UrlForm = {
  path: /^\/([^/]+)\/([^/]+)\/pulls\/(\d+)(?:\.diff|\.patch)?(?:\/|$)/,
  example: "/OWNER/REPO/pulls/123",
  hostExample: "its address, such as https://HOST",
};

const API_PATH = "/api/v1";

/** There is no default: no one server is the one that every token is for. */
export function readHost(env: Env, { hostVariable }: HostNames): ForgeHost | undefined {
  const text = env[hostVariable]?.trim();
  if (!text) return undefined;
  const url = parseHostUrl(text, hostVariable, "https://git.example.com");
  const webUrl = url.endsWith(API_PATH) ? url.slice(0, -API_PATH.length) : url;
  return { webUrl, apiUrl: `${webUrl}${API_PATH}` };
}
