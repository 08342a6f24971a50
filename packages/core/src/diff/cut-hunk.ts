// Tells a hunk that was cut from one whose end was only trimmed of whitespace.

import { hash } from "node:crypto";
import { type FileHeader, SUBMODULE_MODE } from "./file-header.ts";
import type { Counts } from "./hunk-extent.ts";
import type { Hunk } from "./model.ts";
import { isChanged } from "./sides.ts";

const DEFAULT_CONTEXT = 3;
const LINE_ENDS = { lf: "\n", crlf: "\r\n", none: "" };

/**
 * Whether the lines that a hunk lacks were blank context. Their absence looks just like a cut,
 * so it takes a sign: other blank lines that lost their space, or the file's object names.
 */
export function lacksOnlyBlankContext(
  { blobs }: FileHeader,
  hunk: Hunk,
  missing: Counts,
  spacesWereTrimmed: boolean,
): boolean {
  const leading = hunk.lines.findIndex(isChanged);
  if (leading < 0 || missing.old !== missing.new) return false;
  const trailing = hunk.lines.length - 1 - hunk.lines.findLastIndex(isChanged);
  if (trailing + missing.old > Math.max(leading, DEFAULT_CONTEXT)) return false;
  if (spacesWereTrimmed) return true;
  return (["old", "new"] as const).every((side, at) =>
    isBlob(joinSide(hunk, side) + "\n".repeat(missing.old), blobs?.[at]),
  );
}

/** For the last hunk of an input with no final line feed, which `$(…)` also removes. */
export function endsMidLine({ file, blobs }: FileHeader): boolean {
  const hunk = file.hunks.at(-1);
  const last = hunk?.lines.at(-1);
  if (!hunk || !last || last.ending === "none") return false;
  const known = file.change === "deleted" ? "new" : "old";
  const [knownBlob, otherBlob] = known === "old" ? (blobs ?? []) : (blobs ?? []).toReversed();
  const hasOneSide = file.change === "added" || file.change === "deleted";
  const isSubmodule = (file.newMode ?? file.oldMode) === SUBMODULE_MODE;
  if (otherBlob && !isSubmodule && (hasOneSide || isBlob(joinSide(hunk, known), knownBlob))) {
    const text = joinSide(hunk, known === "old" ? "new" : "old");
    // Trimming may take a carriage return along with the line feed.
    if ([text, text.replace(/\n$/, "\r\n")].some((whole) => isBlob(whole, otherBlob))) return false;
    // Other text may have been decoded from bytes that can't be told from it.
    if (!/\P{ASCII}/u.test(text)) return true;
  }
  // A change with context before it and none after is at the end of its file.
  return isChanged(last) && hunk.lines[0]?.kind === "context" && leavesBracketOpen(last.text);
}

function leavesBracketOpen(text: string): boolean {
  return text.split(/[([{]/).length > text.split(/[)\]}]/).length;
}

function joinSide({ lines }: Hunk, side: "old" | "new"): string {
  return lines
    .filter(({ kind }) => kind !== (side === "old" ? "added" : "deleted"))
    .map(({ text, ending }) => text + LINE_ENDS[ending ?? "lf"])
    .join("");
}

/** Whether git gives the text an object name that starts with `name`. */
function isBlob(text: string, name: string | undefined): boolean {
  if (!name) return false;
  const object = `blob ${Buffer.byteLength(text)}\0${text}`;
  return ["sha1", "sha256"].some((algorithm) => hash(algorithm, object).startsWith(name));
}
