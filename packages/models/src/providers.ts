import { z } from "zod";

export const Provider = z.enum([
  "openai",
  "anthropic",
  "google",
  "groq",
  "mistral",
  "ollama",
  "openai-compatible",
  "mock",
  "none",
]);
export type Provider = z.infer<typeof Provider>;

/** A provider that is reached over HTTP. */
export type ServiceName = Exclude<Provider, "mock" | "none">;

export interface Service {
  /** Run by its maker: it needs a key, has a price list and refuses a prompt that is too long. */
  hosted: boolean;
  /** The first one that is set is used. */
  keyVariables: string[];
  urlVariable: string;
  modelVariable?: string;
  defaultUrl: string | null;
  defaultModel: string;
  defaultWindow?: number;
  /** The longest reply to ask for, reasoning included. */
  maxOutputTokens: number;
}

export const SERVICES: Record<ServiceName, Service> = {
  openai: {
    hosted: true,
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    modelVariable: "OPENAI_MODEL",
    defaultUrl: "https://api.openai.com/v1",
    defaultModel: "gpt-6.1-sol",
    maxOutputTokens: 25_000,
  },
  anthropic: {
    hosted: true,
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com",
    defaultModel: "claude-sonnet-5-5",
    maxOutputTokens: 25_000,
  },
  google: {
    hosted: true,
    keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    defaultUrl: "https://generativelanguage.googleapis.com",
    defaultModel: "gemini-flash-latest",
    maxOutputTokens: 25_000,
  },
  groq: {
    hosted: true,
    keyVariables: ["GROQ_API_KEY"],
    urlVariable: "GROQ_BASE_URL",
    defaultUrl: "https://api.groq.com/openai/v1",
    defaultModel: "openai/gpt-oss-120b",
    maxOutputTokens: 16_384,
  },
  mistral: {
    hosted: true,
    keyVariables: ["MISTRAL_API_KEY"],
    urlVariable: "MISTRAL_BASE_URL",
    defaultUrl: "https://api.mistral.ai/v1",
    defaultModel: "mistral-medium-latest",
    // The price list has no window for Mistral's "-latest" names.
    defaultWindow: 128_000,
    maxOutputTokens: 16_384,
  },
  ollama: {
    hosted: false,
    keyVariables: [],
    urlVariable: "OLLAMA_HOST",
    defaultUrl: "http://127.0.0.1:11434",
    defaultModel: "qwen2.5-coder:7b",
    // Left to itself, Ollama picks 4,096 on most machines.
    defaultWindow: 16_384,
    maxOutputTokens: 16_384,
  },
  "openai-compatible": {
    hosted: false,
    keyVariables: ["REVTRACE_API_KEY"],
    urlVariable: "REVTRACE_BASE_URL",
    defaultUrl: null,
    // A server with one model, such as llama.cpp's, takes any name.
    defaultModel: "default",
    maxOutputTokens: 16_384,
  },
};

export const SERVICE_NAMES = Object.keys(SERVICES) as ServiceName[];

/** One key variable for each hosted provider, for telling a user what to set. */
export const KEY_VARIABLES: readonly string[] = Object.values(SERVICES)
  .filter((service) => service.hosted)
  .flatMap((service) => service.keyVariables.slice(0, 1));

/** Every variable that this package reads. */
export const MODEL_VARIABLES: readonly string[] = Object.values(SERVICES).flatMap((service) =>
  service.keyVariables.concat(service.urlVariable, service.modelVariable ?? []),
);
