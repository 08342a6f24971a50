import type { Analysis, Analyzer, Diagnostic, FileDiff, Workspace } from "@revtrace/core";
import { readInBatches } from "@revtrace/core";
import { listSideLines, type SideLine } from "@revtrace/core/internal";
import { isMasked } from "@revtrace/secrets";
import { parserFor } from "../grammars.ts";
import { capRepeats } from "../limit.ts";
import { changedLines, type Side, withoutMoved } from "../sides.ts";
import { completeFragment, type Program } from "./fragment.ts";
import { findGrammar, type Grammar } from "./grammars.ts";
import { JAVASCRIPT_RULES } from "./javascript-rules.ts";
import { PYTHON_RULES } from "./python-rules.ts";
import { type Hit, scan } from "./scan.ts";

/** The most text in one parse. A larger file is read by its hunks, and a larger hunk in parts. */
const MAX_PROGRAM_LENGTH = 200_000;
/** A longer line is minified code or data. */
const MAX_LINE_LENGTH = 2000;
/** Tests turn certificate checks off, swallow errors and build queries on purpose. */
const TEST_FILE =
  /(?:^|\/)(?:tests?|__tests__|e2e|testdata|fixtures)\/|\.(?:test|spec)\.\w+$|(?:^|\/)(?:test_\w+|conftest)\.py$|_test\.py$/;

interface Source {
  program: Program;
  lines: SideLine[];
}
type FileHit = Hit & { file: FileDiff };

export function syntaxAnalyzer(grammarFolder: string | undefined): Analyzer {
  return {
    name: "syntax",
    analyze: (files, workspace) => analyze(files, workspace, grammarFolder),
  };
}

async function analyze(
  files: readonly FileDiff[],
  workspace: Workspace | undefined,
  grammarFolder: string | undefined,
): Promise<Analysis> {
  const unparsed = new Set<string>();
  const hitsOn = async (side: Side): Promise<FileHit[]> => {
    const hits: FileHit[] = [];
    const sides = files.flatMap((file) => {
      const path = side === "old" ? (file.previousPath ?? file.path) : file.path;
      const grammar = findGrammar(path);
      const changes = side === "old" ? file.deletions : file.additions;
      return !grammar || changes === 0 || TEST_FILE.test(path) ? [] : { file, path, grammar };
    });
    const texts = readInBatches(sides, async ({ path, grammar }) =>
      Promise.all([
        parserFor(grammar, grammarFolder),
        workspace?.readFile(path, side === "old" ? "base" : "head"),
      ]),
    );
    for await (const [{ file, grammar }, [parser, whole]] of texts) {
      const rules = grammar === "python" ? PYTHON_RULES : JAVASCRIPT_RULES;
      const sources = wholeFile(file, side, whole) ?? fragments(file, side, grammar);
      for (const { program, lines } of sources) {
        const found = scan(parser, rules, program, lines);
        if (!found || lines.some((line) => line.changed && isTooLong(line)))
          unparsed.add(file.path);
        for (const hit of found ?? []) hits.push({ ...hit, file });
      }
    }
    return hits;
  };

  const added = await hitsOn("new");
  const text = "The syntax rules skipped lines of this file that are minified or would not parse.";
  const notes = Array.from(unparsed, (path) => ({ path, text }));
  const removed = added.length > 0 ? await hitsOn("old") : [];
  const introduced = withoutMoved(added, removed, (hit) => hit.fingerprint);
  return { diagnostics: capRepeats(introduced.map(toDiagnostic)), notes };
}

/** The file, if it is small enough and still says what the diff says. */
function wholeFile(file: FileDiff, side: Side, text?: string | null): Source[] | undefined {
  if (!text || text.length > MAX_PROGRAM_LENGTH) return undefined;
  const lines = text.split(/\r?\n/).map((text, row) => ({ text, number: row + 1, changed: false }));
  for (const shown of changedLines(file.hunks, side)) {
    const real = lines[shown.number - 1];
    if (!real || (real.text !== shown.text && !isMasked(shown.text))) return undefined;
    // The diff's own line, so that a suggestion is never made from unmasked text.
    lines[shown.number - 1] = shown;
  }
  return [{ program: { prefix: "", body: joinLines(lines), suffix: "" }, lines }];
}

function* fragments(file: FileDiff, side: Side, grammar: Grammar): Generator<Source> {
  for (const hunk of file.hunks) {
    for (const lines of inParts(listSideLines(hunk, side))) {
      if (!lines.some(({ changed }) => changed)) continue;
      yield { program: completeFragment(joinLines(lines), grammar, lines[0]?.number === 1), lines };
    }
  }
}

function inParts(lines: SideLine[]): Iterable<SideLine[]> {
  let length = 0;
  return Map.groupBy(lines, ({ text }) => {
    length += Math.min(text.length, MAX_LINE_LENGTH) + 1;
    return Math.floor(length / MAX_PROGRAM_LENGTH);
  }).values();
}

function joinLines(lines: SideLine[]): string {
  return lines.map((line) => (isTooLong(line) ? "" : line.text)).join("\n");
}

function isTooLong({ text }: SideLine): boolean {
  return text.length > MAX_LINE_LENGTH;
}

function toDiagnostic({ file, line, endLine, problem, fixed }: FileHit): Diagnostic {
  // Applying a masked line would overwrite the credential in it.
  const suggestion = fixed === undefined || isMasked(fixed) ? null : fixed;
  return { path: file.path, line, endLine, side: "new", ...problem, suggestion };
}
