import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { ModelDriver } from "@revtrace/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What the user asked for. Each field beats the provider's own variable for it. */
export interface ModelPreferences {
  provider?: string | null | undefined;
  model?: string | null | undefined;
  baseUrl?: string | null | undefined;
  contextWindow?: number | null | undefined;
  /** The model behind a deployment's name or an alias, which decides its price, window and quirks. */
  baseModel?: string | null | undefined;
  /** Replaces the bundled price list's. */
  price?: Price | null | undefined;
}

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
}

/** JSON leaves out what a symbol names, so a query's secrets reach no file. */
export const WHOLE_QUERY = Symbol("whole query");

export interface Address {
  /** Null for the provider's own. The values in its query are hidden. */
  baseUrl: string | null;
  [WHOLE_QUERY]?: string;
}

/** A `ModelChoice`, as its own provider sees it. */
export interface ModelSettings extends Address {
  id: string;
  contextWindow: number | null;
  baseModel?: string | undefined;
  price?: Price | undefined;
}

export interface Connection {
  model: BaseChatModel;
  driver: ModelDriver;
}

/** Listing the providers loads them all, so each one imports its client only inside `connect`. */
export interface Provider<Name extends string = string> {
  name: Name;
  /** The variables that hold credentials. The Action masks their values. */
  secretVariables: readonly string[];
  otherVariables: readonly string[];
  /** A cloud's settings, such as its region, which other programs use too. */
  ambientVariables?: readonly string[] | undefined;
  /** The secrets that its variables and this URL hold beside those, as in a header or a query. */
  findOtherSecrets?(env: Environment, baseUrl: string | undefined): string[];
  /** The variable that we tell a new user to set. `init` offers the providers that have one. */
  suggestedVariable?: string | undefined;
  /** Where a cloud finds credentials when it has no key. */
  signsInWith?: string | undefined;
  /** When the user names no provider, the one with credentials is chosen. */
  hasCredentials(env: Environment): boolean;
  needsCredentials(env: Environment): boolean;
  /** Names the variable in use, if any. Throws an `InputError` if no request could succeed. */
  checkCredentials(env: Environment): string | undefined;
  /** Fills in what the user left out, from the provider's variables and defaults. */
  choose(request: ModelPreferences, env: Environment): Address & { id: string };
  /** Makes no request, and needs no credentials until the first one. */
  connect(choice: ModelSettings, env: Environment): Promise<Connection>;
}

/** An empty value counts as unset, as CI gives one for a missing secret. */
export function nonBlank(value: string | null | undefined): string | undefined {
  return value?.trim() || undefined;
}

/** The reply's part of the window, which leaves the rest to the prompt. */
export const REPLY_SHARE = 1 / 4;
/** Sizes the reply on a server that says nothing of its window; some reject a larger request. */
export const ASSUMED_WINDOW = 32_768;
