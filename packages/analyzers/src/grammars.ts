import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { findLanguage, LANGUAGES, type Language } from "@revtrace/core/internal";
import type { Parser, Query, Tree } from "web-tree-sitter";

type Runtime = typeof import("web-tree-sitter");

const RUNTIME = "web-tree-sitter/web-tree-sitter.wasm";
/** The parser reports progress every 100 steps; ordinary code takes about one per character. */
const CHARACTERS_PER_REPORT = 5;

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

/** Wasm memory is never given back, so each file is loaded once in a process. */
const parsers = new Map<string, Promise<Parser>>();
const queries = new Map<Parser, Promise<Query>>();
const queryTexts = new Map<string, Promise<string>>();
let runtime: Promise<Runtime> | undefined;

export function parserFor(grammar: string, folder: string | undefined): Promise<Parser> {
  const file = locate(toGrammarFile(grammar), folder);
  const parser = parsers.get(file) ?? loadParser(file, folder);
  parsers.set(file, parser);
  return parser;
}

export async function queryFor(
  language: ParsedLanguage,
  folder: string | undefined,
): Promise<Query> {
  const parser = await parserFor(language.name, folder);
  const query = queries.get(parser) ?? loadQuery(parser, language, folder);
  queries.set(parser, query);
  return query;
}

/** Undefined when the text takes far more steps than code does. The caller deletes the tree. */
export function parseOrGiveUp(parser: Parser, text: string): Tree | undefined {
  let budget = 100 + text.length / CHARACTERS_PER_REPORT;
  const tree = parser.parse(text, null, { progressCallback: () => --budget < 0 });
  if (!tree) parser.reset();
  return tree ?? undefined;
}

async function loadParser(file: string, folder: string | undefined): Promise<Parser> {
  const { Language, Parser } = await runtimeIn(folder);
  return new Parser().setLanguage(await Language.load(file));
}

async function loadQuery(
  parser: Parser,
  language: ParsedLanguage,
  folder: string | undefined,
): Promise<Query> {
  const { Query } = await runtimeIn(folder);
  if (!parser.language) throw new Error(`The ${language.name} parser has no grammar.`);
  return new Query(parser.language, await readQuery(language, folder));
}

export function readQuery(
  { name, queries }: ParsedLanguage,
  folder: string | undefined,
): Promise<string> {
  const key = `${name} ${folder}`;
  const read = (query: string): Promise<string> =>
    readFile(locate(toQueryFile(query), folder), "utf8");
  const text = queryTexts.get(key) ?? Promise.all(queries.map(read)).then((all) => all.join("\n"));
  queryTexts.set(key, text);
  return text;
}

function runtimeIn(folder: string | undefined): Promise<Runtime> {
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

function locate(specifier: string, folder: string | undefined): string {
  if (folder !== undefined) return join(folder, basename(specifier));
  return createRequire(import.meta.url).resolve(specifier);
}
