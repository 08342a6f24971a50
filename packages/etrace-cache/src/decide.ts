import type { Decision, ETraceMode } from "./decision.ts";
import { type ETrace, isFullReview } from "./etrace.ts";
import { findRoutineMatch, type Match, matchWith } from "./gate/gate.ts";
import type { Outline } from "./gate/outline.ts";
import type { Residual } from "./gate/residual.ts";
import { addsFindings, normalizeTags } from "./review.ts";

export interface Policy {
  /** The fingerprint of the model, prompts and config. A skeleton needs the same one. */
  reviewer?: string | undefined;
  /** Also trust reviews that were stored without a fingerprint. */
  trustAnonymous?: boolean | undefined;
  /** `skeleton` by default, which steps down to `pattern` by itself. */
  mode?: ETraceMode | undefined;
  /** False keeps `skeleton` when the residual holds code. */
  strict?: boolean | undefined;
  /**
   * What a change gets when one of its patches is identical to a remembered one. Choose `review`
   * if you reuse identical patches yourself: one that you could not reuse has something changed
   * under it.
   */
  identical?: "skeleton" | "review" | undefined;
}

export interface PastReview {
  etrace: ETrace;
  outline: Outline;
}

export interface Evidence {
  /** The top K above the threshold, nearest first. */
  similar: readonly [PastReview, ...PastReview[]];
  similarity: number;
  /** Reviews that share a patch, the change's shape or one of its dependencies, newest first. */
  related: readonly PastReview[];
}

const MAX_PATTERNS = 20;

export function decide(change: Outline, evidence: Evidence, policy: Policy): Decision {
  const { similar, related, similarity } = evidence;
  const { mode = "skeleton", strict = true } = policy;
  const remembered = [...new Set([...related, ...similar])];
  const isTrusted = ({ etrace }: PastReview): boolean =>
    isFullReview(etrace) &&
    (etrace.reviewer === (policy.reviewer ?? null) ||
      (etrace.reviewer === null && policy.trustAnonymous === true));
  const tags = normalizeTags(similar.flatMap(({ etrace }) => etrace.review.patterns ?? []));
  const base = { similarity, patterns: tags.slice(0, MAX_PATTERNS) };
  const against = (past: PastReview): Match<PastReview> => matchWith(change, past, remembered);
  const hit = (tier: "skeleton" | "adapt", match: Match<PastReview>, why: string): Decision => ({
    ...base,
    tier,
    why,
    residual: match.residual,
    past: match.past.map(({ etrace: { title, review } }) => ({
      title,
      summary: review.summary ?? "",
      findings: review.findings,
    })),
  });
  const pattern = (why: string, { residual } = against(similar[0])): Decision => ({
    ...base,
    tier: "pattern",
    why,
    residual,
    past: [],
  });

  if (mode === "pattern") return pattern("A similar change was reviewed, and the mode is pattern.");
  if (policy.identical === "review" && sharesPatch(change, remembered)) {
    return pattern("One of these patches was reviewed before, but something under it has changed.");
  }
  if (mode === "adapt") {
    const source = similar.find((p) => isTrusted(p) && p.etrace.review.findings.length > 0);
    return source
      ? hit("adapt", against(source), "A similar change had findings to adapt.")
      : pattern("No similar change has findings from a full review by this reviewer.");
  }

  const routine = findRoutineMatch(change, remembered.filter(isTrusted), remembered);
  if (routine && isOvertaken(routine.past, related)) {
    return pattern("A later review of this patch or dependency found more.", routine);
  }
  if (routine) return hit("skeleton", routine, describeResidual(routine.residual));
  const nearest = similar.find(isTrusted);
  const match = against(nearest ?? similar[0]);
  if (nearest && !strict) {
    return hit("skeleton", match, "The residual holds code, but `strict` is off.");
  }
  if (match.residual.kind === "code") return pattern(describeResidual(match.residual), match);
  return isFullReview(similar[0].etrace)
    ? pattern("The similar review was made with another model, prompt or config.", match)
    : pattern("The similar review was itself made from a hint, not in full.", match);
}

/** Whether a later review found more than the precedents did, so that reusing them would lose it. */
function isOvertaken(precedents: readonly PastReview[], related: readonly PastReview[]): boolean {
  const newestFirst = [...new Set([...related, ...precedents])].sort(
    (a, b) => b.etrace.storedAt - a.etrace.storedAt,
  );
  const oldest = newestFirst.findLastIndex((past) => precedents.includes(past));
  const reviews = precedents.map(({ etrace }) => etrace.review);
  return newestFirst.slice(0, oldest).some(({ etrace }) => addsFindings(etrace.review, reviews));
}

function sharesPatch({ files }: Outline, remembered: readonly PastReview[]): boolean {
  const digests = new Set(files.map(({ digest }) => digest));
  return remembered.some(({ etrace }) => etrace.files.some(({ digest }) => digests.has(digest)));
}

function describeResidual({ kind, differences: [first] }: Residual): string {
  if (!first) return "The same change was reviewed in full.";
  if (kind === "values") return "Only versions and digests differ from what was reviewed in full.";
  return `The residual holds code, in ${first.path}${first.note ? `: ${first.note}` : ""}.`;
}
