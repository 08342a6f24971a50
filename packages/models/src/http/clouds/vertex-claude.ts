import { client as anthropic } from "../clients/anthropic.ts";
import type { Client } from "../clients/client.ts";
import { openVertex } from "./vertex.ts";

const API_VERSION = "vertex-2023-10-16";

export const client: Client = {
  ...anthropic,
  adapter(target) {
    const findAccess = openVertex("anthropic", target);
    return async (request) => {
      const { url, headers } = await findAccess(request);
      const { model: _, ...body } = request.body as { model: string; stream?: boolean };
      const { "anthropic-beta": betas } = request.headers;
      return {
        ...request,
        url: `${url}:${body.stream ? "streamRawPredict" : "rawPredict"}`,
        headers: { ...headers, ...(betas && { "anthropic-beta": betas }) },
        body: { ...body, anthropic_version: API_VERSION },
      };
    };
  },
};
