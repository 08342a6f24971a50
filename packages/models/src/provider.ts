import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { ModelDriver } from "@revtrace/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What the user asked for. Each field beats the provider's own variable for it. */
export interface ModelPreferences {
  provider?: string | null | undefined;
  model?: string | null | undefined;
  baseUrl?: string | null | undefined;
  contextWindow?: number | null | undefined;
}

/** A `ModelChoice`, as its own provider sees it. */
export interface ModelSettings {
  id: string;
  baseUrl: string | null;
  contextWindow: number | null;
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
  /** The variable that we tell a new user to set. `init` offers the providers that have one. */
  suggestedVariable?: string | undefined;
  /** When the user names no provider, the one with credentials is chosen. */
  hasCredentials(env: Environment): boolean;
  needsCredentials(env: Environment): boolean;
  /** Names the variable in use, if any. Throws an `InputError` if no request could succeed. */
  checkCredentials(env: Environment): string | undefined;
  /** Fills in what the user left out, from the provider's variables and defaults. */
  choose(request: ModelPreferences, env: Environment): Omit<ModelSettings, "contextWindow">;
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
