// As indented JSON, each line of a diff takes 200 bytes, and no string holds three million of those.
// So the lines of a huge change are stored as diff text, and are objects again when read.
import { type DiffLine, FileDiff, type Hunk, type StageResult } from "@revtrace/core";
import { readDiffLine } from "@revtrace/core/internal";
import { z } from "zod";

const MOST_UNPACKED_LINES = 100_000;
const LINES_PER_TEXT = 10_000;
const SIGNS = { added: "+", deleted: "-", context: " " } as const;

/** A string is lines that count on from the one before. Any other line stays an object. */
const PackedHunk = z.looseObject({
  oldStart: z.int(),
  newStart: z.int(),
  lines: z.array(z.union([z.string(), z.custom<DiffLine>((line) => line instanceof Object)])),
});
type PackedHunk = z.infer<typeof PackedHunk>;
const PackedFiles = z.array(z.looseObject({ hunks: z.array(PackedHunk) }));

export function packLines(result: StageResult): StageResult {
  const { files, ...output } = result.output ?? {};
  if (result.stage !== "parse_diff" || countLines(files) <= MOST_UNPACKED_LINES) return result;
  const packedFiles = z
    .array(FileDiff)
    .parse(files)
    .map((file) => ({ ...file, hunks: file.hunks.map(packHunk) }));
  return { ...result, output: { ...output, packedFiles } };
}

/** Undefined when the packed lines are damaged. */
export function unpackLines(result: StageResult): StageResult | undefined {
  const { packedFiles, ...output } = result.output ?? {};
  if (packedFiles === undefined) return result;
  const files = PackedFiles.safeParse(packedFiles).data?.map((file) => ({
    ...file,
    hunks: file.hunks.map(unpackHunk),
  }));
  return files && { ...result, output: { ...output, files } };
}

function countLines(files: unknown): number {
  const hunks: Hunk[] = Array.isArray(files) ? files.flatMap((file) => file?.hunks ?? []) : [];
  return hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0);
}

function packHunk(hunk: Hunk): PackedHunk {
  const lines: PackedHunk["lines"] = [];
  const run: string[] = [];
  const endRun = (): unknown => run.length > 0 && lines.push(run.splice(0).join("\n"));
  let [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
  for (const line of hunk.lines) {
    const countsOn =
      line.oldLine === (line.kind === "added" ? null : oldLine) &&
      line.newLine === (line.kind === "deleted" ? null : newLine);
    const isCrlf = line.ending === "crlf";
    const isPlain = Object.keys(line).length === (isCrlf ? 5 : 4) && !/[\r\n]/.test(line.text);
    if (countsOn && isPlain) {
      run.push(SIGNS[line.kind] + line.text + (isCrlf ? "\r" : ""));
      if (run.length === LINES_PER_TEXT) endRun();
    } else {
      endRun();
      lines.push(line);
    }
    oldLine = (line.oldLine ?? oldLine - 1) + 1;
    newLine = (line.newLine ?? newLine - 1) + 1;
  }
  endRun();
  return { ...hunk, lines };
}

function unpackHunk(hunk: PackedHunk): Omit<Hunk, "section"> {
  const lines: DiffLine[] = [];
  let [nextOld, nextNew] = [hunk.oldStart, hunk.newStart];
  for (const entry of hunk.lines) {
    for (const row of typeof entry === "string" ? entry.split("\n") : [entry]) {
      const line = typeof row === "string" ? readDiffLine(row, nextOld, nextNew) : row;
      lines.push(line);
      nextOld = (line.oldLine ?? nextOld - 1) + 1;
      nextNew = (line.newLine ?? nextNew - 1) + 1;
    }
  }
  return { ...hunk, lines };
}
