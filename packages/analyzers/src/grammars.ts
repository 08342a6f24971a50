import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { cacheCalls, findLanguage, LANGUAGES, type Language } from "@revtrace/core/internal";
import type { Parser, Tree } from "web-tree-sitter";

type Runtime = typeof import("web-tree-sitter");

const RUNTIME = "web-tree-sitter/web-tree-sitter.wasm";
/** The parser reports progress every 100 steps; ordinary code takes about one per character. */
const CHARACTERS_PER_REPORT = 5;

export interface AnalyzerOptions {
  /** A folder with a copy of each of `grammarFiles()`, for a bundle that has no node_modules. */
  grammarFolder?: string | undefined;
}

export type ParsedLanguage = Language & Required<Pick<Language, "queries">>;

function isParsed(language: Language): language is ParsedLanguage {
  return language.queries !== undefined;
}

/** Undefined for a language that has no grammar. */
export function findParsedLanguage(path: string): ParsedLanguage | undefined {
  const language = findLanguage(path);
  return language && isParsed(language) ? language : undefined;
}

/** The absolute path of every grammar and query file that this package may load. */
export function grammarFiles(): string[] {
  const files = LANGUAGES.filter(isParsed).flatMap(({ name, queries }) => [
    toGrammarFile(name),
    ...queries.map(toQueryFile),
  ]);
  return [RUNTIME, ...new Set(files)].map((file) => locate(file, undefined));
}

type Folder = string | undefined;

// Wasm memory is never given back, so each file is loaded once in a process.

export const parserFor = cacheCalls(async (grammar: string, folder: Folder): Promise<Parser> => {
  const { Language, Parser } = await loadRuntime(folder);
  return new Parser().setLanguage(await Language.load(locate(toGrammarFile(grammar), folder)));
});

export const queryFor = cacheCalls(async (language: ParsedLanguage, folder: Folder) => {
  const parser = await parserFor(language.name, folder);
  const { Query } = await loadRuntime(folder);
  if (!parser.language) throw new Error(`The ${language.name} parser has no grammar.`);
  return new Query(parser.language, await readQuery(language, folder));
}, toLanguageKey);

export const readQuery = cacheCalls(async ({ queries }: ParsedLanguage, folder: Folder) => {
  const files = queries.map((query) => readFile(locate(toQueryFile(query), folder), "utf8"));
  return (await Promise.all(files)).join("\n");
}, toLanguageKey);

function toLanguageKey({ name }: ParsedLanguage, folder: Folder): string {
  return `${name} ${folder}`;
}

/** Undefined when the text takes far more steps than code does. The caller deletes the tree. */
export function parseOrGiveUp(parser: Parser, text: string): Tree | undefined {
  let budget = 100 + text.length / CHARACTERS_PER_REPORT;
  const tree = parser.parse(text, null, { progressCallback: () => --budget < 0 });
  if (!tree) parser.reset();
  return tree ?? undefined;
}

let runtime: Promise<Runtime> | undefined;

function loadRuntime(folder: Folder): Promise<Runtime> {
  runtime ??= import("web-tree-sitter").then(async (treeSitter) => {
    await treeSitter.Parser.init({ locateFile: () => locate(RUNTIME, folder) });
    return treeSitter;
  });
  return runtime;
}

/** The `imports` of package.json say which package has each grammar. */
function toGrammarFile(grammar: string): string {
  return `#grammars/tree-sitter-${grammar}.wasm`;
}

function toQueryFile(query: string): string {
  return `#queries/${query}.scm`;
}

function locate(specifier: string, folder: Folder): string {
  if (folder !== undefined) return join(folder, basename(specifier));
  return createRequire(import.meta.url).resolve(specifier);
}
