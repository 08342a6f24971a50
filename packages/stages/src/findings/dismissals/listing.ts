import type { FileDiff, Location, ReviewState, Workspace } from "@revtrace/core";
import { cacheCalls, listLines, listSideLines } from "@revtrace/core/internal";
import { isMasked, maskSecrets } from "@revtrace/secrets";
import { normalise } from "../../change/quote.ts";

/** Of a longer file, which may have millions of lines, only those of the diff are listed. */
const LONGEST_LISTED_CHARS = 5_000_000;

export interface CodeLine {
  number: number;
  /** Masked, and spaced as findings are compared. */
  code: string;
  /** Tells apart two secrets that are masked alike. */
  unmasked: string;
}

/** One side of a file, without its blank lines. */
export interface Listing {
  lines: CodeLine[];
  /** By code, the indexes in `lines` that have it. */
  positions: Map<string | undefined, number[]>;
  /** False when only the diff's lines are known, so that twins may be out of sight. */
  whole: boolean;
}

export type Change = Pick<ReviewState, "files" | "unmaskedDigests">;
export type ReadListing = (path: string, side: Location["side"]) => Promise<Listing>;

export function toCodeLines(evidence: string): string[] {
  return evidence.split(/\r?\n/).map(normalise).filter(Boolean);
}

/** Reads each side of a file once. */
export function createListingReader(change: Change, workspace: Workspace | undefined): ReadListing {
  const files = new Map(change.files.map((file) => [file.path, file]));
  const digests = new Map(change.unmaskedDigests.map(({ path, digest }) => [path, digest]));
  return cacheCalls(async (path: string, side: Location["side"]): Promise<Listing> => {
    const file = files.get(path);
    const shown = file ? shownLines(file, side, digests.get(path) ?? "") : [];
    const reading =
      side === "new"
        ? workspace?.readFile(path, "head")
        : workspace?.readFile(file?.previousPath ?? path, "base");
    const text = await reading?.catch(() => null);
    const isListable = typeof text === "string" && text.length <= LONGEST_LISTED_CHARS;
    const all = isListable ? withShown(fileLines(text, path), shown) : undefined;
    const lines = (all ?? shown).filter(({ code }) => code !== "");
    const positions = Map.groupBy(lines.keys(), (at) => lines[at]?.code);
    return { lines, positions, whole: all !== undefined };
  });
}

/** A diff is known only masked, so the digest of its whole patch stands for a line's secret. */
function shownLines(file: FileDiff, side: Location["side"], unmasked: string): CodeLine[] {
  const lines = listSideLines({ lines: listLines(file) }, side);
  return lines.map(({ number, text }) => ({ number, code: normalise(text), unmasked }));
}

function fileLines(text: string, path: string): CodeLine[] {
  const raw = text.split(/\r?\n/);
  return maskSecrets(text, { path })
    .split(/\r?\n/)
    .map((line, at) => ({
      number: at + 1,
      code: normalise(line),
      unmasked: raw[at]?.trim() ?? "",
    }));
}

/** The file with the diff's masks. Undefined if it was edited after the diff was taken. */
function withShown(lines: CodeLine[], shown: readonly CodeLine[]): CodeLine[] | undefined {
  for (const { number, code } of shown) {
    const line = lines[number - 1];
    if (!line || (line.code !== code && !isMasked(line.code + code))) return undefined;
    line.code = code;
  }
  return lines;
}
