import { type ContextSnippet, type FileContext, parseDiff, type Workspace } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import { createContextSource } from "../index.ts";

export type Files = Record<string, string>;

/** A revision in memory. It has no base, since context must not depend on one. */
export function workspaceOf(files: Files): Workspace {
  return {
    exemptions: async (paths) =>
      new Map(paths.filter((path) => path.startsWith("vendor/")).map((path) => [path, "vendored"])),
    listFiles: async () => Object.keys(files).sort(),
    async readFile(path, revision) {
      if (revision === "base") throw new Error("The base revision was read.");
      return files[path] ?? null;
    },
    async search({ texts, paths = Object.keys(files), commonAbove = Infinity, limit }) {
      const lines = paths.flatMap((path) =>
        (files[path] ?? "").split("\n").map((text, at) => ({ path, line: at + 1, text })),
      );
      const holds = (line: { text: string }, word: string): boolean =>
        line.text.split(/[^\p{L}\p{N}_$]/u).includes(word);
      const commonTexts = texts.filter(
        (it) => lines.filter((line) => holds(line, it)).length > commonAbove,
      );
      const rare = texts.filter((it) => !commonTexts.includes(it));
      const matches = lines.filter((line) => rare.some((it) => holds(line, it)));
      return { matches: matches.slice(0, limit), truncated: matches.length > limit, commonTexts };
    },
  };
}

export function countTokens(text: string): number {
  return Math.ceil(text.length / 4);
}

/** The context of each file that `edits` writes over `base`; null deletes a file. */
export async function contextsOf(
  base: Files,
  edits: Record<string, string | null>,
  { tokens = 4000, only }: { tokens?: number; only?: string } = {},
): Promise<FileContext[]> {
  const present = (files: Record<string, string | null | undefined>): Files =>
    Object.fromEntries(
      Object.entries(files).flatMap(([path, text]) => (text ? [[path, text]] : [])),
    );
  const before = present(Object.fromEntries(Object.keys(edits).map((path) => [path, base[path]])));
  const { files } = parseDiff(diffOf(before, present(edits)));
  return createContextSource().contextOf(
    files.filter(({ path }) => only === undefined || path === only),
    workspaceOf(present({ ...base, ...edits })),
    { tokensFor: () => tokens, countTokens },
  );
}

/** The snippets for one replacement in one file. */
export async function snippetsFor(
  base: Files,
  [path, old, replacement]: [string, string, string],
  tokens?: number,
): Promise<ContextSnippet[]> {
  const text = base[path];
  if (!text?.includes(old)) throw new Error(`${path} does not hold ${old}.`);
  const edits = { [path]: text.replace(old, replacement) };
  const [context] = await contextsOf(base, edits, tokens === undefined ? {} : { tokens });
  return context?.snippets ?? [];
}

/** What is shown in one role, by path. */
export function shownAs(role: ContextSnippet["role"], snippets: ContextSnippet[]): Files {
  const byPath = Map.groupBy(
    snippets.filter((snippet) => snippet.role === role),
    ({ path }) => path,
  );
  return Object.fromEntries(
    Array.from(byPath, ([path, all]) => [
      path,
      all
        .toSorted((a, b) => a.startLine - b.startLine)
        .map(({ text }) => text)
        .join("\n"),
    ]),
  );
}

export function repeated(count: number, lineAt: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${lineAt(index)}\n`).join("");
}
