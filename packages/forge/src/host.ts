import { InputError } from "@revtrace/core";

export type Env = Readonly<Record<string, string | undefined>>;

/** What messages call a kind of host, and the variables that configure it. */
export interface HostNames {
  name: string;
  hostVariable: string;
  /** The first that is set counts. */
  tokenVariables: readonly string[];
}

/** The one host that may be contacted. Neither address ends in a slash. */
export interface ForgeHost {
  apiUrl: string;
  /** Where its pages and its git repositories are. It may have a path. */
  webUrl: string;
}

/** A configured address, without its last slash. */
export function parseHostUrl(text: string, variable: string, example: string): string {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new InputError(
      `${variable} must be an http(s) address with no credentials or query, such as ${example}.`,
    );
  }
  return `${url.origin}${url.pathname.replace(/\/+$/, "")}`;
}

/** For a host whose API lies under `apiPath` of its pages. `text` may be the address of either. */
export function parseWebHost(text: string, variable: string, apiPath: string): ForgeHost {
  const url = parseHostUrl(text, variable, "https://git.example.com");
  const webUrl = url.endsWith(apiPath) ? url.slice(0, -apiPath.length) : url;
  return { webUrl, apiUrl: `${webUrl}${apiPath}` };
}

export function readToken(env: Env, { tokenVariables }: HostNames): string | undefined {
  for (const name of tokenVariables) {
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

/** Where git finds a repository, and the header that lets it in. */
export interface GitRemote {
  url: string;
  authorization: string | undefined;
}

/** `user` is the name that the host expects beside a token. */
export function toGitRemote(
  { webUrl }: ForgeHost,
  { owner, repo }: { owner: string; repo: string },
  { user, token }: { user: string; token: string | undefined },
): GitRemote {
  const authorization = token && `Basic ${btoa(`${user}:${token}`)}`;
  return { url: `${webUrl}/${owner}/${repo}.git`, authorization };
}
