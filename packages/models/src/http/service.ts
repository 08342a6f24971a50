import type { Phrase, PromptCache } from "@revtrace/core";
import type { Environment } from "../provider.ts";

/** What sets one provider that is reached by a URL and a key apart from the others. */
export interface Service<Name extends string = string> {
  name: Name;
  /** Run by its maker: it needs a key, has a price list and refuses a prompt that is too long. */
  hosted: boolean;
  cloud?: Cloud;
  /** Has OpenAI's own API, with Responses, where others only imitate Chat Completions. */
  servesOpenAi?: boolean;
  /** Its name in the bundled price list, if that differs. */
  priceList?: string;
  /** Its calls cost nothing, as opposed to an unknown amount. */
  free?: boolean;
  /** The first one that is set is used. */
  keyVariables: string[];
  urlVariable: string;
  /** Holds a gateway's headers, one on each line. */
  headersVariable: string;
  modelVariable?: string;
  defaultUrl: string | null | ((env: Environment) => string);
  /** Shown to a user who must give one. */
  exampleUrl?: string;
  defaultModel: string;
  defaultWindow?: number;
  /** The longest reply to ask for, reasoning included. */
  maxOutputTokens: number;
  /** What people paste after the base URL, and the client adds itself. Default: OpenAI's. */
  endpointSuffix?: RegExp;
  /** The path of a base URL that has none. */
  defaultPath?: string;
  /** The model's prompt cache, if it has one. */
  promptCache?(id: string): PromptCache | undefined;
  /** The model that a base URL names. */
  findModelInUrl?(baseUrl: string): string | undefined;
  /** Turns a short form of the server's address into a URL. */
  expandAddress?(address: string): string;
  /** What to do when the server doesn't have the model. */
  adviseOnMissingModel?(id: string): Phrase;
}

/** A provider that needs no key, since it can sign in as the cloud's own tools do. */
export interface Cloud {
  /** What its way of finding credentials is called. */
  chain: string;
  howToSignIn: string;
  /** Those that we read, and that other programs set for themselves. */
  variables: string[];
  /** Those that the chain reads. */
  secretVariables: string[];
}

export interface JsonRequest {
  url: string;
  headers: Record<string, string>;
  body: unknown;
  signal: AbortSignal | null | undefined;
}

/** Gives a request in its maker's format the address and the credentials that a cloud wants. */
export type Adapt = (request: JsonRequest) => Promise<JsonRequest>;

export interface Key {
  variable: string;
  value: string;
}

/** Where requests go. */
export interface Target {
  service: Service;
  /** The server's name for the model. */
  id: string;
  /** The model itself. It differs from `id` for a deployment or an alias. */
  model: string;
  /** Without its query, so it can be shown. */
  baseUrl: string;
  isOwnAddress: boolean;
  /** Empty, or with its `?`. */
  query: string;
  key: Key | undefined;
  /** Has a cloud's settings. */
  env: Environment;
  /** A gateway's own. */
  headers: Record<string, string>;
  /** What no message may repeat, beside the key. A token joins them when it is issued. */
  secrets: Set<string>;
  adapt?: Adapt | undefined;
}

/** A server with one model, such as llama.cpp's, takes any name. */
export const UNNAMED_MODEL = "default";
