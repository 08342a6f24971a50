import { type Finding, type FollowUp, listPlaces, type Report } from "@revtrace/core";
import { compareSeverity, findFreeId, overlaps, shorten } from "@revtrace/core/internal";
import { listRuledOut, type Posted } from "./posted.ts";
import {
  listTold,
  type ReviewedPush,
  type StoredFields,
  type TrackedFinding,
  toStoredFields,
} from "./state.ts";

/** One place of a finding of the pull request, after this review. */
export interface FollowedFinding {
  tracked: TrackedFinding;
  /** As it was before this review; null if it is found only now. */
  before: TrackedFinding | null;
  /** The matching finding in this review's report, or one of its `otherPlaces`, if there is one. */
  finding: Finding | null;
  /** Decided anew by each run, so that it can be undone. */
  dismissed?: true;
}

/** A second run on the same head belongs to the same push. */
export function identifyPushes(
  posted: Posted,
  head: string,
): { push: ReviewedPush; previous: ReviewedPush | null } {
  const known = [
    posted.summary?.state?.push,
    posted.summary?.state?.previous,
    ...posted.threads.flatMap((thread) => [
      thread.push,
      ...listTold(thread).map(({ fixed }) => fixed?.push),
    ]),
  ]
    .filter((push) => push != null)
    .sort((a, b) => b.number - a.number);
  const [latest] = known;
  const push = latest?.head === head ? latest : { number: (latest?.number ?? 0) + 1, head };
  return { push, previous: known.find(({ number }) => number < push.number) ?? null };
}

/** Matches earlier findings with the report's. Every finding of either is in the result. */
export function followFindings(
  report: Report,
  posted: Posted,
  push: ReviewedPush,
): FollowedFinding[] {
  const known = posted.findings;
  const ruledOut = listRuledOut(posted);
  const followUps = new Map(report.earlier?.map((followUp) => [followUp.id, followUp]));
  const places = report.findings.flatMap((finding) => [finding, ...(finding.otherPlaces ?? [])]);
  const byId = new Map(places.map((finding) => [finding.id, finding]));
  const followed: FollowedFinding[] = [];
  const standsFor = new Map<Finding, TrackedFinding[]>();

  for (const before of known) {
    const followUp = followUps.get(before.key);
    if (!before.fixed && (followUp ? followUp.outcome === "dismissed" : ruledOut.has(before.key))) {
      followed.push({ tracked: before, before, finding: null, dismissed: true });
      continue;
    }
    const successor =
      before.fixed === null &&
      (followUp
        ? followUp.outcome === "open" && byId.get(followUp.placeId ?? followUp.findingId ?? "")
        : (byId.get(before.id) ?? places.find((one) => isOnSameLines(before, one, push))));
    if (successor) standsFor.set(successor, [...(standsFor.get(successor) ?? []), before]);
    else followed.push({ tracked: withOutcome(before, followUp, push), before, finding: null });
  }

  const keys = new Set(known.map(({ key }) => key));
  const fixedIds = new Set(
    known.filter(({ fixed }) => fixed && fixed.push.number < push.number).map(({ id }) => id),
  );
  for (const finding of places) {
    const likeness = ({ id, pattern }: TrackedFinding): number =>
      (pattern === finding.pattern ? 2 : 0) + (id === finding.id ? 1 : 0);
    const [before, ...others] =
      standsFor.get(finding)?.sort((a, b) => likeness(b) - likeness(a)) ?? [];
    if (before) {
      const claim = toStoredFields(finding);
      const updated = claim.pattern === before.pattern ? claim : joinFindings(before, claim);
      followed.push({
        tracked: { ...moveFinding(before, finding, push), ...updated },
        before,
        finding,
      });
      for (const one of others)
        followed.push({ tracked: moveFinding(one, finding, push), before: one, finding: null });
      continue;
    }
    const key = findFreeId(finding.id, keys);
    keys.add(key);
    const history = { since: push.number, placed: push.number, returned: fixedIds.has(finding.id) };
    const tracked = { key, ...toStoredFields(finding), ...history, fixed: null };
    followed.push({ tracked, before: null, finding });
  }
  return withCauses(followed, report.findings);
}

/** Gives the places of each finding one cause: the one that they had, if any did. */
function withCauses(followed: FollowedFinding[], findings: readonly Finding[]): FollowedFinding[] {
  const byId = new Map(followed.map(({ finding, tracked }) => [finding?.id, tracked]));
  const causes = new Map<TrackedFinding, TrackedFinding["cause"]>();
  for (const finding of findings.filter(({ otherPlaces }) => otherPlaces)) {
    const places = listPlaces(finding).flatMap(({ id }) => byId.get(id) ?? []);
    const id = places.find(({ cause }) => cause)?.cause?.id ?? places[0]?.key ?? finding.id;
    for (const [rank, place] of places.entries()) causes.set(place, { id, rank });
  }
  return followed.map((one) => {
    const cause = causes.get(one.tracked);
    return cause ? { ...one, tracked: { ...one.tracked, cause } } : one;
  });
}

/** Matches by place a finding that the review did not follow up, such as one posted meanwhile. */
function isOnSameLines(tracked: TrackedFinding, finding: Finding, push: ReviewedPush): boolean {
  if (tracked.placed === push.number) return overlaps(tracked, finding);
  const { path, side, evidence } = tracked;
  return path === finding.path && side === finding.side && evidence === finding.evidence;
}

function withOutcome(
  tracked: TrackedFinding,
  followUp: FollowUp | undefined,
  push: ReviewedPush,
): TrackedFinding {
  if (tracked.fixed || !followUp || followUp.outcome === "open") return tracked;
  const reason = followUp.outcome === "gone" ? null : shorten(followUp.reason ?? "", 300);
  return { ...tracked, explanation: "", evidence: "", fixed: { push, reason } };
}

function moveFinding(tracked: TrackedFinding, to: Finding, push: ReviewedPush): TrackedFinding {
  const { path, line, endLine } = toStoredFields(to);
  return { ...tracked, path, line, endLine, placed: push.number };
}

const ALSO = "\n\nAlso reported on these lines: ";

export function isJoined({ explanation }: TrackedFinding): boolean {
  return explanation.includes(ALSO);
}

/** Two findings on the same lines may be two bugs, so both explanations are kept for the next verifier. */
function joinFindings(first: StoredFields, second: StoredFields): Partial<StoredFields> {
  const [original = ""] = first.explanation.split(ALSO);
  const also = shorten(`${second.title}. ${second.explanation}`, 450);
  return {
    id: second.id,
    verdict: second.verdict,
    severity:
      compareSeverity(first.severity, second.severity) < 0 ? first.severity : second.severity,
    category: second.category === "security" ? second.category : first.category,
    origin: first.origin === "introduced" ? first.origin : second.origin,
    explanation: `${shorten(original, 500)}${ALSO}${also}`,
  };
}
