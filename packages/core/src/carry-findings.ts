import { listPlaces } from "./finding.ts";
import { EarlierFinding, splitPlaces } from "./follow-up.ts";
import { findFreeId } from "./free-id.ts";
import type { Report } from "./report.ts";

/** The oldest are forgotten past this, so that a long-lived branch's list stays short. */
const MOST_DORMANT = 200;

/**
 * What to give the next review as `earlier`, after the one that was given `earlier` and made
 * `report`. A finding that is dismissed or whose code has left the change lies dormant, since an
 * undo or a stash may bring it back.
 */
export function carryFindings(
  earlier: readonly EarlierFinding[],
  report: Pick<Report, "findings" | "earlier">,
): EarlierFinding[] {
  const followUps = new Map(report.earlier?.map((followUp) => [followUp.id, followUp]));
  const listed = new Map(report.findings.flatMap(listPlaces).map((place) => [place.id, place]));
  const kept = splitPlaces(earlier).flatMap((finding) => {
    const followUp = followUps.get(finding.id);
    if (!followUp) return finding;
    const { outcome, findingId, placeId, beside } = followUp;
    const successor = listed.get(placeId ?? findingId ?? "");
    if (outcome === "cleared" || (successor && !beside)) return [];
    const { path, line } = successor ?? finding;
    return { ...finding, path, line, dormant: outcome !== "open" };
  });
  return withUniqueIds([
    ...splitPlaces(report.findings.map((finding) => EarlierFinding.parse(finding))),
    ...kept.filter(({ dormant }) => !dormant),
    ...kept.filter(({ dormant }) => dormant).slice(0, MOST_DORMANT),
  ]);
}

/** Two defects on one line can share an id, and each needs a follow-up of its own. */
function withUniqueIds(findings: readonly EarlierFinding[]): EarlierFinding[] {
  const taken = new Set<string>();
  return findings.map((finding) => {
    const id = findFreeId(finding.id, taken, finding.id.replace(/-\d+$/, ""));
    taken.add(id);
    return { ...finding, id };
  });
}
