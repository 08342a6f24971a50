import type { Finding } from "@revtrace/core";
import { compareSeverity, overlaps } from "@revtrace/core/internal";
import { hashJson } from "../shared/digest.ts";
import { type Compare, defectKind, hasSameTitle } from "./same-defect.ts";

/** One finding of the report, and those that it stands for. */
export interface Merged {
  finding: Finding;
  members: Finding[];
}

/**
 * Merges findings that say the same thing, and ranks the rest. None is lost: where nobody can tell
 * whether two on the same lines are one defect, one finding explains both.
 */
export function mergeAndRank(
  findings: readonly Finding[],
  compare: Compare,
  tools: readonly string[] = [],
): Merged[] {
  const all: Merged[] = [];
  const byPlace = new Map<string, Merged[]>();
  // The finding that stands for its duplicates is the verified, introduced and most severe one.
  const byStanding = findings.toSorted(
    (a, b) => rankStanding(a) - rankStanding(b) || compareSeverity(a.severity, b.severity),
  );
  for (const finding of byStanding) {
    const keys = placeKeys(finding);
    const rivals = new Set(keys.flatMap((key) => byPlace.get(key) ?? []));
    if ([...rivals].some((rival) => absorb(rival, finding, compare, tools))) continue;
    const merged = { finding, members: [finding] };
    all.push(merged);
    for (const key of keys) byPlace.set(key, [...(byPlace.get(key) ?? []), merged]);
  }
  return withDistinctIds(all).sort(
    ({ finding: a }, { finding: b }) =>
      compareSeverity(a.severity, b.severity) ||
      a.path.localeCompare(b.path, "en") ||
      a.line - b.line,
  );
}

/** False when the finding is another defect. */
function absorb(
  merged: Merged,
  finding: Finding,
  compare: Compare,
  tools: readonly string[],
): boolean {
  const repeated = merged.members.filter((member) => isRepeat(member, finding));
  const known =
    repeated.find((one) => hasSameTitle(one, finding)) ?? repeated[0] ?? merged.members[0];
  const isSame = isSameDefect(known ?? finding, finding, compare, tools);
  if (isSame === false) return false;
  merged.members.push(finding);
  merged.finding = joinExplanations(merged.finding, finding, isSame);
  return true;
}

/** An id comes from the code and the category, which two defects may share. */
function withDistinctIds(all: readonly Merged[]): Merged[] {
  return [...Map.groupBy(all, ({ finding }) => finding.id)].flatMap(([id, sharers]) => {
    if (sharers.length === 1) return sharers;
    const byKind = Map.groupBy(sharers, ({ finding }) => defectKind(finding));
    return [...byKind].flatMap(([kind, alike]) =>
      alike.map(({ finding, members }) => {
        const parts = alike.length === 1 ? [id, kind] : [id, kind, finding.title];
        return { finding: { ...finding, id: hashJson(parts).slice(0, id.length) }, members };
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

/** Findings that share one of these may be one defect. */
function placeKeys(finding: Finding): string[] {
  const { id, path, side, line, endLine } = finding;
  const lines = Array.from({ length: endLine - line + 1 }, (_, at) => line + at);
  return [id, ...lines.map((number) => [path, side, defectKind(finding), number].join("\0"))];
}

/** Starts a joined explanation. Pull request comments use the last wording. */
const ALSO = /(?=\n\nAlso(?:, unverified| reported on these lines)?: )/;

/**
 * The first finding, telling also of the second unless it is the same defect. What the second
 * already told of other defects is kept either way.
 */
export function joinExplanations(first: Finding, second: Finding, isSame: true | null): Finding {
  const [own = "", ...others] = second.explanation.split(ALSO);
  const label = second.verdict === first.verdict ? "Also" : "Also, unverified";
  const told = isSame ? others : [`\n\n${label}: ${second.title}. ${own}`, ...others];
  const untold = told.filter((text) => !first.explanation.includes(text));
  return untold.length > 0 ? { ...first, explanation: first.explanation + untold.join("") } : first;
}

function rankStanding({ verdict, origin }: Finding): number {
  return (verdict === "verified" ? 0 : 2) + (origin === "introduced" ? 0 : 1);
}
