import { InputError } from "@revtrace/core";
import type { ServiceName } from "./providers.ts";

/** What people paste after the base: the part of the path that the client adds itself. */
const ENDPOINT_SUFFIXES: Partial<Record<ServiceName, RegExp>> = {
  anthropic: /\/v1(\/messages)?$/,
  google: /\/v1beta$/,
  ollama: /\/(v1|api|api\/chat)$/,
};

/** Ollama takes `host`, `host:port` and `:port`, where 0.0.0.0 is an address to listen on. */
function expandOllamaHost(host: string): string {
  if (host.includes("://")) return host;
  const address = host.replace(/^(0\.0\.0\.0(?=:|$)|(?=:))/, "127.0.0.1");
  return `http://${address}${/:\d|\//.test(address.replace(/^\[.*\]/, "")) ? "" : ":11434"}`;
}

/** Errors name the `source` of the URL and never repeat it, since it may hold a password. */
export function parseBaseUrl(provider: ServiceName, text: string, source: string): string {
  const url = URL.parse(provider === "ollama" ? expandOllamaHost(text) : text);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InputError(
      `${source} is not an HTTP URL. Write it in full, such as http://127.0.0.1:8080/v1.`,
    );
  }
  if (url.username || url.password || url.search) {
    throw new InputError(
      `${source} holds a user name, a password or a query, which would be stored with the run. ` +
        "Remove it, and give the key in the provider's key variable.",
    );
  }
  const path = url.pathname
    .split("/")
    .flatMap((segment) => (segment ? `/${segment}` : []))
    .join("")
    .replace(ENDPOINT_SUFFIXES[provider] ?? /\/chat\/completions$/, "");
  // Groq's own clients take the bare host in GROQ_BASE_URL.
  return url.origin + (provider === "groq" && !path ? "/openai/v1" : path);
}
