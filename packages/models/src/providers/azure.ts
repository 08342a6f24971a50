import { phrase, setting } from "@revtrace/core/internal";
import { defineHttpProvider } from "../http/define-provider.ts";
import { OPENAI_DEFAULT_MODEL } from "./openai.ts";

export const azure = defineHttpProvider({
  name: "azure",
  hosted: true,
  servesOpenAi: true,
  cloud: {
    chain: "Azure's credential chain",
    howToSignIn: 'Run "az login", with the role Cognitive Services OpenAI User',
    variables: [],
    secretVariables: ["AZURE_CLIENT_SECRET", "AZURE_CLIENT_CERTIFICATE_PASSWORD", "AZURE_PASSWORD"],
  },
  keyVariables: ["AZURE_OPENAI_API_KEY"],
  urlVariable: "AZURE_OPENAI_ENDPOINT",
  headersVariable: "AZURE_CUSTOM_HEADERS",
  modelVariable: "AZURE_OPENAI_API_DEPLOYMENT_NAME",
  defaultUrl: null,
  exampleUrl: "https://NAME.openai.azure.com",
  // A deployment is named after its model, unless its maker chose otherwise.
  defaultModel: OPENAI_DEFAULT_MODEL,
  maxOutputTokens: 25_000,
  endpointSuffix: /\/(chat\/completions|responses)$/,
  findModelInUrl: (url) => /\/openai\/deployments\/([^/?]+)/.exec(url)?.[1],
  promptCache: () => ({}),
  adviseOnMissingModel: () =>
    phrase`Set ${setting.model} to the name of one of that resource's deployments.`,
  client: {
    peers: ["@langchain/openai"],
    load: () => import("../http/clouds/azure.ts"),
  },
});
