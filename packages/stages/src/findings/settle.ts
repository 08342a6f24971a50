import type { DismissedFinding, Finding, FollowUp } from "@revtrace/core";
import { Dismissals } from "./dismissals/cover.ts";
import { type Folded, foldPlaces } from "./fold.ts";
import { decideFates, type Fate, type FindingFacts, findSuccessor } from "./lifetime.ts";
import { LineIndex } from "./line-index.ts";
import { absorb, isSameDefect, type Merged, mergeRepeats, toMerged } from "./merge.ts";
import {
  type Compare,
  type Comparison,
  type ComparisonAnswers,
  compareCauses,
  comparisonKey,
  defectKind,
  hasSameTitle,
  type KnownDefect,
} from "./same-defect.ts";

export interface SettledFindings {
  /** One for each root cause, ranked, with the earlier findings that still stand. */
  findings: Finding[];
  dismissed: DismissedFinding[];
  followUps: FollowUp[];
  /** What code can't tell and `answers` lacks. Settle again once the verifier has answered. */
  unanswered: Comparison[];
}

/**
 * Decides what becomes of each finding of this review, and of each earlier one. Each place is
 * settled by itself, and those of one cause are folded last.
 */
export function settleFindings(facts: FindingFacts, answers: ComparisonAnswers): SettledFindings {
  const byTools = new Set<KnownDefect>(facts.analyzerFindings);
  const unanswered = new Map<string, Comparison>();
  const compare = createComparer(answers, byTools, unanswered);
  const dismissals = new Dismissals(facts.dismissals);
  const isDismissed = (finding: Finding): boolean =>
    dismissals.quiets(finding, (known) => {
      const sameKind = defectKind(known) === defectKind(finding);
      return byTools.has(finding) ? sameKind : (compare({ known, finding }) ?? sameKind);
    });

  const found = [...facts.analyzerFindings, ...listModelFindings(facts)];
  // Dismissals apply before merging, so that a dismissed finding can't absorb an open one.
  const open = found.filter((finding) => !isDismissed(finding));
  const fates = decideFates(facts, found, isDismissed);
  const standing = fates.flatMap(({ finding }) => finding ?? []);
  const places = withEarlier(open, standing, compare, facts.toolsRun);
  const folded = foldPlaces(mergeRepeats(places, compare, facts.toolsRun), facts.causeGroups);
  return {
    findings: folded.map(({ finding }) => finding),
    dismissed: dismissals.listDismissed(),
    followUps: toFollowUps(fates, folded),
    unanswered: [...unanswered.values()],
  };
}

/** A remembered review may hold a tool's finding, from a run in which that tool was off. */
function listModelFindings({ unitResults, reused, toolsRun }: FindingFacts): Finding[] {
  return [...unitResults, ...reused]
    .flatMap(({ findings }) => findings)
    .filter(({ source }) => !toolsRun.includes(source));
}

/** Adds to `unanswered` each pair that it can't decide. */
function createComparer(
  answers: ComparisonAnswers,
  byTools: ReadonlySet<KnownDefect>,
  unanswered: Map<string, Comparison>,
): Compare {
  return (comparison) => {
    const { known, finding } = comparison;
    if (hasSameTitle(known, finding)) return true;
    // A tool that reports two findings means two defects.
    if (byTools.has(known) && byTools.has(finding)) return false;
    const judged = compareCauses(known, finding);
    if (judged !== undefined) return judged;
    const key = comparisonKey(comparison);
    if (!(key in answers)) unanswered.set(key, comparison);
    return answers[key] ?? null;
  };
}

/** Each earlier finding goes to the one that says it now, or else stands as it was. */
function withEarlier(
  open: readonly Finding[],
  earlier: readonly Finding[],
  compare: Compare,
  tools: readonly string[],
): Merged[] {
  const places = new Map(open.map((finding) => [finding, toMerged(finding)]));
  const byLine = LineIndex.of(open);
  for (const finding of earlier) {
    if (places.has(finding)) continue;
    const successor = findSuccessor(finding, byLine.on(finding));
    const place = successor && places.get(successor);
    const isSame = successor ? isSameDefect(finding, successor, compare, tools) : false;
    if (place && isSame !== false) {
      absorb(place, toMerged(finding), isSame);
    } else {
      places.set(finding, toMerged(finding));
      byLine.add(finding, finding);
    }
  }
  return [...places.values()];
}

function toFollowUps(fates: readonly Fate[], folded: readonly Folded[]): FollowUp[] {
  const listedAs = new Map<Finding | undefined, Partial<FollowUp>>();
  for (const { finding, places } of folded) {
    for (const { finding: place, members, beside } of places) {
      const ids = { findingId: finding.id, ...(place.id !== finding.id && { placeId: place.id }) };
      for (const member of members) listedAs.set(member, ids);
      for (const member of beside) listedAs.set(member, { ...ids, beside: true });
    }
  }
  return fates.map(({ id, outcome, reason = null, finding }) => ({
    ...{ id, outcome, findingId: null, reason },
    ...listedAs.get(finding),
  }));
}
