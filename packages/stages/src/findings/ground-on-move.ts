import type { FileDiff, Location, Snippet } from "@revtrace/core";
import { cutAfter, isChanged, listLines, locateLine } from "@revtrace/core/internal";
import { findVacatedPath } from "../change/moves/moves.ts";
import { OldPaths } from "../change/moves/old-paths.ts";
import { normalise, parseQuote } from "../change/quote.ts";
import type { Claim } from "./replies.ts";

const SHORTEST_FRAGMENT = 6;
const LONGEST_QUOTE = 240;

/**
 * A claim that quotes a line outside the diff stands on the moved or deleted file that the line
 * names. `note` tells the verifier and the author where the line is.
 */
export function placeOnMove(
  claim: Claim,
  files: readonly FileDiff[],
  mentions: ReadonlyMap<string, readonly Snippet[]> = new Map(),
): { location: Location; note: string } | undefined {
  const moved = files.filter((file) => findVacatedPath(file) !== undefined);
  if (moved.length === 0) return undefined;
  const forms = parseQuote(claim.evidence).flatMap((line) => line.forms);
  const isQuoted = ({ text }: Snippet): boolean => {
    const code = normalise(text);
    return forms.some(
      (form) => form.includes(code) || (form.length >= SHORTEST_FRAGMENT && code.includes(form)),
    );
  };
  const quoted = moved.flatMap((file) =>
    (mentions.get(file.path) ?? []).filter(isQuoted).map((mention) => ({ file, mention })),
  );
  const shown = quoted.find(({ mention }) => mention.path === claim.path) ?? quoted[0];
  if (shown) {
    const { path, startLine, text } = shown.mention;
    return { location: findFirstChange(shown.file), note: describeLine(path, startLine, text) };
  }
  // A tool may have found a line that was not shown.
  if (moved.some(({ path, hunks }) => path === claim.path && hunks.length === 0)) return undefined;
  const oldPaths = new OldPaths(moved, []);
  const [named] = forms.flatMap((form) => oldPaths.findNamed(form, claim.path) ?? []);
  const note = describeLine(claim.path, claim.line, claim.evidence);
  return named && { location: findFirstChange(named), note };
}

function describeLine(path: string, line: number, text: string): string {
  return `Line ${line} of ${path}: ${cutAfter(normalise(text), LONGEST_QUOTE)}`;
}

function findFirstChange(file: FileDiff): Location {
  const first = listLines(file).find((line) => isChanged(line) && line.text.trim() !== "");
  return locateLine(file.path, first);
}
