// Reads what `git diff-tree --stdin -p -c` prints. `parseDiff` takes one whole diff, and no merge.
import type { DiffLine } from "@revtrace/core";
import { unquote } from "@revtrace/core/internal";

export interface HunkLines {
  /** The last line before the hunk that starts with a letter, such as a function's first. */
  section: string;
  /** The number of its first line in the parent's file. */
  oldStart: number;
  /** One character for each byte. */
  lines: Pick<DiffLine, "kind" | "text">[];
}

export interface FileEdit {
  path: string;
  /** The path in the first parent, or the new one for an added file. */
  oldPath: string;
  /** The id of the file's new content. */
  blob: string;
  /** The difference from each parent's file. */
  parents: { blob: string; hunks: HunkLines[] }[];
}

export async function* parseEdits(
  output: AsyncIterable<Buffer>,
  isWanted: (path: string) => boolean,
): AsyncGenerator<{ sha: string; edits: FileEdit[] }> {
  let commit: { sha: string; edits: FileEdit[] } | undefined;
  let header: string[] | undefined;
  let file: FileEdit | undefined;
  for await (const lines of splitLines(output)) {
    for (const line of lines) {
      if (/^[\da-f]{40,64}$/.test(line)) {
        if (commit) yield commit;
        [commit, header, file] = [{ sha: line, edits: [] }, undefined, undefined];
      } else if (line.startsWith("diff --")) {
        [header, file] = [[], undefined];
      } else if (line.startsWith("@@")) {
        if (header) {
          const opened = readHeader(header);
          [header, file] = [undefined, isWanted(opened.path) ? opened : undefined];
          if (file) commit?.edits.push(file);
        }
        if (file) startHunk(file, line);
      } else if (header) header.push(line);
      else if (file && /^[ +-]/.test(line)) addLine(file, line);
    }
  }
  if (commit) yield commit;
}

/** `readline` would also break at a carriage return, which git doesn't. */
async function* splitLines(output: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let rest = "";
  for await (const chunk of output) {
    const lines = (rest + chunk.toString("latin1")).split("\n");
    rest = lines.pop() ?? "";
    yield lines;
  }
}

function readHeader(header: readonly string[]): FileEdit {
  const read = (start: string): string =>
    header.find((line) => line.startsWith(start))?.slice(start.length) ?? "";
  const [before, after] = [read("--- "), read("+++ ")].map((name) =>
    name === "/dev/null" ? undefined : unquote(name.replace(/\t$/, "")).slice("a/".length),
  );
  const [parents = "", blob = ""] = read("index ").split(/\.\.| /);
  return {
    path: after ?? before ?? "",
    oldPath: before ?? after ?? "",
    blob,
    parents: parents.split(",").map((id) => ({ blob: id, hunks: [] })),
  };
}

function startHunk({ parents }: FileEdit, line: string): void {
  const [, ranges = "", section = ""] = /^@+ (.*?) @+ ?(.*)/s.exec(line) ?? [];
  const starts = ranges.split(" ").map((range) => Number.parseInt(range.slice(1), 10));
  for (const [at, { hunks }] of parents.entries()) {
    hunks.push({ section, oldStart: Math.max(starts[at] ?? 1, 1), lines: [] });
  }
}

/** A line starts with one mark for each parent. */
function addLine({ parents }: FileEdit, line: string): void {
  const text = line.slice(parents.length);
  const isGone = line.lastIndexOf("-", parents.length - 1) >= 0;
  for (const [at, { hunks }] of parents.entries()) {
    if (isGone && line[at] !== "-") continue;
    const kind = isGone ? "deleted" : line[at] === "+" ? "added" : "context";
    hunks.at(-1)?.lines.push({ kind, text });
  }
}
