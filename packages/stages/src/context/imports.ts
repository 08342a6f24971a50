import { posix } from "node:path";
import {
  cacheCalls,
  findModule,
  type ImportedModule,
  isQuoted,
  locateImport,
  type ModuleFiles,
  ModuleIndex,
  scanImports,
  scanTypes,
} from "@revtrace/core/internal";
import { findFamily } from "../change/moves/names.ts";

/** A name that more changed files than this end in, such as `utils`, means the nearest one. */
const MOST_NAMESAKES = 3;

/** Says which of the given files, or of their packages, a file's text imports, by name alone. */
export function createImportResolver(
  paths: readonly string[],
): (path: string, text: string) => ModuleFiles[] {
  const index = new ModuleIndex(paths.filter((path) => !path.endsWith("_test.go")));
  /** By folder, and kept, since thousands of files may each have a `utils` and import one. */
  const findByFolder = cacheCalls((imported: ImportedModule, family: string | undefined) => {
    const isReached = (path: string): boolean => !family || findFamily(path) === family;
    return Map.groupBy(
      index.find(imported).filter(({ paths }) => paths.some(isReached)),
      // The folder from which the name, as it is written, leads to the module.
      ({ paths: [path = ""] }) =>
        posix.join(findModule(path) ?? path, ...imported.segments.map(() => "..")),
    );
  });
  return (path, text) =>
    [...scanImports(path, text), ...scanTypes(path, text)].flatMap((written) =>
      locateImport(path, written).flatMap((imported) => {
        // Only a path can lead to another language, such as a style sheet.
        const found = findByFolder(imported, isQuoted(written) ? undefined : findFamily(path));
        return found.size > MOST_NAMESAKES ? findNearest(found, path) : [...found.values()].flat();
      }),
    );
}

function findNearest(byFolder: Map<string, ModuleFiles[]>, path: string): ModuleFiles[] {
  const folder = posix.dirname(path);
  return byFolder.get(folder) ?? (folder === path ? [] : findNearest(byFolder, folder));
}
