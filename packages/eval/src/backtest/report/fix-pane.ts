// As much of the real fix as fits beside the bug.
import { pointsAt } from "@revtrace/core/internal";
import type { Listing, Pane } from "@revtrace/report/internal";
import type { ShippedBug } from "../result.ts";
import { formatCommit, listReferences, toPlace } from "./wording.ts";

const HEADING = "The real fix";
const MOST_LINES = 22;

export function toFixPane(bug: ShippedBug): Pane {
  const { fix } = bug;
  if (!fix) return { heading: HEADING, title: "The label names no fix." };
  const hunks = fix.files.flatMap(({ path, hunks }) =>
    hunks.map(({ lines }): Listing => ({ path, caption: path, lines })),
  );
  let room = MOST_LINES;
  const listings = rankHunks(hunks, bug).flatMap((hunk, at) => {
    room -= hunk.lines.length;
    return at === 0 || room >= 0 ? { ...hunk, lines: hunk.lines.slice(0, MOST_LINES) } : [];
  });
  const rest = `The fix has more: \`git show ${formatCommit(fix.commit)}\``;
  return {
    heading: HEADING,
    title: fix.subject,
    facts: listReferences(fix.pr, fix.commit, fix.date),
    listings,
    notes: fix.isCut || room < 0 ? [rest] : [],
  };
}

/** A fix often starts with its imports, which would crowd out the hunk that mends the bug. */
function rankHunks(hunks: Listing[], { label, excerpt }: ShippedBug): Listing[] {
  const faulty = excerpt
    .filter((line) => pointsAt(toPlace(label), line))
    .flatMap(({ text }) => text.trim() || []);
  const rank = ({ path, lines }: Listing): number => {
    if (path !== label.path) return 3;
    if (lines.some(({ text }) => faulty.includes(text.trim()))) return 0;
    return lines.some(({ kind }) => kind === "deleted") ? 1 : 2;
  };
  return hunks.toSorted((a, b) => rank(a) - rank(b));
}
