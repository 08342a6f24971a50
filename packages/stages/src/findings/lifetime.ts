// The rule of a finding's life: it leaves only by a verdict, a dismissal or the removal of its code.
// A model's silence, a lower rating, or another finding on its lines never ends it. The rule holds
// for each of its places.
import type { Finding, FollowUp, ReviewState } from "@revtrace/core";
import { compareSeverity, overlaps } from "@revtrace/core/internal";
import { Dismissals } from "./dismissals/cover.ts";
import { LineIndex } from "./line-index.ts";
import { defectKind, hasSameTitle } from "./same-defect.ts";

export type FindingFacts = Pick<
  ReviewState,
  | "analyzerFindings"
  | "unitResults"
  | "reused"
  | "earlier"
  | "dismissals"
  | "toolsRun"
  | "causeGroups"
>;

export interface Fate extends Pick<FollowUp, "id" | "outcome"> {
  reason?: string;
  /** An open one as it now stands, unless its file could not be read. */
  finding?: Finding;
}

/** What becomes of each earlier finding, given all that this review `found`. */
export function decideFates(
  facts: FindingFacts,
  found: readonly Finding[],
  isDismissed: (finding: Finding) => boolean,
): Fate[] {
  const cleared = findCleared(facts);
  const brokenChecks = new Map(
    facts.analyzerFindings
      .filter((one) => defectKind(one) !== one.pattern)
      .map((one) => [one.id, one]),
  );
  const foundByLine = LineIndex.of(found);
  const earlierByLine = LineIndex.of(facts.earlier.flatMap(({ finding }) => finding ?? []));
  const isEarlier = (one: Finding): boolean =>
    earlierByLine.on(one).some((earlier) => hasSameTitle(one, earlier));
  const findAgain = (finding: Finding): Finding | undefined =>
    foundByLine
      .on(finding)
      .filter((one) => defectKind(one) === defectKind(finding))
      .find((one) => hasSameTitle(one, finding) || !isEarlier(one));

  return facts.earlier.map(({ id, finding: placed, unread }): Fate => {
    // A broken test has no line of its own, so it is known by its id wherever it is placed.
    const before = brokenChecks.get(id) ?? placed;
    if (!before) return { id, outcome: unread ? "open" : "gone" };
    const reason = cleared.get(id);
    // A verdict ends the earlier rating, so if it is found again the new one counts.
    const finding = reason === undefined ? before : findAgain(before);
    if (!finding) return { id, outcome: "cleared", reason: reason ?? "" };
    return isDismissed(finding) ? { id, outcome: "dismissed" } : { id, outcome: "open", finding };
  });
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
  const byTools = LineIndex.of(facts.analyzerFindings);
  const dismissals = new Dismissals(facts.dismissals);
  return facts.earlier.flatMap(({ id, finding }) => {
    if (!finding || facts.toolsRun.includes(finding.source)) return [];
    const isSettled =
      dismissals.thatMayCover(finding).some((one) => hasSameTitle(one, finding)) ||
      findSuccessor(finding, byTools.on(finding))?.pattern === finding.pattern;
    return isSettled ? [] : { id, finding };
  });
}

/** Whether `finding` counts at the gate wherever `other` does. */
export function weighsAsMuch(finding: Finding, other: Finding): boolean {
  return (
    finding.verdict === "verified" &&
    (!finding.advice || other.advice === true) &&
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
