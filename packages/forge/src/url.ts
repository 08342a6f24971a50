import { InputError } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { ChangeRef } from "./change.ts";
import type { ForgeHost, HostNames } from "./host.ts";

/** How a kind of host spells the address of a pull request's pages. */
export interface UrlForm {
  /** Matches the path below the host's own, and captures the owner, the repository and the number. */
  path: RegExp;
  /** Such a path, for messages. */
  example: string;
  /** What the host's variable should be set to, for messages. */
  hostExample: string;
}

export interface Addressed extends HostNames {
  urls: UrlForm;
}

function parsePasted(text: string): URL | null {
  const pasted = text.trim().replace(/^<(.*)>$/, "$1");
  return URL.parse(/^[a-z]+:\/\//i.test(pasted) ? pasted : `https://${pasted}`);
}

function matchPath({ path }: UrlForm, text: string): ChangeRef | undefined {
  const [, owner, repo, number] = path.exec(text) ?? [];
  return ChangeRef.safeParse({ owner, repo, number: Number(number) }).data;
}

const isOn = (url: URL, web: URL): boolean => [web.host, `www.${web.host}`].includes(url.host);

/** The part of the path that lies below the host's own. */
function findPath(url: URL, { webUrl }: ForgeHost): string | undefined {
  const web = new URL(webUrl);
  const prefix = web.pathname.replace(/\/$/, "");
  const isBelow = isOn(url, web) && url.pathname.startsWith(`${prefix}/`);
  return isBelow ? url.pathname.slice(prefix.length) : undefined;
}

/** Takes the address of any of a pull request's pages. It only names one: it is never requested. */
export function matchChangeUrl(
  text: string,
  { urls }: Addressed,
  host: ForgeHost,
): ChangeRef | undefined {
  const url = parsePasted(text);
  const path = url && findPath(url, host);
  return path ? matchPath(urls, path) : undefined;
}

export interface ConfiguredKind {
  kind: Addressed;
  /** Undefined when the kind has no default host, and none is set. */
  host: ForgeHost | undefined;
}

/** Why no configured host takes the text. The text is not repeated, since it may hold a password. */
export function refuseChangeUrl(text: string, kinds: readonly ConfiguredKind[]): InputError {
  const url = parsePasted(text);
  // A host may lie under a path of any length, so each tail of the path is tried.
  const names = url?.pathname.split("/").slice(0, 30) ?? [];
  const tails = names.map((_, at) => `/${names.slice(at + 1).join("/")}`);
  const likely = kinds.findLast(({ kind }) => tails.some((tail) => matchPath(kind.urls, tail)));
  const named = kinds.find(({ kind, host }) => {
    if (!url || !host || !isOn(url, new URL(host.webUrl))) return false;
    return kind.urls === (likely?.kind ?? kind).urls || findPath(url, host) !== undefined;
  });
  if (url && likely && !named) {
    const { name, hostVariable, urls } = likely.kind;
    const configured = likely.host
      ? `the configured ${name} is ${new URL(likely.host.webUrl).host}, and the token goes nowhere else`
      : `no ${name} is configured, and a token goes only to a configured host`;
    return new InputError(
      `The pull request is on ${url.host}, but ${configured}. If you trust that host, set ${hostVariable} to ${urls.hostExample}.`,
    );
  }
  const examples = (named ? [named] : kinds).flatMap(({ kind, host }) =>
    host ? `${host.webUrl}${kind.urls.example}` : [],
  );
  return new InputError(
    phrase`Give ${setting.pullRequest} a pull request's URL, such as ${examples.join(" or ")}.`,
  );
}
