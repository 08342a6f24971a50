const MAX_REDIRECTS = 5;
export const MISDIRECTED = 421;

/**
 * A `fetch` that reaches one origin only, wherever a URL, a Link header or a redirect points.
 * Each request has its own time limit, which covers the body.
 */
export function createConfinedFetch(origin: string, timeoutMs: number) {
  return async (address: string, init: RequestInit): Promise<Response> => {
    const limit = AbortSignal.timeout(timeoutMs);
    const signal = init.signal ? AbortSignal.any([init.signal, limit]) : limit;
    let url = new URL(address);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (url.origin !== origin) {
        return refusal(`it points to ${url.origin}, and only ${origin} is contacted`);
      }
      const response = await fetch(url, { ...init, signal, redirect: "manual" });
      // Fails here if the body breaks off: a client may read it as empty, and an empty diff looks clean.
      await response.clone().arrayBuffer();
      const location = response.headers.get("location");
      const follows = init.method === "GET" ? [301, 302, 303, 307, 308] : [301, 307, 308];
      if (response.status < 300 || response.status >= 400) return response;
      if (!location || !follows.includes(response.status)) break;
      url = new URL(location, url);
    }
    return refusal("its redirects lead nowhere");
  };
}

/** A response and not an error, because clients retry errors as network failures. */
const refusal = (message: string): Response => Response.json({ message }, { status: MISDIRECTED });
