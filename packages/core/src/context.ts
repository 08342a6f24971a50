import { z } from "zod";
import type { FileDiff } from "./diff/model.ts";
import type { Workspace } from "./workspace.ts";

/** Consecutive lines of a file in the revision under review. */
export const Snippet = z.object({
  path: z.string(),
  startLine: z.int(),
  /** Without a final line end. */
  text: z.string(),
});
export type Snippet = z.infer<typeof Snippet>;

export const ContextSnippet = Snippet.extend({
  /** A `mention` relies on the path that the changed file had before it was moved or deleted. */
  role: z.enum(["enclosing", "definition", "caller", "nearby", "mention"]),
  /** The index of the changed file's hunk that it explains. */
  hunk: z.int(),
});
export type ContextSnippet = z.infer<typeof ContextSnippet>;

/** The code that a reviewer needs beside one file's diff. */
export const FileContext = z.object({
  path: z.string(),
  /** Most useful first. */
  snippets: z.array(ContextSnippet),
});
export type FileContext = z.infer<typeof FileContext>;

/** Finds code by parsing. The pipeline masks the secrets in each snippet, as a text by itself. */
export interface ContextSource {
  /**
   * A file's context depends only on its own diff and on the revision, never on which other files
   * are asked about, since it is part of the key under which the file's review is cached.
   */
  contextOf(
    files: readonly FileDiff[],
    workspace: Workspace,
    budget: { tokensFor(file: FileDiff): number; countTokens(text: string): number },
  ): Promise<FileContext[]>;
  /** A few definitions of a name, each of a bounded length. */
  definitionsOf(name: string, workspace: Workspace): Promise<Snippet[]>;
}
