import { defineHttpProvider } from "../http/define-provider.ts";

export const ANTHROPIC_CACHE = { marker: { cache_control: { type: "ephemeral" } } };

export const anthropic = defineHttpProvider({
  name: "anthropic",
  hosted: true,
  keyVariables: ["ANTHROPIC_API_KEY"],
  urlVariable: "ANTHROPIC_BASE_URL",
  headersVariable: "ANTHROPIC_CUSTOM_HEADERS",
  defaultUrl: "https://api.anthropic.com",
  defaultModel: "claude-sonnet-5-5",
  maxOutputTokens: 25_000,
  endpointSuffix: /\/v1(\/messages)?$/,
  promptCache: () => ANTHROPIC_CACHE,
  client: { peers: ["@langchain/anthropic"], load: () => import("../http/clients/anthropic.ts") },
});
