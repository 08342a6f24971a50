import { type Env, type ForgeHost, type HostNames, parseWebHost } from "../host.ts";
import type { UrlForm } from "../url.ts";

export const URLS: UrlForm = {
  path: /^\/([^/]+)\/([^/]+)\/pulls\/(\d+)(?:\.diff|\.patch)?(?:\/|$)/,
  example: "/OWNER/REPO/pulls/123",
  hostExample: "its address, such as https://HOST",
};

/** There is no default: no one server is the one that every token is for. */
export function readHost(env: Env, { hostVariable }: HostNames): ForgeHost | undefined {
  const text = env[hostVariable]?.trim();
  return text ? parseWebHost(text, hostVariable, "/api/v1") : undefined;
}
