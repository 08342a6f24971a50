import {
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
  return (path, text) =>
    [...scanImports(path, text), ...scanTypes(path, text)].flatMap((written) =>
      locateImport(path, written).flatMap((imported) => {
        // Only a path can lead to another language, such as a style sheet.
        const isReached = (other: string): boolean =>
          isQuoted(written) || findFamily(other) === findFamily(path);
        return keepNearest(
          index.find(imported).filter(({ paths }) => paths.some(isReached)),
          path,
        );
      }),
    );
}

function keepNearest(namesakes: ModuleFiles[], from: string): ModuleFiles[] {
  if (namesakes.length <= MOST_NAMESAKES) return namesakes;
  return namesakes
    .filter(({ folder }) => folder === "." || from.startsWith(`${folder}/`))
    .sort((a, b) => b.folder.length - a.folder.length)
    .slice(0, 1);
}
