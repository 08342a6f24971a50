import { InputError, type Phrase } from "@revtrace/core";
import { phrase, setting } from "@revtrace/core/internal";
import { type Address, type Environment, nonBlank, WHOLE_QUERY } from "../../provider.ts";
import type { Service } from "../service.ts";

/** A gateway may take its key in any other parameter. */
const PUBLIC_PARAMETER = /^api-version=/;
const HIDDEN = "***";

export function chooseAddress(
  service: Service,
  requested: string | undefined,
  env: Environment,
): Address {
  const { name, urlVariable, defaultUrl, exampleUrl = "http://127.0.0.1:8080/v1" } = service;
  if (requested) return parseAddress(service, requested, setting.baseUrl);
  const inherited = nonBlank(env[urlVariable]);
  if (inherited) return parseAddress(service, inherited, urlVariable);
  if (defaultUrl) return { baseUrl: null };
  throw new InputError(`Provider ${name} needs the server's address.`, {
    remedy: phrase`Pass ${setting.baseUrl}, such as ${exampleUrl}, or set ${urlVariable}.`,
  });
}

/** Errors name the `source` of the URL and never repeat it, since it may hold a password. */
function parseAddress(service: Service, text: string, source: Phrase): Address {
  const url = readUrl(service, text);
  if (!url) {
    throw new InputError(
      phrase`${source} is not an HTTP URL. Write it in full, such as http://127.0.0.1:8080/v1.`,
    );
  }
  if (url.username || url.password) {
    throw new InputError(
      phrase`${source} holds a user name or a password. Remove it, and give the key in the provider's key variable, or as a header in ${service.headersVariable}.`,
    );
  }
  return toAddress(service, url);
}

export function readUrl(service: Service, text: string | undefined): URL | undefined {
  const url = text ? URL.parse(service.expandAddress?.(text) ?? text) : null;
  return url && ["http:", "https:"].includes(url.protocol) ? url : undefined;
}

function toAddress(service: Service, url: URL): Address {
  const path = url.pathname
    .split("/")
    .flatMap((segment) => (segment ? `/${segment}` : []))
    .join("")
    .replace(service.endpointSuffix ?? /\/chat\/completions$/, "");
  const baseUrl = url.origin + (path || service.defaultPath || "");
  if (!url.search) return { baseUrl };
  const shown = parametersOf(url.search).map((parameter) =>
    PUBLIC_PARAMETER.test(parameter) ? parameter : `${nameOf(parameter)}${HIDDEN}`,
  );
  const address = { baseUrl: `${baseUrl}?${shown.join("&")}` };
  return url.search.includes(HIDDEN) ? address : { ...address, [WHOLE_QUERY]: url.search };
}

function parametersOf(query: string): string[] {
  return query.slice(1).split("&").filter(Boolean);
}

/** With its `=`. A parameter without one is all value. */
function nameOf(parameter: string): string {
  return /^[^=]*=(?=[^=])/.exec(parameter)?.[0] ?? "";
}

/** The values in a URL's query that may be secret, as they are written and as a server reads them. */
export function findQuerySecrets(url: string | undefined): string[] {
  const written = parametersOf(URL.parse(url ?? "")?.search ?? "")
    .filter((parameter) => !PUBLIC_PARAMETER.test(parameter))
    .map((parameter) => parameter.slice(nameOf(parameter).length));
  return written.flatMap((value) => [value, new URLSearchParams(`v=${value}`).get("v") ?? value]);
}

/** The query to send, with its `?`. A stored choice has lost the values, so a variable must hold them. */
export function revealQuery(service: Service, address: Address, env: Environment): string {
  const query = address[WHOLE_QUERY] ?? URL.parse(address.baseUrl ?? "")?.search ?? "";
  if (!query.includes(HIDDEN)) return query;
  const whole = [env.REVTRACE_BASE_URL, env[service.urlVariable]]
    .map((text) => readUrl(service, nonBlank(text)))
    .map((url) => url && toAddress(service, url))
    .find((each) => each?.baseUrl === address.baseUrl)?.[WHOLE_QUERY];
  if (whole) return whole;
  throw new InputError(
    `The query of ${address.baseUrl} was not kept, since it may hold a secret. Set ${service.urlVariable} to the whole URL.`,
  );
}
