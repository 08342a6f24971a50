import { type ClientLoader, defineHttpProvider } from "../http/define-provider.ts";

export const OPENAI_CLIENT: ClientLoader = {
  peer: "@langchain/openai",
  load: () => import("../http/clients/openai.ts"),
};

export const openai = defineHttpProvider({
  name: "openai",
  hosted: true,
  keyVariables: ["OPENAI_API_KEY"],
  urlVariable: "OPENAI_BASE_URL",
  modelVariable: "OPENAI_MODEL",
  defaultUrl: "https://api.openai.com/v1",
  defaultModel: "gpt-6.1-sol",
  maxOutputTokens: 25_000,
  client: OPENAI_CLIENT,
});
