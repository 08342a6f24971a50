import type { Finding } from "@revtrace/core";
import { compareSeverity, overlaps } from "@revtrace/core/internal";
import { hashJson } from "../shared/digest.ts";
import { LineIndex } from "./line-index.ts";
import { type Compare, compareCauses, defectKind, hasSameTitle } from "./same-defect.ts";

/** A defect at one place, and the findings that it stands for. */
export interface Merged {
  finding: Finding;
  members: Finding[];
  /** The members that may be other defects, of which its explanation tells too. */
  beside: Finding[];
}

export function toMerged(finding: Finding): Merged {
  return { finding, members: [finding], beside: [] };
}

/**
 * Merges findings on the same lines that say the same thing. None is lost: where nobody can tell
 * whether two are one defect, one finding explains both.
 */
export function mergeRepeats(
  all: readonly Merged[],
  compare: Compare,
  tools: readonly string[] = [],
): Merged[] {
  const kept: Merged[] = [];
  const byLine = new LineIndex<Merged>();
  const byId = new Map<string, Merged>();
  for (const next of all.toSorted((a, b) => compareGravity(a.finding, b.finding))) {
    const { finding } = next;
    // Findings on lines outside the diff share an id, wherever they are.
    const rivals = new Set([byId.get(finding.id) ?? [], byLine.on(finding)].flat());
    const isAbsorbed = [...rivals].some((rival) => {
      const known = findLikeliest(rival, finding);
      const isSame = known ? isSameDefect(known, finding, compare, tools) : false;
      if (isSame !== false) absorb(rival, next, isSame);
      return isSame !== false;
    });
    if (isAbsorbed) continue;
    kept.push(next);
    byLine.add(finding, next);
    if (!byId.has(finding.id)) byId.set(finding.id, next);
  }
  return withDistinctIds(kept);
}

/** The member that a finding on its lines may repeat. A shared line alone is no reason to ask. */
function findLikeliest({ finding: first, members }: Merged, finding: Finding): Finding | undefined {
  const repeated = members.filter((member) => isRepeat(member, finding));
  const isAlike = first.id === finding.id || defectKind(first) === defectKind(finding);
  return (
    members.find((member) => compareCauses(member, finding)) ??
    repeated.find((member) => hasSameTitle(member, finding)) ??
    repeated[0] ??
    (isAlike ? members[0] : undefined)
  );
}

/** `into` must count at the gate wherever `other` does. */
export function absorb(into: Merged, other: Merged, isSame: true | null): void {
  const { finding } = into;
  // Only a security finding's dismissal covers one, so the other would come back once this is dismissed.
  const isSecurity = compareCauses(finding, other.finding) && other.finding.category === "security";
  into.finding = {
    ...finding,
    ...(isSecurity && { category: "security" }),
    explanation: joinExplanations(finding, other.finding, isSame),
  };
  into.members.push(...other.members);
  into.beside.push(...(isSame ? other.beside : other.members));
}

/** An id comes from the code and the category, which two defects may share. */
function withDistinctIds(all: readonly Merged[]): Merged[] {
  return [...Map.groupBy(all, ({ finding }) => finding.id)].flatMap(([id, sharers]) => {
    if (sharers.length === 1) return sharers;
    const byKind = Map.groupBy(sharers, ({ finding }) => defectKind(finding));
    return [...byKind].flatMap(([kind, alike]) =>
      alike.map(({ finding, ...rest }) => {
        const parts = alike.length === 1 ? [id, kind] : [id, kind, finding.title];
        return { finding: { ...finding, id: hashJson(parts).slice(0, id.length) }, ...rest };
      }),
    );
  });
}

/**
 * Null if nobody can tell. A tool's pattern names one rule, but a model may give one pattern to
 * two defects on a line, so the verifier is asked when their titles differ.
 */
export function isSameDefect(
  known: Finding,
  finding: Finding,
  compare: Compare,
  tools: readonly string[],
): boolean | null {
  if (!isRepeat(known, finding)) return compare({ known, finding });
  if (tools.includes(known.source) || tools.includes(finding.source)) return true;
  return hasSameTitle(known, finding) || (compare({ known, finding }) ?? true);
}

/** The same kind of bug, on the same lines or in the same words. A shared line alone proves nothing. */
export function isRepeat(a: Finding, b: Finding): boolean {
  if (defectKind(a) !== defectKind(b) || !overlaps(a, b)) return false;
  return a.id === b.id || hasSameTitle(a, b) || (a.line === b.line && a.endLine === b.endLine);
}

/** Starts a joined explanation. Pull request comments use the last wording. */
const ALSO = /(?=\n\nAlso(?:, unverified| reported on these lines)?: )/;

/**
 * The first's explanation, telling also of the second unless it is the same defect. What the second
 * already told of other defects is kept either way.
 */
function joinExplanations(first: Finding, second: Finding, isSame: true | null): string {
  const [own = "", ...others] = second.explanation.split(ALSO);
  const label = second.verdict === first.verdict ? "Also" : "Also, unverified";
  const told = isSame ? others : [`\n\n${label}: ${second.title}. ${own}`, ...others];
  return first.explanation + told.filter((text) => !first.explanation.includes(text)).join("");
}

/** Defects before advice, then the verified, introduced and most severe, so the first fails any gate that another does. */
export function compareGravity(a: Finding, b: Finding): number {
  return rankStanding(a) - rankStanding(b) || compareSeverity(a.severity, b.severity);
}

function rankStanding({ verdict, origin, advice }: Finding): number {
  return (advice ? 4 : 0) + (verdict === "verified" ? 0 : 2) + (origin === "introduced" ? 0 : 1);
}
