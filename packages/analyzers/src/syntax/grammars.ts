import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";
import type { Parser } from "web-tree-sitter";

/** The JavaScript grammar reads JSX too. TypeScript needs two, as `<T>x` is a cast in one. */
const EXTENSIONS = {
  javascript: [".js", ".jsx", ".mjs", ".cjs"],
  typescript: [".ts", ".mts", ".cts"],
  tsx: [".tsx"],
  python: [".py", ".pyw"],
};
export type Grammar = keyof typeof EXTENSIONS;
const GRAMMARS = Object.keys(EXTENSIONS) as Grammar[];

const RUNTIME = "web-tree-sitter/web-tree-sitter.wasm";

export function grammarOf(path: string): Grammar | undefined {
  const extension = extname(path).toLowerCase();
  return GRAMMARS.find((grammar) => EXTENSIONS[grammar].includes(extension));
}

/** The absolute path of every wasm file that the analyzers may load. */
export function grammarFiles(): string[] {
  return [RUNTIME, ...GRAMMARS.map(wasmOf)].map((file) => locate(file, undefined));
}

/** Wasm memory is never given back, so each file is loaded once in a process. */
const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<typeof import("web-tree-sitter")> | undefined;

export function parserFor(grammar: Grammar, folder: string | undefined): Promise<Parser> {
  const file = locate(wasmOf(grammar), folder);
  const parser = parsers.get(file) ?? loadParser(file, folder);
  parsers.set(file, parser);
  return parser;
}

async function loadParser(file: string, folder: string | undefined): Promise<Parser> {
  runtime ??= loadRuntime(locate(RUNTIME, folder));
  const { Language, Parser } = await runtime;
  return new Parser().setLanguage(await Language.load(file));
}

async function loadRuntime(file: string): Promise<typeof import("web-tree-sitter")> {
  const treeSitter = await import("web-tree-sitter");
  await treeSitter.Parser.init({ locateFile: () => file });
  return treeSitter;
}

function wasmOf(grammar: Grammar): string {
  return `@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`;
}

function locate(specifier: string, folder: string | undefined): string {
  if (folder !== undefined) return join(folder, basename(specifier));
  return createRequire(import.meta.url).resolve(specifier);
}
