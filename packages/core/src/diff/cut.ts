// Finds the signs that a tool's diff ends early, other than a hunk that is short of its counts.
// A diff that is cut between two hunks or two files bears none, unless it is a mail.

import { phrase, type SettingNames, setting, wordProblem } from "../problem.ts";
import { endsMidLine } from "./cut-hunk.ts";
import type { FileHeader } from "./file-header.ts";
import { isSignature, startsMail } from "./landmarks.ts";
import { readLine } from "./lines.ts";
import { isChanged, listLines } from "./sides.ts";

const FILE_OPENER = "diff --git ";
const NO_NEWLINE = "\\ No newline at end of file";
/** How the lines start that git may print next in the same file. */
const CONTINUATIONS = ["@@ -", "index ", "similarity index ", "dissimilarity index "];

export interface Input {
  lines: readonly string[];
  endsWithLineFeed: boolean;
  /** The index after the last line that was read as part of a file. */
  readUntil: number;
}

export function describeCut(place: string, names: SettingNames | undefined): string {
  const message = `The diff breaks off ${place}, so the rest of the change was not read.`;
  const remedy = phrase`Make the diff again and pass all of it, untrimmed, or review the repository with ${setting.base}.`;
  return wordProblem({ message, remedy }, names);
}

/** Whether the input's last line is at `index`, and is some of the line that starts a git file. */
export function endsInFileOpener(lines: readonly string[], index: number): boolean {
  const line = readLine(lines, index);
  if (index !== lines.length - 1 || line === "") return false;
  return line.startsWith(FILE_OPENER) || FILE_OPENER.startsWith(line);
}

export function endsEarly(
  input: Input,
  sections: readonly FileHeader[],
): "in a file" | "after a file" | undefined {
  const { lines, endsWithLineFeed, readUntil } = input;
  const last = sections.at(-1);
  if (!last) return undefined;
  if (last.fromTool && endsInSection(input, last)) return "in a file";
  const opensFile = readUntil < lines.length && endsInFileOpener(lines, lines.length - 1);
  if (opensFile && !endsWithLineFeed) return "after a file";
  if (!endsInSeries(input, sections)) return undefined;
  return readUntil === lines.length ? "in a file" : "after a file";
}

function endsInSection({ lines, endsWithLineFeed, readUntil }: Input, last: FileHeader): boolean {
  const closing = readLine(lines, last.end - 1);
  if (closing === "GIT binary patch") return !isWholeBinaryPatch(lines.slice(last.end));
  const line = readLine(lines, lines.length - 1);
  if (endsWithLineFeed || line === "") return false;
  if (readUntil < lines.length) {
    const follows = readUntil === lines.length - 1 && !endsInFileOpener(lines, readUntil);
    return follows && [...CONTINUATIONS, NO_NEWLINE].some((start) => start.startsWith(line));
  }
  if (last.end < lines.length) {
    return line.startsWith("\\")
      ? line !== NO_NEWLINE && NO_NEWLINE.startsWith(line)
      : endsMidLine(last);
  }
  if (/^(?:Binary files |GIT )/.test(line)) return !line.endsWith(" differ");
  const target = /^(?:rename|copy) to "?(.*)/.exec(line)?.[1];
  if (target === undefined) return false;
  const opener = readLine(lines, last.start);
  return !["/", " ", '"'].some((before) => target !== "" && opener.endsWith(before + target));
}

/** Git prints two blocks, for the change and its reverse. A line's first letter gives its size. */
function isWholeBinaryPatch(rest: readonly string[]): boolean {
  const blocks = rest
    .map((_, index) => readLine(rest, index))
    .join("\n")
    .split("\n\n", 3);
  const [heading = "", ...data] = blocks[1]?.trimEnd().split("\n") ?? [];
  const line = data.at(-1);
  if (!/^(?:literal|delta) \d+$/.test(heading) || line === undefined) return false;
  if (blocks.length > 2 || blocks[1]?.endsWith("\n")) return true;
  const size = line.charCodeAt(0) - (line < "a" ? 64 : 70);
  return !line.startsWith("z") && line.length === 1 + Math.ceil(size / 4) * 5;
}

/** Whether a series of patch mails ends early, judging by its counts, numbering and signatures. */
function endsInSeries(
  { lines, endsWithLineFeed }: Input,
  sections: readonly FileHeader[],
): boolean {
  const start = lines.findLastIndex(startsMail);
  if (start < 0) return false;
  const opensMail = /^F(?:r(?:o(?:m(?: [\da-f]*)?)?)?)?$/.test(readLine(lines, lines.length - 1));
  if (opensMail && !endsWithLineFeed) return true;

  const own = sections.filter((section) => section.start > start);
  const preamble = lines.slice(start, own[0]?.start).join("\n");
  const [, number = 0, total = 0] =
    /^Subject: \[[^\]\n]{0,80}?(\d+)\/(\d+)\]/m.exec(preamble) ?? [];
  // One mail of a series may be reviewed alone.
  const isSeries = lines.findIndex(startsMail) < start;
  if (isSeries && Number(number) < Number(total)) return true;
  const signed = (_: string, index: number): boolean => isSignature(lines, index);
  if (lines.findLastIndex(signed) > (own.at(-1)?.start ?? start)) return false;
  if (own.length === 0 || lines.slice(0, start).some(signed)) return true;

  const stat = /^ (\d+) files? changed(?:, (\d+) insertions?\(\+\))?(?:, (\d+) deletions?)?/m;
  const [, files = 0, added = 0, deleted = 0] = stat.exec(preamble) ?? [];
  const changed = own.flatMap(({ file }) => listLines(file)).filter(isChanged).length;
  return own.length < Number(files) || changed < Number(added) + Number(deleted);
}
