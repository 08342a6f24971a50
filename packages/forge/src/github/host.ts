import { type Env, type ForgeHost, parseHostUrl } from "../host.ts";
import type { Addressed } from "../url.ts";

export const GITHUB: Addressed = {
  name: "GitHub",
  hostVariable: "GITHUB_API_URL",
  tokenVariables: ["GITHUB_TOKEN", "GH_TOKEN"],
  urls: {
    path: /^\/([^/]+)\/([^/]+)\/pulls?\/(\d+)(?:\.diff|\.patch)?(?:\/|$)/,
    example: "/OWNER/REPO/pull/123",
    hostExample: "its API, such as https://HOST/api/v3",
  },
};

/** Both addresses follow from the API's, so no other input can say where the token goes. */
export function parseHost(text = "https://api.github.com"): ForgeHost {
  const apiUrl = parseHostUrl(text, GITHUB.hostVariable, "https://github.example.com/api/v3");
  // GitHub's cloud has its API on a subdomain, and Enterprise Server under a path.
  const onSubdomain = new URL(apiUrl).pathname === "/";
  const webUrl = onSubdomain ? apiUrl.replace("//api.", "//") : apiUrl.replace(/\/api\/v3$/, "");
  return { apiUrl, webUrl };
}

export const readHost = (env: Env): ForgeHost => parseHost(env.GITHUB_API_URL?.trim() || undefined);
