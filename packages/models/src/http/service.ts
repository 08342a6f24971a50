import type { Phrase, PromptCache } from "@revtrace/core";

/** What sets one provider that is reached by a URL and a key apart from the others. */
export interface Service<Name extends string = string> {
  name: Name;
  /** Run by its maker: it needs a key, has a price list and refuses a prompt that is too long. */
  hosted: boolean;
  /** Its calls cost nothing, as opposed to an unknown amount. */
  free?: boolean;
  /** The first one that is set is used. */
  keyVariables: string[];
  urlVariable: string;
  modelVariable?: string;
  defaultUrl: string | null;
  defaultModel: string;
  defaultWindow?: number;
  /** The longest reply to ask for, reasoning included. */
  maxOutputTokens: number;
  /** What people paste after the base URL, and the client adds itself. Default: OpenAI's. */
  endpointSuffix?: RegExp;
  /** The path of a base URL that has none. */
  defaultPath?: string;
  /** The model's prompt cache, if it has one. */
  promptCache?(id: string): PromptCache;
  /** Turns a short form of the server's address into a URL. */
  expandAddress?(address: string): string;
  /** What to do when the server doesn't have the model. */
  adviseOnMissingModel?(id: string): Phrase;
}

export interface Key {
  variable: string;
  value: string;
}

/** Where requests go. */
export interface Target {
  service: Service;
  id: string;
  baseUrl: string;
  key: Key | undefined;
}

/** A server with one model, such as llama.cpp's, takes any name. */
export const UNNAMED_MODEL = "default";
