import { z } from "zod";

export const DiffLine = z.object({
  kind: z.enum(["added", "deleted", "context"]),
  /** Without its `+`, `-` or space, and without its line end. */
  text: z.string(),
  /** Null on an added line. */
  oldLine: z.int().nullable(),
  /** Null on a deleted line. */
  newLine: z.int().nullable(),
  /** Set only when the line does not end in a plain line feed. */
  ending: z.enum(["crlf", "none"]).optional(),
});
export type DiffLine = z.infer<typeof DiffLine>;

const checkedLines = new WeakSet<unknown[]>();

function areDiffLines(lines: unknown): boolean {
  if (!Array.isArray(lines)) return false;
  if (checkedLines.has(lines)) return true;
  if (!lines.every((line) => DiffLine.safeParse(line).success)) return false;
  checkedLines.add(lines);
  return true;
}

export const Hunk = z.object({
  /** The text after the closing `@@`, usually the enclosing function. */
  section: z.string(),
  /** The number of the first line on each side; with none there, the number that follows. */
  oldStart: z.int(),
  newStart: z.int(),
  // `z.array` would copy the lines each time, and there may be millions.
  lines: z.custom<DiffLine[]>(areDiffLines),
});
export type Hunk = z.infer<typeof Hunk>;

export const FileDiff = z.object({
  /** The path after the change; for a deleted file, the path it had. */
  path: z.string(),
  /** The source of a rename or a copy. */
  previousPath: z.string().nullable(),
  change: z.enum(["added", "deleted", "modified", "renamed", "copied"]),
  /** Git's modes, such as `100644`, `120000` (symlink) or `160000` (submodule), where known. */
  oldMode: z.string().nullable(),
  newMode: z.string().nullable(),
  /** The content changed, but the diff does not show it. */
  binary: z.boolean(),
  /** The diff breaks off in this file, so the hunks are only a part of its change. */
  cut: z.literal(true).optional(),
  /** Set by a review when the file is not UTF-8. In an unknown one, only ASCII can be read. */
  encoding: z.enum(["utf-16", "unknown"]).optional(),
  additions: z.int(),
  deletions: z.int(),
  hunks: z.array(Hunk),
});
export type FileDiff = z.infer<typeof FileDiff>;

export const ParsedDiff = z.object({
  files: z.array(FileDiff),
  warnings: z.array(z.string()),
  /** The warnings that mean that `files` is not the whole change. Absent when there are none. */
  gaps: z.array(z.string()).optional(),
});
export type ParsedDiff = z.infer<typeof ParsedDiff>;
