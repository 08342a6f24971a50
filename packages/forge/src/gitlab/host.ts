import { type Env, type ForgeHost, parseWebHost } from "../host.ts";
import type { Addressed } from "../url.ts";

export const GITLAB: Addressed = {
  name: "GitLab",
  hostVariable: "GITLAB_URL",
  tokenVariables: ["GITLAB_TOKEN"],
  urls: {
    // No group or project is called "-", so the first one ends the project's path.
    path: /^\/((?:(?!-\/)[^/]+\/)*?(?!-\/)[^/]+)\/(?!-\/)([^/]+)\/(?:-\/)?merge_requests\/(\d+)(?:\.diff|\.patch)?(?:\/|$)/,
    example: "/GROUP/PROJECT/-/merge_requests/123",
    hostExample: "its address, such as https://HOST",
  },
};

/** The first that is set counts. Whoever set `glab`'s or a job's has a token for that host, not for GitLab.com. */
const HOST_VARIABLES = [GITLAB.hostVariable, "GITLAB_HOST", "CI_API_V4_URL", "CI_SERVER_URL"];

export function readHost(env: Env): ForgeHost {
  const variable = HOST_VARIABLES.find((name) => env[name]?.trim());
  const text = (variable && env[variable]?.trim()) || "gitlab.com";
  const address = text.includes("://") ? text : `https://${text}`;
  return parseWebHost(address, variable ?? "", "/api/v4");
}
