import { DiffTooLargeError, type FileDiff, InputError, MAX_DIFF_BYTES } from "@revtrace/core";
import { filesIn } from "@revtrace/core/internal";
import { quoteSides } from "./diff-names.ts";

export type PathTest = (path: string) => boolean;

export interface CollectOptions {
  /** These files lose their lines. */
  withheld?: ReadonlySet<string> | undefined;
  /** Which files the review ignores. They lose their lines when the diff is too large with them. */
  loadIgnored?: (() => Promise<PathTest>) | undefined;
  /** Git wrote it just now, so every file starts with a line of its own. */
  isFromGit?: boolean;
}

/** One file of the diff, with one character for each byte. */
interface Section {
  text: string;
  isDropped: boolean;
}

/** No line of a hunk starts like this. */
const SECTION_START = /(?<=\n)(?=diff -|Index: |From )/;
/** A section's start may lie across two chunks. */
const HELD_BACK = "\nIndex:".length;
const BODY_START = /\n(?:@@ |GIT binary patch)/;

/**
 * A diff's bytes. A file that loses its lines is shown as git shows a binary, and is not kept in
 * memory.
 *
 * @throws DiffTooLargeError as soon as the rest passes `MAX_DIFF_BYTES`.
 */
export async function collectDiff(
  chunks: AsyncIterable<Buffer | string>,
  { withheld = new Set(), loadIgnored, isFromGit = false }: CollectOptions = {},
): Promise<Buffer> {
  let open: Section = { text: "", isDropped: false };
  const sections = [open];
  let isIgnored: PathTest | undefined;
  let [size, judged, held] = [0, 0, ""];

  function checkDroppable(body: string): void {
    // Another file may start here with only its two names, and must not be lost.
    if (!isFromGit && body.includes("\n+++ ")) throw new DiffTooLargeError();
  }

  function dropUnwanted(): void {
    for (const section of sections.slice(judged)) {
      const end = section.text.search(BODY_START);
      if (end < 0) continue;
      const header = section.text.slice(0, end + 1);
      const [file, another] = filesIn(Buffer.from(header, "latin1").toString());
      if (!file || another) continue;
      const paths = [file.path, file.previousPath ?? file.path];
      if (!paths.some((path) => withheld.has(path)) && !(isIgnored && paths.every(isIgnored))) {
        continue;
      }
      checkDroppable(section.text.slice(end));
      const text = showAsBinary(header, file);
      size += text.length - section.text.length;
      Object.assign(section, { text, isDropped: true });
    }
    judged = sections.length - 1;
  }

  for await (const chunk of chunks) {
    const pieces = (held + Buffer.from(chunk).toString("latin1")).split(SECTION_START);
    for (const [at, piece] of pieces.entries()) {
      if (at > 0) {
        open = { text: "", isDropped: false };
        sections.push(open);
      }
      held = at === pieces.length - 1 ? piece.slice(-HELD_BACK) : "";
      if (open.isDropped) checkDroppable(piece);
      else {
        open.text += piece.slice(0, piece.length - held.length);
        size += piece.length - held.length;
      }
    }
    if (size <= MAX_DIFF_BYTES) continue;
    dropUnwanted();
    if (size > MAX_DIFF_BYTES && !isIgnored && loadIgnored) {
      [isIgnored, judged] = [await loadIgnored(), 0];
      dropUnwanted();
    }
    if (size > MAX_DIFF_BYTES) throw new DiffTooLargeError();
  }
  if (!open.isDropped) open.text += held;
  // The parser can't see that dropped lines break off.
  else if (!held.endsWith("\n"))
    throw new InputError("The diff breaks off in the middle of a line. Make it again.");
  if (isIgnored || withheld.size > 0) dropUnwanted();
  const bytes = Buffer.from(sections.map(({ text }) => text).join(""), "latin1");
  if (bytes.length > MAX_DIFF_BYTES) throw new DiffTooLargeError();
  return bytes;
}

function showAsBinary(header: string, file: FileDiff): string {
  const isGits = header.startsWith("diff --git ");
  const fields = isGits ? header.replace(/(?<=\n)--- .*$/s, "") : "";
  const sides = quoteSides(isGits ? file : { ...file, change: "modified" });
  // A copy, since a slice would keep the dropped lines in memory.
  return Buffer.from(`${fields}Binary files ${sides.join(" and ")} differ\n`, "latin1").toString(
    "latin1",
  );
}
