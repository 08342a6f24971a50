import { chat } from "../protocols/chat.ts";
import type { Arrival, Protocol } from "../protocols/protocol.ts";
import { responses } from "../protocols/responses.ts";
import { objectIf } from "../protocols/tool-rules.ts";

function accessObjections({ path, query, headers }: Arrival): string[] {
  const hasToken = /^Bearer (?!undefined)/.test(headers.authorization ?? "");
  const isDated = /^\d{4}-/.test(query.get("api-version") ?? "");
  return [
    ...objectIf(hasToken === "api-key" in headers, "Give either api-key or a bearer token."),
    ...objectIf(isDated === path.includes("/openai/v1/"), "API version not supported."),
  ];
}

/** OpenAI's rules hold, and a deployment is taken to be named after its model. */
function onAzure(protocol: Protocol, path: RegExp): Protocol {
  return {
    name: protocol.name,
    path,
    read(body, arrival) {
      const model = /\/deployments\/([^/]+)/.exec(arrival.path)?.[1] ?? body.model;
      const prompt = protocol.read({ ...body, model }, { ...arrival, provider: "openai" });
      return { ...prompt, objections: [...accessObjections(arrival), ...prompt.objections] };
    },
    answer: (completion, stream) => protocol.answer({ ...completion, provider: "openai" }, stream),
    fail: (failure) => protocol.fail(failure, "openai"),
  };
}

/** Azure OpenAI's v1 API, and the dated one before it. */
export const azure: Protocol[] = [
  onAzure(chat, /\/openai\/(v1|deployments\/[^/]+)\/chat\/completions$/),
  onAzure(responses, /\/openai(\/v1)?\/responses$/),
];
