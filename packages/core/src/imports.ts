import { posix } from "node:path";
import { findLanguage, OTHER_LANGUAGE } from "./languages.ts";

/** An import as its file spells it. A source that is a path keeps its quotes. */
export interface WrittenImport {
  source: string;
  /** What it takes from the source; undefined for the source itself. */
  name?: string | undefined;
}

/** Something that may name a file, a module or a folder. */
export interface SlashedName {
  /** With slashes, whatever the language writes. */
  path: string;
  /** It starts from its own file's folder. */
  relative: boolean;
}

/** The first word of each item, which leaves its alias and its comment out. */
const LISTED_NAME = /(?:^|[,({\n])[ \t]{0,40}(?:([\w:]+)::)?([\w.]+)/g;
const QUOTES = /^["'`<]|["'`>]$/g;
/** Words of a dotted name that stand for no file or folder. */
const ROOT_WORDS = ["crate", "self", "super"];
/** Java calls the functions of `Tax.kt` through `TaxKt`. */
const TYPE_NAME = /\b[A-Z]\w+?(?=(?:Kt)?\b)/g;
const COMMENT_LINE = /^[ \t]*(?:\/\/|#(?!\[)|\/?\*(?![ \t]*@)).*/gm;

/** The imports in a file's text, or in any part of it, by its language's patterns. */
export function scanImports(path: string, text: string): WrittenImport[] {
  const { imports } = findLanguage(path) ?? OTHER_LANGUAGE;
  return imports
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(({ groups: { source, list = "" } = {} }): WrittenImport[] => {
      const items = Array.from(list.matchAll(LISTED_NAME), ([, within, name = ""]) =>
        source ? { source: within ? `${source}::${within}` : source, name } : { source: name },
      );
      return items.length === 0 && source ? [{ source }] : items;
    });
}

/** The types that a text uses, where each stands for an import of the file of its name. */
export function scanTypes(path: string, text: string): WrittenImport[] {
  if (!findLanguage(path)?.fileIsType) return [];
  const names = new Set(text.replace(COMMENT_LINE, "").match(TYPE_NAME));
  return Array.from(names, (source) => ({ source }));
}

export function isQuoted({ source }: WrittenImport): boolean {
  return source.search(QUOTES) === 0;
}

/** Where an import may point, the more exact first: in `from a import b`, `b` may be a module. */
export function spellImport(written: WrittenImport): SlashedName[] {
  const { source, name } = written;
  if (isQuoted(written)) {
    const path = source.replace(QUOTES, "");
    return [{ path, relative: /^\/?\.\.?(?:\/|$)/.test(path) }];
  }
  const dots = source.search(/[^.]|$/);
  const start = dots > 0 ? [".", ...Array<string>(dots - 1).fill("..")] : [];
  return (name ? [`${source}.${name}`, source] : [source]).map((dotted) => {
    const words = dotted.split(/[.:\\]/).filter((it) => it && !ROOT_WORDS.includes(it));
    return { path: [...start, ...words].join("/"), relative: dots > 0 };
  });
}

/**
 * What an import calls the file: its path without the extension, or the folder that it stands for.
 * Undefined for a file that is known only by its whole name.
 */
export function findModule(path: string): string | undefined {
  const language = findLanguage(path);
  if (!language) return path.endsWith(".json") ? path.slice(0, -".json".length) : undefined;
  if (language.folderIsPackage && !language.fileIsType) return posix.dirname(path);
  const module = path.replace(/(?:\.d)?\.\w+$/, "");
  if (language.folderFiles?.includes(posix.basename(module))) return posix.dirname(path);
  return language.family === "css" ? module.replace(/(?<=^|\/)_(?=[^/]*$)/, "") : module;
}
