import { InputError } from "@revtrace/core";
import type { Env, ForgeHost } from "../forge.ts";

export const GITHUB = "GitHub";
export const TOKEN_VARIABLES = ["GITHUB_TOKEN", "GH_TOKEN"];

/** Both addresses follow from the API's, so no other input can say where the token goes. */
export function parseHost(apiUrl = "https://api.github.com"): ForgeHost {
  const api = URL.parse(apiUrl.trim());
  if (!api || !/^https?:$/.test(api.protocol) || api.username || api.password || api.search) {
    throw new InputError(
      "GITHUB_API_URL must be an http(s) address with no credentials or query, such as https://github.example.com/api/v3.",
    );
  }
  const path = api.pathname.replace(/\/+$/, "");
  // GitHub's cloud has its API on a subdomain, and Enterprise Server under a path.
  const webHost = path === "" ? api.host.replace(/^api\./, "") : api.host;
  return {
    apiUrl: `${api.origin}${path}`,
    webUrl: `${api.protocol}//${webHost}${path.replace(/\/api\/v3$/, "")}`,
  };
}

export const readHost = (env: Env): ForgeHost => parseHost(env.GITHUB_API_URL?.trim() || undefined);

export function readToken(env: Env): string | undefined {
  for (const name of TOKEN_VARIABLES) {
    const token = env[name]?.trim();
    if (!token) continue;
    // Otherwise fetch would refuse the header, and quote it in its error.
    if (/[^!-~]/.test(token)) {
      throw new InputError(`${name} holds a character that no token has. Copy the token again.`);
    }
    return token;
  }
  return undefined;
}
