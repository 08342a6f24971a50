import type { DiffLine } from "@revtrace/core";
import { filesIn, formatList, listLines } from "@revtrace/core/internal";
import { listRemovedPackages, listRoutineMoves } from "./gate/lockfile.ts";
import { patchDigestOf } from "./signature.ts";

const FILE_START = /^(?=diff --git )|(?<!^diff --git .*\n(?:index .*\n)?)^(?=--- .*\n\+\+\+ )/m;
const MAX_LISTED = 30;
/** What a reviewer should see even of a routine bump. */
const NOTICE = /^ *"?(?:deprecated|abandoned|license)"?: /;

/**
 * The text with a list of moved packages in place of each routine lockfile's hunks. Any other
 * lockfile, and the prose around a diff, stay as they are.
 */
export function condenseLockfiles(text: string): string {
  const digests = new Set(filesIn(text).map(patchDigestOf));
  return text
    .split(FILE_START)
    .map((part) => condenseFile(part, digests))
    .join("");
}

/** `digests` are those of the real files, since a hunk's lines can look like a file's header. */
function condenseFile(text: string, digests: ReadonlySet<string>): string {
  const [file, ...others] = filesIn(text);
  const moves =
    file && others.length === 0 && digests.has(patchDigestOf(file)) && listRoutineMoves(file);
  if (!moves) return text;
  const lines = text.split("\n");
  const start = lines.findIndex((line) => line.startsWith("@@"));
  if (start < 0) return text;
  const body = listLines(file);
  const unended = body.filter(({ ending }) => ending === "none");
  const listed = formatList([...new Set(moves.map((move) => move.text))], MAX_LISTED);
  const note = `(Its lines were checked and are left out. They show no new host, package or install script. Moved: ${listed || "nothing"}.)`;
  const removed = formatList(listRemovedPackages(file), MAX_LISTED);
  const notes = [note, ...(removed ? [`(Removed: ${removed}.)`] : []), ...quoteNotices(body)];
  const count = file.hunks.length + body.length + unended.length;
  return lines.toSpliced(start, count, ...notes).join("\n");
}

function quoteNotices(lines: readonly DiffLine[]): string[] {
  const listNotices = (side: DiffLine["kind"]): Set<string> =>
    new Set(
      lines
        .filter(({ kind, text }) => kind === side && NOTICE.test(text))
        .map(({ text }) => text.trim().replace(/,$/, "")),
    );
  const old = listNotices("deleted");
  const added = [...listNotices("added")].filter((text) => !old.has(text));
  return added.map((text) => `(Among its new lines: ${text})`);
}
