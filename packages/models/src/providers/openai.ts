import { type ClientLoader, defineHttpProvider } from "../http/define-provider.ts";

export const OPENAI_CLIENT: ClientLoader = {
  peers: ["@langchain/openai"],
  load: () => import("../http/clients/openai.ts"),
};

export const OPENAI_DEFAULT_MODEL = "gpt-6.1-sol";

/** From GPT-5.6 on, a prompt is stored whole, at a cost, unless the request marks what to store. */
const CHARGES_FOR_CACHE_WRITES = /^gpt-(5\.([6-9]|\d\d)|[6-9])/;
const EXPLICIT_CACHE = {
  marker: { prompt_cache_breakpoint: { mode: "explicit" } },
  settings: { promptCacheOptions: { mode: "explicit" } },
};

export const openai = defineHttpProvider({
  name: "openai",
  hosted: true,
  servesOpenAi: true,
  keyVariables: ["OPENAI_API_KEY"],
  urlVariable: "OPENAI_BASE_URL",
  headersVariable: "OPENAI_CUSTOM_HEADERS",
  modelVariable: "OPENAI_MODEL",
  defaultUrl: "https://api.openai.com/v1",
  defaultModel: OPENAI_DEFAULT_MODEL,
  maxOutputTokens: 25_000,
  promptCache: (id) => (CHARGES_FOR_CACHE_WRITES.test(id) ? EXPLICIT_CACHE : {}),
  client: OPENAI_CLIENT,
});
