import { posix } from "node:path";
import { findLanguage, type SlashedName, scanImports, spellImport } from "@revtrace/core/internal";

const WORD = /[\p{L}\p{N}_@~$./\\+-]+/gu;
const QUOTED_WITH_SPACE = /["'`]([^"'`\s]{1,200}(?: [^"'`\s]{1,200}){1,9})["'`]/g;
/** An item of Python's `import (`, whose other lines are not at hand. */
const LIST_ITEM = /^\s+\w+,$/;

/** The files that can import one another share a family. Undefined for a file that is not source. */
export function findFamily(path: string): string | undefined {
  return findLanguage(path)?.family;
}

/** The same for two files that can share code: their family, or else their extension. */
export function findFamilyOrExtension(path: string): string {
  return findFamily(path) ?? posix.extname(path);
}

/**
 * What a line of the file at `path` imports, and its other words that may name a file. In source,
 * a lone word does not.
 */
export function findNames(line: string, path: string): SlashedName[] {
  const family = findFamily(path);
  const mayBeAlone = !family || (family === "python" && LIST_ITEM.test(line));
  const imported = scanImports(path, line).flatMap(spellImport);
  const words = [
    ...(line.replaceAll("::", ".").match(WORD) ?? []),
    ...Array.from(line.matchAll(QUOTED_WITH_SPACE), ([, quoted = ""]) => quoted),
  ];
  const others = words.flatMap(readWord).filter(({ path }) => mayBeAlone || /[./]/.test(path));
  return [...imported, ...others];
}

function readWord(word: string): SlashedName[] {
  const slashed = word.replace(/\\+/g, "/").replace(/(?<=\w)\.$/, "");
  if (slashed.includes("/")) {
    return [{ path: slashed.replace(/^[@~]\//, ""), relative: /^\.\.?\//.test(slashed) }];
  }
  const segments = spellImport({ source: slashed })[0]?.path.split("/") ?? [];
  // A dotted name may go on to something inside its module.
  const modules = [0, 1, 2]
    .map((dropped) => segments.slice(0, Math.max(segments.length - dropped, 0)))
    .filter((some) => some.length > 1 && some[0] !== ".")
    .map((some) => some.join("/"));
  return [slashed, ...modules].map((path) => ({ path, relative: false }));
}
