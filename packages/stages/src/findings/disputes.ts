// What a reply in a finding's thread can change. The verifier only advises: these rules decide.
import {
  type Dispute,
  type DisputeAnswer,
  type Finding,
  listPlaces,
  type ReviewState,
} from "@revtrace/core";
import { cutAfter, isGrave, PlacedDismissal } from "@revtrace/core/internal";
import type { FindingFacts } from "./lifetime.ts";
import type { DisputeVerdict } from "./replies.ts";
import { settleFindings } from "./settle.ts";

const MOST_REPLIES = 10;
const LONGEST_REPLY = 4000;
const LONGEST_REASON = 600;

export interface OpenDispute extends Pick<Dispute, "id" | "replies"> {
  places: Finding[];
  /** By its earlier rating, or by this review's. */
  grave: boolean;
}

export type Ruling = Pick<DisputeAnswer, "outcome" | "reason">;

/** Masks before it cuts, since half of a secret would go unrecognised. */
export function maskDispute(dispute: Dispute, mask: (text: string) => string): Dispute {
  const replies = dispute.replies
    .slice(-MOST_REPLIES)
    .map((reply) => ({ ...reply, text: cutAfter(mask(reply.text), LONGEST_REPLY) }));
  return { ...dispute, replies };
}

/** Leaves out what this review has settled anyway, and what has a place that it could not read. */
export function findOpenDisputes(
  facts: FindingFacts & Pick<ReviewState, "disputes">,
): OpenDispute[] {
  const { findings, followUps } = settleFindings(facts, {});
  const open = new Map(followUps.flatMap((one) => (one.outcome === "open" ? [[one.id, one]] : [])));
  const graveNow = new Set(
    findings.flatMap(listPlaces).flatMap((one) => (isGrave(one) ? one.id : [])),
  );
  const placed = new Map(facts.earlier.map(({ id, finding }) => [id, finding]));
  return facts.disputes.flatMap((dispute) => {
    const standing = dispute.places.flatMap((id) => open.get(id) ?? []);
    const places = standing.flatMap(({ id }) => placed.get(id) ?? []);
    if (places.length === 0 || places.length < standing.length) return [];
    const isRaised = standing.some((one) => graveNow.has(one.placeId ?? one.findingId ?? ""));
    return { ...dispute, places, grave: isRaised || places.some(isGrave) };
  });
}

/** A finding is withdrawn only as a whole, so one place that holds keeps it. */
export function decideRuling({ grave }: OpenDispute, verdicts: readonly DisputeVerdict[]): Ruling {
  const upheld = verdicts.find(({ accepted }) => accepted);
  const reason = cutAfter((upheld ?? verdicts[0])?.reason.trim() ?? "", LONGEST_REASON);
  if (upheld) return { outcome: "stands", reason };
  return { outcome: grave ? "grave" : "withdrawn", reason };
}

export function toAnswer({ id, replies }: OpenDispute, ruling: Ruling): DisputeAnswer {
  const { id: replyId = 0, by = null } = replies.findLast((reply) => reply.by !== null) ?? {};
  return { id, replyId, by, ...ruling };
}

/** A withdrawal is a dismissal, so it applies after the cache and lasts while its code is the same. */
export function toWithdrawals({ places }: OpenDispute, answer: DisputeAnswer): PlacedDismissal[] {
  if (answer.outcome !== "withdrawn") return [];
  return places.map((finding) =>
    PlacedDismissal.parse({ ...finding, ...answer, from: "reply", location: finding }),
  );
}
