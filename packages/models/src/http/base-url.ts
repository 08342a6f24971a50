import { InputError, type Phrase } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type Environment, nonBlank } from "../provider.ts";
import type { Service } from "./service.ts";

/** Null stands for the provider's own address. */
export function chooseBaseUrl(
  service: Service,
  requested: string | undefined,
  env: Environment,
): string | null {
  const { name, urlVariable, defaultUrl } = service;
  if (requested) return parseBaseUrl(service, requested, setting.baseUrl);
  const inherited = nonBlank(env[urlVariable]);
  if (inherited) return parseBaseUrl(service, inherited, urlVariable);
  if (defaultUrl) return null;
  throw new InputError(`Provider ${name} needs the server's address.`, {
    remedy: phrase`Pass ${setting.baseUrl}, such as http://127.0.0.1:8080/v1, or set ${urlVariable}.`,
  });
}

/** Errors name the `source` of the URL and never repeat it, since it may hold a password. */
function parseBaseUrl(service: Service, text: string, source: Phrase): string {
  const url = URL.parse(service.expandAddress?.(text) ?? text);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InputError(
      phrase`${source} is not an HTTP URL. Write it in full, such as http://127.0.0.1:8080/v1.`,
    );
  }
  if (url.username || url.password || url.search) {
    throw new InputError(
      phrase`${source} holds a user name, a password or a query, which would be stored with the run. Remove it, and give the key in the provider's key variable.`,
    );
  }
  const path = url.pathname
    .split("/")
    .flatMap((segment) => (segment ? `/${segment}` : []))
    .join("")
    .replace(service.endpointSuffix ?? /\/chat\/completions$/, "");
  return url.origin + (path || service.defaultPath || "");
}
