import {
  compareSeverity,
  DISMISSALS_FILE,
  DismissedFinding,
  type Finding,
  type FollowUp,
  overlaps,
  type PlacedDismissal,
  type ReviewState,
} from "@revtrace/core";
import { followUpsOf, leftStanding, successorOf } from "../findings/earlier.ts";
import { mergeAndRank } from "../findings/merge.ts";
import { count, shortList } from "../wording.ts";
import { precedentKeyOf } from "./precedents.ts";

/**
 * A model may word and name one defect in many ways. A graver finding is another one, though, and
 * so is a much wider one, or a security finding where none was dismissed.
 */
function covers(dismissal: PlacedDismissal, finding: Finding): boolean {
  const { location, severity, category, pattern } = dismissal;
  if (!location || !overlaps(location, finding)) return false;
  if (compareSeverity(finding.severity, severity) < 0) return false;
  if (pattern === finding.pattern) return true;
  if (finding.category === "security" && category !== "security") return false;
  const shared =
    Math.min(location.endLine, finding.endLine) - Math.max(location.line, finding.line) + 1;
  return shared * 3 >= finding.endLine - finding.line + 1;
}

export function dismissalOf(
  finding: Finding,
  dismissals: readonly PlacedDismissal[],
): PlacedDismissal | undefined {
  const covering = dismissals.filter((dismissal) => covers(dismissal, finding));
  return covering.find(({ from }) => from === "base") ?? covering[0];
}

export interface Sifted {
  /** Merged and ranked, with the earlier findings that still stand. */
  findings: Finding[];
  dismissed: DismissedFinding[];
  followUps: FollowUp[];
}

/** Sifts before merging, so that no dismissed finding stands for one that isn't. */
export function sift(state: ReviewState, found: readonly Finding[]): Sifted {
  const dismissals = state.dismissals.filter(({ location }) => location !== null);
  const isDismissed = (finding: Finding | null): finding is Finding =>
    finding !== null && dismissalOf(finding, dismissals) !== undefined;
  const kept = found.filter((finding): boolean => !isDismissed(finding));
  const quiet = found.filter(isDismissed);
  const open = { ...state, earlier: state.earlier.filter(({ finding }) => !isDismissed(finding)) };
  const findings = mergeAndRank([...kept, ...leftStanding(open, kept)]);

  const followUps = followUpsOf(open, findings);
  for (const { id, finding } of state.earlier) {
    if (!isDismissed(finding)) continue;
    if (!successorOf(finding, quiet)) quiet.push(finding);
    followUps.push({ id, outcome: "dismissed", findingId: null, reason: null });
  }
  const dismissed = mergeAndRank(quiet).map((finding) =>
    DismissedFinding.parse({ ...finding, dismissal: dismissalOf(finding, dismissals) }),
  );
  return { findings, dismissed: [...dismissed, ...unmentioned(dismissals, quiet)], followUps };
}

/** A thumbs-down is on a finding of this very change, which a model's silence doesn't fix. */
function unmentioned(
  dismissals: readonly PlacedDismissal[],
  found: readonly Finding[],
): DismissedFinding[] {
  return dismissals
    .filter((one) => one.from === "reaction" && !found.some((finding) => covers(one, finding)))
    .map((dismissal) => DismissedFinding.parse({ ...dismissal, ...dismissal.location, dismissal }));
}

/** A branch that someone else wrote may bring its own dismissals. */
export function unmergedWarnings(
  { dismissals, unitResults, reused }: ReviewState,
  dismissed: readonly DismissedFinding[],
): string[] {
  const shown = new Set([...unitResults, ...reused].flatMap(({ precedents = [] }) => precedents));
  const used = [
    ...dismissed.map(({ dismissal }) => dismissal),
    ...dismissals.filter((dismissal) => shown.has(precedentKeyOf(dismissal))),
  ];
  const ids = [...new Set(used.filter(({ from }) => from === "working_tree").map(({ id }) => id))];
  if (ids.length === 0) return [];
  return [
    `This review used ${count(ids.length, "dismissal")} that the base revision lacks: ${shortList(ids, 5)}. CI counts only the base's. If this branch is someone else's, read its ${DISMISSALS_FILE}.`,
  ];
}
