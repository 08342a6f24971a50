import { defineHttpProvider } from "../http/define-provider.ts";
import { OPENAI_CLIENT } from "./openai.ts";

export const mistral = defineHttpProvider({
  name: "mistral",
  hosted: true,
  keyVariables: ["MISTRAL_API_KEY"],
  urlVariable: "MISTRAL_BASE_URL",
  headersVariable: "MISTRAL_CUSTOM_HEADERS",
  defaultUrl: "https://api.mistral.ai/v1",
  defaultModel: "mistral-medium-latest",
  // The price list has no window for Mistral's "-latest" names.
  defaultWindow: 128_000,
  maxOutputTokens: 16_384,
  client: OPENAI_CLIENT,
});
