import type { FileDiff, Hunk, Location } from "@revtrace/core";
import { listSideLines, type SideLine } from "@revtrace/core/internal";
import { normalise, parseQuote, type QuotedLine } from "../change/quote.ts";

export interface Located {
  location: Location;
  /** The quote is these whole lines and nothing else, so a suggestion can replace them. */
  exact: boolean;
}

interface Stretch {
  side: Location["side"];
  lines: SideLine[];
  quoted: QuotedLine[];
}

type Matcher = (code: string, form: string) => boolean;

/** A shorter quote, such as `});`, proves nothing unless it is all that was quoted. */
const SHORTEST_FRAGMENT = 6;
/**
 * Of two identical lines, the changed one wins even when it is this much farther from the claimed
 * line.
 */
const CHANGED_TWIN_ADVANTAGE = 5;

const sameLine: Matcher = (code, form) => code === form;
const withinLine: Matcher = (code, form) =>
  code === form || (form.length >= SHORTEST_FRAGMENT && code.includes(form));

/**
 * Finds quoted evidence in the files that the model saw. The claimed line number only picks between
 * identical lines.
 */
export function locate(
  claim: { path: string; line: number; evidence: string },
  files: readonly FileDiff[],
): Located | undefined {
  const quote = parseQuote(claim.evidence);
  const named = fileNamed(claim.path, files);
  if (named?.hunks.length === 0) {
    return { location: { path: named.path, line: 1, endLine: 1, side: "new" }, exact: false };
  }
  const places = (named ? [named] : files).flatMap(
    (file) => locateIn(file, quote, claim.line) ?? [],
  );
  return places.length === 1 ? places[0] : undefined;
}

export function fileNamed(path: string, files: readonly FileDiff[]): FileDiff | undefined {
  const bare = path.replace(/^["`]|["`]$/g, "").replaceAll("\\", "/");
  const byEnding = files.filter(
    (file) => bare.endsWith(`/${file.path}`) || file.path.endsWith(`/${bare}`),
  );
  return (
    files.find((file) => file.path === path || file.path === bare) ??
    files.find((file) => file.previousPath === bare) ??
    (byEnding.length === 1 ? byEnding[0] : undefined)
  );
}

function locateIn(file: FileDiff, quote: QuotedLine[], claimedLine: number): Located | undefined {
  for (const matcher of [sameLine, withinLine]) {
    const stretches = findStretches(file, quote, matcher);
    const whole = stretches.filter((stretch) => stretch.quoted.length === quote.length);
    const best = closest(whole, claimedLine);
    if (best) return { location: toLocation(best, file), exact: matcher === sameLine };
  }
  // Both sides of an edit, or lines with a gap between them: most of the quote must still be real.
  const stretches = findStretches(file, quote, withinLine).filter(
    (r) => size(r.quoted) >= SHORTEST_FRAGMENT,
  );
  if (size([...new Set(stretches.flatMap((stretch) => stretch.quoted))]) * 2 < size(quote))
    return undefined;
  const best = closest(mostTelling(stretches), claimedLine);
  return best && { location: toLocation(best, file), exact: false };
}

/** Every stretch of consecutive lines, on either side, that matches consecutive quoted lines. */
function findStretches(file: FileDiff, quote: QuotedLine[], matcher: Matcher): Stretch[] {
  const stretches: Stretch[] = [];
  for (const side of ["new", "old"] as const) {
    for (const hunk of file.hunks) {
      const shown = listShownLines(hunk, side);
      const matches = (at: number, quotedAt: number): boolean => {
        const code = shown[at]?.text;
        return code !== undefined && !!quote[quotedAt]?.forms.some((form) => matcher(code, form));
      };
      for (let at = 0; at < shown.length; at++) {
        for (let quotedAt = 0; quotedAt < quote.length; quotedAt++) {
          if (!matches(at, quotedAt) || matches(at - 1, quotedAt - 1)) continue;
          let length = 1;
          while (matches(at + length, quotedAt + length)) length++;
          const lines = shown.slice(at, at + length);
          if (side === "old" && !lines.some((line) => line.changed)) continue;
          stretches.push({ side, lines, quoted: quote.slice(quotedAt, quotedAt + length) });
        }
      }
    }
  }
  return stretches;
}

function listShownLines(hunk: Hunk, side: Location["side"]): SideLine[] {
  return listSideLines(hunk, side)
    .map((line) => ({ ...line, text: normalise(line.text) }))
    .filter(({ text }) => text !== "");
}

/** Prefers added code, then deleted code, then context; among equals, the longest stretch. */
function mostTelling(stretches: Stretch[]): Stretch[] {
  const changed = stretches.filter((stretch) => stretch.lines.some((line) => line.changed));
  const added = changed.filter((stretch) => stretch.side === "new");
  const kept = [added, changed].find((some) => some.length > 0) ?? stretches;
  const longest = kept.reduce((most, stretch) => Math.max(most, size(stretch.quoted)), 0);
  return kept.filter((stretch) => size(stretch.quoted) === longest);
}

function closest(stretches: Stretch[], claimedLine: number): Stretch | undefined {
  const measureCost = ({ side, lines, quoted }: Stretch): number => {
    const offset = Math.abs((lines[0]?.number ?? 0) - claimedLine);
    const covers = lines.some((line) => line.number === claimedLine);
    const unchanged = lines.every((line) => !line.changed);
    const distance = covers ? offset / 1000 : offset + (unchanged ? CHANGED_TWIN_ADVANTAGE : 0);
    // The two sides share numbers, so between equals the quote's own sign decides.
    const meantSide = quoted.some((line) => line.markedDeleted) ? "old" : "new";
    return distance + (side === meantSide ? 0 : 0.5);
  };
  return stretches.toSorted((a, b) => measureCost(a) - measureCost(b))[0];
}

function toLocation({ side, lines }: Stretch, { path }: FileDiff): Location {
  return { path, side, line: lines[0]?.number ?? 1, endLine: lines.at(-1)?.number ?? 1 };
}

function size(quoted: readonly QuotedLine[]): number {
  return quoted.reduce((sum, line) => sum + (line.forms.at(-1)?.length ?? 0), 0);
}
