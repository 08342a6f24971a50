import type { Snippet } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";

/** Looser than `isMasked`, for what a model wrote: it may copy a mask without its kind. */
export function quotesMask(text: string): boolean {
  return text.includes("[REDACTED");
}

export function maskSnippet<T extends Snippet>(snippet: T): T {
  return { ...snippet, text: maskSecrets(snippet.text, { path: snippet.path }) };
}
