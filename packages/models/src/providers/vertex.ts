import { phrase, setting } from "@revtrace/core/internal";
import { readLocation } from "../http/clouds/places.ts";
import { type ClientLoader, defineHttpProvider } from "../http/define-provider.ts";
import { ANTHROPIC_CACHE } from "./anthropic.ts";

const isClaude = (model: string): boolean => model.startsWith("claude");

const GEMINI: ClientLoader = {
  peers: ["@langchain/google-genai", "google-auth-library"],
  load: () => import("../http/clouds/vertex-gemini.ts"),
};
const CLAUDE: ClientLoader = {
  peers: ["@langchain/anthropic", "google-auth-library"],
  load: () => import("../http/clouds/vertex-claude.ts"),
};

function hostOf(location: string): string {
  if (location === "global") return "aiplatform.googleapis.com";
  const isMultiRegion = !location.includes("-");
  return isMultiRegion
    ? `aiplatform.${location}.rep.googleapis.com`
    : `${location}-aiplatform.googleapis.com`;
}

export const vertex = defineHttpProvider({
  name: "vertex",
  hosted: true,
  cloud: {
    chain: "Google's application default credentials",
    howToSignIn:
      'Run "gcloud auth application-default login", with the role Vertex AI User in GOOGLE_CLOUD_PROJECT',
    variables: ["GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"],
    secretVariables: [],
  },
  priceList: "google",
  keyVariables: ["GOOGLE_CLOUD_API_KEY"],
  urlVariable: "GOOGLE_VERTEX_BASE_URL",
  headersVariable: "VERTEX_CUSTOM_HEADERS",
  defaultUrl: (env) => `https://${hostOf(readLocation(env))}`,
  defaultModel: "gemini-3.8-flash",
  maxOutputTokens: 25_000,
  endpointSuffix: /\/v1(beta1)?$/,
  promptCache: (id) => (isClaude(id) ? ANTHROPIC_CACHE : {}),
  adviseOnMissingModel: () =>
    phrase`Check ${setting.model}, GOOGLE_CLOUD_PROJECT and GOOGLE_CLOUD_LOCATION, and that the project has the model enabled.`,
  client: (model) => (isClaude(model) ? CLAUDE : GEMINI),
});
