import { defineHttpProvider } from "../http/define-provider.ts";
import { OPENAI_CLIENT } from "./openai.ts";

export const groq = defineHttpProvider({
  name: "groq",
  hosted: true,
  keyVariables: ["GROQ_API_KEY"],
  urlVariable: "GROQ_BASE_URL",
  headersVariable: "GROQ_CUSTOM_HEADERS",
  defaultUrl: "https://api.groq.com/openai/v1",
  defaultModel: "openai/gpt-oss-120b",
  maxOutputTokens: 16_384,
  // Groq's own clients take the bare host in GROQ_BASE_URL.
  defaultPath: "/openai/v1",
  client: OPENAI_CLIENT,
});
