// The rule of a finding's life: it leaves only by a verdict, a dismissal or the removal of its code.
// A model's silence, a lower rating, or another finding on its lines never ends it.
import { DismissedFinding, type Finding, type FollowUp, type ReviewState } from "@revtrace/core";
import { compareSeverity, overlaps, type PlacedDismissal } from "@revtrace/core/internal";
import { isSameDefect, joinExplanations, type Merged, mergeAndRank } from "./merge.ts";
import {
  type Compare,
  type Comparison,
  type ComparisonAnswers,
  comparisonKey,
  defectKind,
  hasSameTitle,
  type KnownDefect,
} from "./same-defect.ts";

export type FindingFacts = Pick<
  ReviewState,
  "analyzerFindings" | "unitResults" | "reused" | "earlier" | "dismissals" | "toolsRun"
>;

export interface SettledFindings {
  /** Merged and ranked, with the earlier findings that still stand. */
  findings: Finding[];
  dismissed: DismissedFinding[];
  followUps: FollowUp[];
  /** What code can't tell and `answers` lacks. Settle again once the verifier has answered. */
  unanswered: Comparison[];
}

/** Decides what becomes of each finding of this review, and of each earlier one. */
export function settleFindings(facts: FindingFacts, answers: ComparisonAnswers): SettledFindings {
  const byTools = new Set<KnownDefect>(facts.analyzerFindings);
  const unanswered = new Map<string, Comparison>();
  const compare: Compare = (comparison) => {
    if (hasSameTitle(comparison.known, comparison.finding)) return true;
    // A tool that reports two findings means two defects.
    if ([comparison.known, comparison.finding].every((one) => byTools.has(one))) return false;
    const key = comparisonKey(comparison);
    if (!(key in answers)) unanswered.set(key, comparison);
    return answers[key] ?? null;
  };
  const isCovered = (finding: Finding, dismissal: PlacedDismissal): boolean => {
    if (!mayCover(dismissal, finding)) return false;
    const sameKind = defectKind(dismissal) === defectKind(finding);
    return byTools.has(finding) ? sameKind : (compare({ known: dismissal, finding }) ?? sameKind);
  };
  // The base's comes first, so that the report doesn't warn of a local copy of it.
  const dismissals = facts.dismissals
    .filter(({ location }) => location !== null)
    .sort((a, b) => Number(b.from === "base") - Number(a.from === "base"));

  // Dismissals apply before merging, so that a dismissed finding can't absorb an open one.
  const quiet = new Map<Finding, PlacedDismissal>();
  const isDismissed = (finding: Finding): boolean => {
    const dismissal = dismissals.find((each) => isCovered(finding, each));
    if (dismissal) quiet.set(finding, dismissal);
    return dismissal !== undefined;
  };
  const fromModels = [...facts.unitResults, ...facts.reused]
    .flatMap(({ findings }) => findings)
    // A remembered review may hold a tool's finding, from a run in which that tool was off.
    .filter(({ source }) => !facts.toolsRun.includes(source));
  const found = [...facts.analyzerFindings, ...fromModels];
  const open = found.filter((finding) => !isDismissed(finding));

  const cleared = findCleared(facts);
  const brokenChecks = new Map(
    facts.analyzerFindings
      .filter((one) => defectKind(one) !== one.pattern)
      .map((one) => [one.id, one]),
  );
  const isEarlier = (one: Finding): boolean =>
    facts.earlier.some(
      ({ finding }) => finding && overlaps(one, finding) && hasSameTitle(one, finding),
    );
  const retold = new Map<Finding, Finding>();
  const fates = facts.earlier.map(({ id, finding: placed, unread }): Fate => {
    // A broken test has no line of its own, so it is known by its id wherever it is placed.
    const finding = brokenChecks.get(id) ?? placed;
    if (!finding) return { id, outcome: unread ? "open" : "gone" };
    const reason = cleared.get(id);
    const foundAgain = found.find(
      (one) =>
        isSameKindOnItsLines(one, finding) && (hasSameTitle(one, finding) || !isEarlier(one)),
    );
    if (reason !== undefined && !foundAgain) return { id, outcome: "cleared", reason };
    // A verdict has ended the earlier rating, so the new one counts.
    const current = reason !== undefined && foundAgain ? foundAgain : finding;
    if (quiet.has(current) || isDismissed(current)) return { id, outcome: "dismissed" };
    const successor = findSuccessor(current, open);
    const isSame = successor && isSameDefect(current, successor, compare, facts.toolsRun);
    if (!successor || isSame === false || isSame === undefined) {
      open.push(current);
      return { id, outcome: "open", saidBy: current };
    }
    retold.set(successor, joinExplanations(retold.get(successor) ?? successor, current, isSame));
    return { id, outcome: "open", saidBy: successor, beside: isSame === null };
  });

  const merged = mergeAndRank(
    open.map((finding) => retold.get(finding) ?? finding),
    compare,
    facts.toolsRun,
  );
  return {
    findings: merged.map(({ finding }) => finding),
    dismissed: listDismissed(quiet, dismissals),
    followUps: fates.map((fate) => toFollowUp(fate, merged, retold)),
    unanswered: [...unanswered.values()],
  };
}

interface Fate extends Pick<FollowUp, "id" | "outcome"> {
  reason?: string;
  /** For an open one: the finding that says it now, before merging. */
  saidBy?: Finding;
  /** `saidBy` may be another defect, and tells of this one too. */
  beside?: boolean;
}

function toFollowUp(
  { id, outcome, reason, saidBy, beside }: Fate,
  merged: readonly Merged[],
  retold: ReadonlyMap<Finding, Finding>,
): FollowUp {
  const member = saidBy && (retold.get(saidBy) ?? saidBy);
  const listed = member && merged.find(({ members }) => members.includes(member))?.finding;
  const followUp = { id, outcome, findingId: listed?.id ?? null, reason: reason ?? null };
  const isJoined = member && listed?.explanation.includes(`: ${member.title}. `);
  return beside || isJoined ? { ...followUp, beside: true } : followUp;
}

/** By id, why each earlier finding that got a verdict against it no longer holds. */
function findCleared(facts: FindingFacts): Map<string, string> {
  const byVerifier = facts.unitResults
    .flatMap(({ discarded }) => discarded)
    .flatMap(({ earlierId, reason }) => (earlierId ? [[earlierId, reason] as const] : []));
  const byTool = facts.earlier.flatMap(({ id, finding }) =>
    finding && facts.toolsRun.includes(finding.source)
      ? [[id, `${finding.source} ran again, and does not report it.`] as const]
      : [],
  );
  return new Map([...byVerifier, ...byTool]);
}

/** The earlier findings that wait for the verifier's word: no tool or dismissal has settled them. */
export function findEarlierToVerify(facts: FindingFacts): { id: string; finding: Finding }[] {
  const byPath = Map.groupBy(facts.analyzerFindings, ({ path }) => path);
  return facts.earlier.flatMap(({ id, finding }) => {
    if (!finding || facts.toolsRun.includes(finding.source)) return [];
    const isSettled =
      facts.dismissals.some((one) => mayCover(one, finding) && hasSameTitle(one, finding)) ||
      findSuccessor(finding, byPath.get(finding.path) ?? [])?.pattern === finding.pattern;
    return isSettled ? [] : { id, finding };
  });
}

/** A graver finding is another defect, and so is a security finding where none was dismissed. */
export function mayCover(dismissal: PlacedDismissal, finding: Finding): boolean {
  const { location, severity, category, pattern } = dismissal;
  if (!location || !overlaps(location, finding)) return false;
  if (compareSeverity(finding.severity, severity) < 0) return false;
  return pattern === finding.pattern || category === "security" || finding.category !== "security";
}

/** Whether `finding` counts at the gate wherever `other` does. */
export function weighsAsMuch(finding: Finding, other: Finding): boolean {
  return (
    finding.verdict === "verified" &&
    compareSeverity(finding.severity, other.severity) <= 0 &&
    (finding.origin === "introduced" || other.origin !== "introduced")
  );
}

/** A verified finding is never rated down, or an author could push again until it passes. */
export function keepRating(before: Finding, judged: Finding): Finding {
  return before.verdict === "verified" && !weighsAsMuch(judged, before) ? before : judged;
}

/** The likeliest of the findings that could take an earlier one's place without easing the gate. */
export function findSuccessor(earlier: Finding, findings: readonly Finding[]): Finding | undefined {
  const onItsLines = findings.filter(
    (one) => one === earlier || (overlaps(one, earlier) && weighsAsMuch(one, earlier)),
  );
  return (
    onItsLines.find((one) => hasSameTitle(one, earlier)) ??
    onItsLines.find(({ pattern }) => pattern === earlier.pattern) ??
    onItsLines[0]
  );
}

function isSameKindOnItsLines(a: Finding, b: Finding): boolean {
  return defectKind(a) === defectKind(b) && overlaps(a, b);
}

/** A thumbs-down is on a finding of this very change, so it is listed even if no model repeats it. */
function listDismissed(
  quiet: ReadonlyMap<Finding, PlacedDismissal>,
  dismissals: readonly PlacedDismissal[],
): DismissedFinding[] {
  const byDismissal = Map.groupBy(quiet.keys(), (finding) => quiet.get(finding));
  return dismissals.flatMap((dismissal) => {
    const [finding] = byDismissal.get(dismissal) ?? [];
    if (finding) return DismissedFinding.parse({ ...finding, dismissal });
    const isRepeated = [...quiet.keys()].some(
      (one) => mayCover(dismissal, one) && one.pattern === dismissal.pattern,
    );
    if (dismissal.from !== "reaction" || isRepeated) return [];
    return DismissedFinding.parse({ ...dismissal, ...dismissal.location, dismissal });
  });
}
