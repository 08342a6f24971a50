import {
  compareSeverity,
  type Finding,
  type FollowUp,
  overlaps,
  type Report,
} from "@revtrace/core";
import type { Posted } from "./posted.ts";
import { type Claim, claimOf, type Push, shorten, type TrackedFinding } from "./state.ts";

/** A finding of the pull request, after this review. */
export interface Followed {
  tracked: TrackedFinding;
  /** As it was before this review; null if it is found only now. */
  before: TrackedFinding | null;
  /** The report's finding that it is. Each of the report's belongs to exactly one. */
  finding: Finding | null;
  /** Decided anew by each run, so that it can be undone. */
  dismissed?: true;
}

/** A second run on the same head belongs to the same push. */
export function pushesOf(posted: Posted, head: string): { push: Push; previous: Push | null } {
  const known = [
    posted.summary?.state?.push,
    posted.summary?.state?.previous,
    ...posted.threads.flatMap(({ push, finding }) => [push, finding.fixed?.push]),
  ]
    .filter((push) => push != null)
    .sort((a, b) => b.number - a.number);
  const [latest] = known;
  const push = latest?.head === head ? latest : { number: (latest?.number ?? 0) + 1, head };
  return { push, previous: known.find(({ number }) => number < push.number) ?? null };
}

/** Joins what was posted to the report, losing nothing from either. */
export function follow(report: Report, posted: Posted, push: Push): Followed[] {
  const known = posted.findings;
  const thumbed = new Set(posted.dismissals.map(({ id }) => id));
  const followUps = new Map(report.earlier?.map((followUp) => [followUp.id, followUp]));
  const byId = new Map(report.findings.map((finding) => [finding.id, finding]));
  const followed: Followed[] = [];
  const standsFor = new Map<Finding, TrackedFinding[]>();

  for (const before of known) {
    const followUp = followUps.get(before.key);
    if (!before.fixed && (followUp ? followUp.outcome === "dismissed" : thumbed.has(before.key))) {
      followed.push({ tracked: before, before, finding: null, dismissed: true });
      continue;
    }
    const successor =
      before.fixed === null &&
      (followUp
        ? followUp.outcome === "open" && byId.get(followUp.findingId ?? "")
        : (byId.get(before.id) ?? report.findings.find((one) => isOnLinesOf(before, one, push))));
    if (successor) standsFor.set(successor, [...(standsFor.get(successor) ?? []), before]);
    else followed.push({ tracked: withOutcome(before, followUp, push), before, finding: null });
  }

  const keys = new Set(known.map(({ key }) => key));
  const fixedIds = new Set(
    known.filter(({ fixed }) => fixed && fixed.push.number < push.number).map(({ id }) => id),
  );
  for (const finding of report.findings) {
    const likeness = ({ id, pattern }: TrackedFinding): number =>
      (pattern === finding.pattern ? 2 : 0) + (id === finding.id ? 1 : 0);
    const [before, ...others] =
      standsFor.get(finding)?.sort((a, b) => likeness(b) - likeness(a)) ?? [];
    if (before) {
      followed.push(
        succeeded(before, finding, push),
        ...others.map((one) => ({
          tracked: moved(one, finding, push),
          before: one,
          finding: null,
        })),
      );
      continue;
    }
    const history = { since: push.number, placed: push.number, returned: fixedIds.has(finding.id) };
    const tracked = {
      key: takeKey(finding.id, keys),
      ...claimOf(finding),
      ...history,
      fixed: null,
    };
    followed.push({ tracked, before: null, finding });
  }
  return followed;
}

/** For a finding that the review was not given, such as one that another run posted meanwhile. */
function isOnLinesOf(tracked: TrackedFinding, finding: Finding, push: Push): boolean {
  if (tracked.placed === push.number) return overlaps(tracked, finding);
  const { path, side, evidence } = tracked;
  return path === finding.path && side === finding.side && evidence === finding.evidence;
}

function withOutcome(
  tracked: TrackedFinding,
  followUp: FollowUp | undefined,
  push: Push,
): TrackedFinding {
  if (tracked.fixed || !followUp || followUp.outcome === "open") return tracked;
  const reason = followUp.outcome === "gone" ? null : shorten(followUp.reason ?? "", 300);
  return { ...tracked, explanation: "", evidence: "", fixed: { push, reason } };
}

function moved(tracked: TrackedFinding, to: Finding, push: Push): TrackedFinding {
  const { path, line, endLine } = claimOf(to);
  return { ...tracked, path, line, endLine, placed: push.number };
}

function succeeded(before: TrackedFinding, finding: Finding, push: Push): Followed {
  const claim = claimOf(finding);
  const updated = claim.pattern === before.pattern ? claim : joined(before, claim);
  return { tracked: { ...moved(before, finding, push), ...updated }, before, finding };
}

const ALSO = "\n\nAlso reported on these lines: ";

export function isJoined({ explanation }: TrackedFinding): boolean {
  return explanation.includes(ALSO);
}

/** It may be the same bug renamed, or another. Either way, a verifier must clear both claims. */
function joined(first: Claim, second: Claim): Partial<Claim> {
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

function takeKey(id: string, taken: Set<string>): string {
  let key = id;
  for (let copy = 2; taken.has(key); copy++) key = `${id}-${copy}`;
  taken.add(key);
  return key;
}
