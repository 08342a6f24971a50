import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { ChangeRef } from "../change.ts";
import type { ForgeHost } from "../forge.ts";

const PULL_PATH = /^\/([^/]+)\/([^/]+)\/pulls?\/(\d+)(?:\.diff|\.patch)?(?:\/|$)/;

/** Takes the address of any of a pull request's pages. It only names one: it is never requested. */
export function parsePullRequestUrl(text: string, { webUrl }: ForgeHost): ChangeRef {
  const web = new URL(webUrl);
  const pasted = text.trim().replace(/^<(.*)>$/, "$1");
  const url = URL.parse(/^[a-z]+:\/\//i.test(pasted) ? pasted : `${web.protocol}//${pasted}`);
  const prefix = web.pathname.replace(/\/$/, "");
  const path = url?.pathname.startsWith(`${prefix}/`) ? url.pathname.slice(prefix.length) : "";
  const [, owner, repo, number] = PULL_PATH.exec(path) ?? [];
  const name = ChangeRef.safeParse({ owner, repo, number: Number(number) }).data;
  // The text is not repeated, since it may hold a password.
  if (!url || !name) {
    throw new InputError(
      phrase`Give ${setting.pullRequest} a pull request's URL, such as ${webUrl}/OWNER/REPO/pull/123.`,
    );
  }
  if (url.host !== web.host && url.host !== `www.${web.host}`) {
    throw new InputError(
      `The pull request is on ${url.host}, but the configured GitHub is ${web.host}, and the token goes nowhere else. If you trust that host, set GITHUB_API_URL to its API, such as https://HOST/api/v3.`,
    );
  }
  return name;
}
