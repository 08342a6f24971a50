import type { Client } from "../clients/client.ts";
import { client as google } from "../clients/google.ts";
import type { Contents } from "../clients/google-history.ts";
import { openVertex } from "./vertex.ts";

/** Unlike the Gemini API, Vertex AI refuses them. */
function withoutCallIds(contents: Contents): Contents {
  return contents.map(({ role, parts }) => ({
    role,
    parts: parts.map(({ functionCall, functionResponse, ...part }) => ({
      ...part,
      functionCall: functionCall && { ...functionCall, id: undefined },
      functionResponse: functionResponse && { ...functionResponse, id: undefined },
    })),
  }));
}

export const client: Client = {
  ...google,
  adapter(target) {
    const findAccess = openVertex("google", target);
    return async (request) => {
      const { url, headers } = await findAccess(request);
      const method = request.url.slice(request.url.lastIndexOf(":"));
      // Vertex AI keeps no request, and has no such field.
      const { store: _, contents, ...rest } = request.body as { store: false; contents: Contents };
      const body = { ...rest, contents: withoutCallIds(contents) };
      return { ...request, url: url + method, headers, body };
    };
  },
};
