import { defineHttpProvider } from "../http/define-provider.ts";
import { UNNAMED_MODEL } from "../http/service.ts";
import { OPENAI_CLIENT } from "./openai.ts";

export const openaiCompatible = defineHttpProvider({
  name: "openai-compatible",
  hosted: false,
  keyVariables: ["REVTRACE_API_KEY"],
  urlVariable: "REVTRACE_BASE_URL",
  headersVariable: "REVTRACE_CUSTOM_HEADERS",
  defaultUrl: null,
  defaultModel: UNNAMED_MODEL,
  maxOutputTokens: 16_384,
  client: OPENAI_CLIENT,
});
