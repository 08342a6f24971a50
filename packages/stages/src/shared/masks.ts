import type { Snippet } from "@revtrace/core";
import { maskSecrets } from "@revtrace/secrets";

export function maskSnippet<T extends Snippet>(snippet: T): T {
  return { ...snippet, text: maskSecrets(snippet.text, { path: snippet.path }) };
}
