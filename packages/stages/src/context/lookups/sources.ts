import type { ContextSource, Snippet, Workspace } from "@revtrace/core";
import { cutAfter } from "@revtrace/core/internal";
import { SecretMasker } from "@revtrace/secrets";
import type { RunMasker } from "../../change/mask-run.ts";
import { withoutOutputs } from "../../change/notebook/outputs.ts";
import type { Rules } from "../../shared/rules.ts";

export interface LookupSources {
  workspace: Workspace;
  context: ContextSource | undefined;
  masker: RunMasker;
  ignores: Rules["ignores"];
}

/** What a tool found, with its secrets masked. */
export interface LookupResult {
  snippets: (Snippet & { isBase?: boolean })[];
  /** That there was nothing, or that there is more. */
  note: string;
}

const LONGEST_LINE = 300;

export async function maskedLines(
  path: string,
  workspace: Workspace,
  masker = new SecretMasker(),
): Promise<string[] | undefined> {
  return toMaskedLines(path, await withoutOutputs(workspace).readFile(path, "head"), masker);
}

/** Masked as a whole, since a few lines alone may not show that they are part of a key. */
export function toMaskedLines(
  path: string,
  text: string | null | undefined,
  masker: SecretMasker,
): string[] | undefined {
  return text === null || text === undefined
    ? undefined
    : masker
        .mask(text, { path })
        .replace(/\r?\n$/, "")
        .split(/\r?\n/);
}

/** Masks the secrets that only other files name. Lines are cut last, so that none is cut in half. */
export async function finishSnippets<T extends Snippet>(
  snippets: readonly T[],
  masker: RunMasker,
): Promise<T[]> {
  await masker.learnAround(snippets.flatMap(({ text }) => text.split("\n")));
  return snippets.map((snippet) => ({
    ...snippet,
    text: snippet.text
      .split("\n")
      .map((line) => cutAfter(masker.maskCopies(line, { path: snippet.path }), LONGEST_LINE))
      .join("\n"),
  }));
}

export function joinNotes(...notes: (string | false | undefined)[]): string {
  return notes.filter(Boolean).join(" ");
}

export const AS_INSTALLED = "This is the version that is installed here.";
