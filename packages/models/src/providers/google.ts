import { defineHttpProvider } from "../http/define-provider.ts";

export const google = defineHttpProvider({
  name: "google",
  hosted: true,
  keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
  urlVariable: "GOOGLE_GEMINI_BASE_URL",
  headersVariable: "GOOGLE_CUSTOM_HEADERS",
  defaultUrl: "https://generativelanguage.googleapis.com",
  defaultModel: "gemini-flash-latest",
  maxOutputTokens: 25_000,
  endpointSuffix: /\/v1beta$/,
  promptCache: () => ({}),
  client: { peers: ["@langchain/google-genai"], load: () => import("../http/clients/google.ts") },
});
