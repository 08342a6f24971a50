import { phrase, setting } from "@revtrace/core/internal";
import { readRegion } from "../http/clouds/places.ts";
import { defineHttpProvider } from "../http/define-provider.ts";

/** Other models refuse a request that marks what to cache. */
const CACHES_PROMPTS = /claude-(?!3-(?!7|5-haiku)|v2|instant)|amazon\.nova/;

export const bedrock = defineHttpProvider({
  name: "bedrock",
  hosted: true,
  cloud: {
    chain: "AWS's credential chain",
    howToSignIn: 'Set AWS_PROFILE or run "aws login", with the right to invoke the model',
    variables: ["AWS_REGION", "AWS_DEFAULT_REGION"],
    secretVariables: [
      ...["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"],
      "AWS_CONTAINER_AUTHORIZATION_TOKEN",
    ],
  },
  priceList: "aws",
  keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
  urlVariable: "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
  headersVariable: "BEDROCK_CUSTOM_HEADERS",
  // This is for messages: AWS's client works the address out for itself.
  defaultUrl: (env) => `https://bedrock-runtime.${readRegion(env) ?? "REGION"}.amazonaws.com`,
  defaultModel: "global.anthropic.claude-sonnet-5-5",
  maxOutputTokens: 25_000,
  endpointSuffix: /\/model\/[^/]+\/converse(-stream)?$/,
  promptCache: (id) =>
    CACHES_PROMPTS.test(id) ? { marker: { cachePoint: { type: "default" } } } : undefined,
  adviseOnMissingModel: () =>
    phrase`Check ${setting.model} and AWS_REGION. Most models need an inference profile's id, which starts with "global.", "us." or "eu.".`,
  client: {
    peers: ["@langchain/aws", "@aws-sdk/client-bedrock-runtime"],
    load: () => import("../http/clouds/bedrock/client.ts"),
  },
});
