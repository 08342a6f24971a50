import type { FileDiff } from "@revtrace/core";
import { formatCount, formatList } from "@revtrace/core/internal";

/** The name before the parameters, or after the keyword, in a hunk's heading. */
const ENCLOSING_NAME =
  /\b(?!(?:func|function|import|const|var|type)\b)(\w+)\s?\(|\b(?:class|struct|interface|type) (\w+)/;
const LONGEST_HEADING = 200;

/** What changed, in a sentence that needs no model. */
export function writeOverview(files: readonly FileDiff[]): string {
  if (files.length === 0) return "";
  const added = files.reduce((sum, file) => sum + file.additions, 0);
  const deleted = files.reduce((sum, file) => sum + file.deletions, 0);
  const described = files.map((file) => {
    const names = enclosingNames(file);
    return names.length > 0 ? `${file.path} (${formatList(names)})` : file.path;
  });
  return `Changes ${formatCount(files.length, "file")} (+${added} -${deleted}): ${formatList(described, 5)}.`;
}

/** The functions and classes that the file's hunks begin in. */
function enclosingNames(file: Pick<FileDiff, "hunks">): string[] {
  const names = file.hunks.flatMap((hunk) => {
    const match = ENCLOSING_NAME.exec(hunk.section.slice(0, LONGEST_HEADING));
    return match?.[1] ?? match?.[2] ?? [];
  });
  return [...new Set(names)];
}
