import { phrase, setting } from "@revtrace/core/internal";
import { defineHttpProvider } from "../http/define-provider.ts";

export const ollama = defineHttpProvider({
  name: "ollama",
  hosted: false,
  free: true,
  keyVariables: [],
  urlVariable: "OLLAMA_HOST",
  headersVariable: "OLLAMA_CUSTOM_HEADERS",
  defaultUrl: "http://127.0.0.1:11434",
  defaultModel: "qwen2.5-coder:7b",
  // Left to itself, Ollama picks 4,096 on most machines.
  defaultWindow: 16_384,
  maxOutputTokens: 16_384,
  endpointSuffix: /\/(v1|api|api\/chat)$/,
  expandAddress: expandOllamaHost,
  adviseOnMissingModel: (id) =>
    phrase`Run "ollama pull ${id}", or check ${setting.model} and ${setting.baseUrl}.`,
  client: { peers: ["@langchain/ollama"], load: () => import("../http/clients/ollama.ts") },
});

/** Ollama takes `host`, `host:port` and `:port`, where 0.0.0.0 is an address to listen on. */
function expandOllamaHost(host: string): string {
  if (host.includes("://")) return host;
  const address = host.replace(/^(0\.0\.0\.0(?=:|$)|(?=:))/, "127.0.0.1");
  return `http://${address}${/:\d|\//.test(address.replace(/^\[.*\]/, "")) ? "" : ":11434"}`;
}
