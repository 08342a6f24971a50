import type { Dismissal, FileDiff, Finding, Hunk, Location, Site, Workspace } from "@revtrace/core";
import { PlacedDismissal } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import pMap from "p-map";
import { indexPatchDigests } from "../../change/patch-digests.ts";
import { normalise } from "../../change/quote.ts";
import { placeEarlier } from "../earlier.ts";
import { type Change, createListingReader, toCodeLines } from "./listing.ts";
import { findOccurrences, makeSite, occurrenceAt } from "./site.ts";

const READS_AT_ONCE = { concurrency: 8 };

/** A finding with no code of its own, such as one on a file's mode, rests on the whole patch. */
function indexPatchSites(change: Change): (path: string) => Site | undefined {
  const getPatchDigest = indexPatchDigests(change);
  return (path) => getPatchDigest(path).slice(-12) || undefined;
}

/** Gives each finding a site, by which a dismissal tells it from identical code elsewhere. */
export function withSites(
  findings: readonly Finding[],
  change: Change,
  workspace: Workspace | undefined,
): Promise<Finding[]> {
  const readListing = createListingReader(change, workspace);
  const getPatchSite = indexPatchSites(change);
  const siteFor = async ({ path, side, line, evidence }: Finding): Promise<Site | undefined> => {
    const code = toCodeLines(evidence);
    if (code.length === 0) return getPatchSite(path);
    const all = findOccurrences(code, await readListing(path, side));
    const own = all.find((occurrence) => occurrence.line >= line);
    return own && makeSite(own, all);
  };
  const withSite = async (finding: Finding): Promise<Finding> => {
    const site = await siteFor(finding);
    const otherPlaces =
      finding.otherPlaces && (await pMap(finding.otherPlaces, withSite, READS_AT_ONCE));
    return { ...finding, ...(site !== undefined && { site }), ...(otherPlaces && { otherPlaces }) };
  };
  return pMap(findings, withSite, READS_AT_ONCE);
}

/** Finds each dismissal's code, unchanged, in the files of this change. */
export async function placeDismissals(
  dismissals: readonly Dismissal[],
  change: Change,
  workspace: Workspace | undefined,
): Promise<PlacedDismissal[]> {
  if (dismissals.length === 0) return [];
  const readListing = createListingReader(change, workspace);
  const getPatchSite = indexPatchSites(change);
  const addedIn = indexAddedLines(change.files);
  // A dismissal follows a renamed file, but not a copied one.
  const pathsNow = new Map([
    ...change.files.map(({ path }) => [path, path] as const),
    ...change.files.flatMap(({ path, previousPath, change: kind }) =>
      kind === "renamed" ? [[previousPath, path] as const] : [],
    ),
  ]);

  async function locateDismissal(dismissal: Dismissal): Promise<Location | null> {
    const { side, site, line } = dismissal;
    const code = toCodeLines(dismissal.evidence);
    const own = pathsNow.get(dismissal.path);
    if (code.length === 0) {
      return own && getPatchSite(own) === site ? { path: own, side, line, endLine: line } : null;
    }
    const movedTo =
      side === "new" ? findMovedPath(dismissal, addedIn.get(code[0] ?? "") ?? []) : undefined;
    if (own === undefined && movedTo === undefined) return null;

    const atHome = findOccurrences(code, await readListing(own ?? dismissal.path, side));
    // Without a repository, there is no telling a move from a copy.
    const path = atHome.length > 0 || !workspace ? own : movedTo;
    if (path === undefined) return null;
    const listing = await readListing(path, side);
    const all = findOccurrences(code, listing);
    const found = occurrenceAt(site, code, all, path === own && listing.whole);
    return found ? { path, side, line: found.line, endLine: found.endLine } : null;
  }

  const place = async (dismissal: Dismissal): Promise<PlacedDismissal> =>
    PlacedDismissal.parse({
      ...dismissal,
      title: maskSecrets(dismissal.title),
      reason: dismissal.reason && maskSecrets(dismissal.reason),
      location: await locateDismissal(dismissal),
    });
  return pMap(dismissals, place, READS_AT_ONCE);
}

interface AddedLine {
  file: FileDiff;
  hunk: Hunk;
  at: number;
}

/** So that a long list of dismissals doesn't search the whole change once for each. */
function indexAddedLines(files: readonly FileDiff[]): Map<string, AddedLine[]> {
  const added = files.flatMap((file) =>
    file.hunks.flatMap((hunk) =>
      hunk.lines.flatMap(({ kind, text }, at) =>
        kind === "added" ? { file, hunk, at, text } : [],
      ),
    ),
  );
  return Map.groupBy(added, ({ text }) => normalise(text));
}

/** `starts` are where the change adds the dismissal's first line. */
function findMovedPath(dismissal: Dismissal, starts: readonly AddedLine[]): string | undefined {
  // Twice its length leaves room for blank lines that came with the move.
  const length = 2 * dismissal.evidence.split("\n").length;
  const excerpts = starts
    .filter(({ file }) => file.path !== dismissal.path)
    .map(({ file, hunk, at }) => ({
      ...file,
      hunks: [{ ...hunk, lines: hunk.lines.slice(at, at + length) }],
    }));
  const earlier = { ...dismissal, explanation: "", source: "", origin: "introduced" } as const;
  return placeEarlier([earlier], excerpts, [])[0]?.finding?.path;
}
