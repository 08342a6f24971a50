// Later stages index a change's lines in many ways, each at a cost per line. So of a huge change,
// only the lines that they can need go on.

import {
  type Analyzer,
  type Diagnostic,
  type DiffLine,
  type FileCoverage,
  type FileDiff,
  type Hunk,
  type ReviewState,
  type SettingNames,
  type Workspace,
  wordProblem,
} from "@revtrace/core";
import { ifAvailable, listLines, phrase, setting } from "@revtrace/core/internal";
import { EXEMPTION_ADVICE, ignoredPaths, pathsWith } from "./classify.ts";
import { mayBeData } from "./data-files.ts";
import { findSampledPaths } from "./views.ts";

export const LINE_LIMITS = {
  /** Past this many, data keeps only the lines that a model or an analyzer points at. */
  whole: 200_000,
  /** Past this many, the longest files fail. It is what a heap of 1.5 GB holds. */
  held: 2_100_000,
};
const CONTEXT_LINES = 2;
const MOST_QUOTED_LINES = 1000;

type Change = Pick<ReviewState, "files" | "coverage" | "views">;

/** Who may need a line later on. */
interface LineReaders {
  analyzers: readonly Analyzer[];
  workspace: Workspace | undefined;
  hasModel: boolean;
  earlier: readonly { evidence: string }[] | undefined;
}

export async function boundLines(
  change: Change,
  leaks: readonly Diagnostic[],
  { analyzers, workspace, hasModel, earlier }: LineReaders,
  names: SettingNames | undefined,
): Promise<Change> {
  if (countLines(change.files) <= LINE_LIMITS.whole) return change;
  const ignored = ignoredPaths(change.coverage);
  const sampled = findSampledPaths(change.views);
  const toRead = pathsWith("reviewed", change.coverage);
  const isData = (file: FileDiff): boolean =>
    mayBeData(file) && (!hasModel || !toRead.has(file.path) || sampled.has(file.path));

  const data = change.files.filter((file) => isData(file) && !ignored.has(file.path));
  const analyses = await Promise.all(analyzers.map((one) => one.analyze(data, workspace)));
  const diagnostics = [...leaks, ...analyses.flatMap((analysis) => analysis.diagnostics)];
  const flagged = Map.groupBy(diagnostics, ({ path }) => path);
  const samples = new Map(change.views.map((view) => [view.path, view]));
  const quotes = new Set(earlier?.flatMap(({ evidence }) => evidence.split("\n")));
  const thin = (file: FileDiff, sample: Pick<FileDiff, "hunks"> = { hunks: [] }): FileDiff =>
    keepLines(file, createLineTest(flagged.get(file.path) ?? [], listLines(sample), quotes));
  const files = change.files.map((file) => {
    if (ignored.has(file.path) && !flagged.has(file.path)) return { ...file, hunks: [] };
    return isData(file) ? thin(file, samples.get(file.path)) : file;
  });

  const tooLong = findLongest(files, LINE_LIMITS.held);
  const inParts = ifAvailable(
    phrase`Review it in parts, with a nearer ${setting.base} or \`git diff -- PATH\`.`,
    "Split the change.",
  );
  const reason = wordProblem(
    phrase`The change has more than ${LINE_LIMITS.held.toLocaleString("en-US")} lines to read, and these files have the most. ${inParts} ${EXEMPTION_ADVICE}`,
    names,
  );
  return {
    files: files.map((file) => (tooLong.has(file.path) ? thin(file) : file)),
    coverage: change.coverage.map(
      (file): FileCoverage =>
        tooLong.has(file.path) ? { ...file, coverage: "failed", reason } : file,
    ),
    views: change.views.filter(({ path }) => !tooLong.has(path)),
  };
}

function countLines(files: readonly FileDiff[]): number {
  return files.flatMap(({ hunks }) => hunks).reduce((sum, { lines }) => sum + lines.length, 0);
}

/** The fewest files without which the others have at most `limit` lines. */
function findLongest(files: readonly FileDiff[], limit: number): Set<string> {
  const shortestFirst = files
    .map((file) => ({ path: file.path, lines: countLines([file]) }))
    .sort((a, b) => a.lines - b.lines);
  const longest = new Set<string>();
  let total = 0;
  for (const { path, lines } of shortestFirst) {
    total += lines;
    if (total > limit) longest.add(path);
  }
  return longest;
}

/** Whether a line is flagged, is in the sample, or is quoted by an earlier finding. */
function createLineTest(
  flagged: readonly Diagnostic[],
  sample: readonly DiffLine[],
  quotes: ReadonlySet<string>,
): (line: DiffLine) => boolean {
  const numbers = {
    old: new Set(sample.flatMap(({ oldLine }) => oldLine ?? [])),
    new: new Set(sample.flatMap(({ newLine }) => newLine ?? [])),
  };
  for (const { side, line, endLine } of flagged) {
    for (let at = line - CONTEXT_LINES; at <= endLine + CONTEXT_LINES; at++) numbers[side].add(at);
  }
  let quotesLeft = MOST_QUOTED_LINES;
  return ({ text, oldLine, newLine }) =>
    (oldLine !== null && numbers.old.has(oldLine)) ||
    (newLine !== null && numbers.new.has(newLine)) ||
    (quotes.has(text) && quotesLeft-- > 0);
}

/** Each run of kept lines becomes a hunk. */
function keepLines(file: FileDiff, keeps: (line: DiffLine) => boolean): FileDiff {
  const hunks: Hunk[] = [];
  for (const hunk of file.hunks) {
    let { oldStart, newStart } = hunk;
    let open: Hunk | undefined;
    for (const line of hunk.lines) {
      if (!keeps(line)) open = undefined;
      else if (open) open.lines.push(line);
      else {
        open = { section: hunk.section, oldStart, newStart, lines: [line] };
        hunks.push(open);
      }
      if (line.oldLine !== null) oldStart = line.oldLine + 1;
      if (line.newLine !== null) newStart = line.newLine + 1;
    }
  }
  return { ...file, hunks };
}
