import { isGrave, type PlacedDismissal } from "@revtrace/core/internal";
import { hashJson } from "../../shared/digest.ts";
import type { Candidate } from "../candidate.ts";

const MOST_PER_PATTERN = 3;
const MOST_IN_A_PROMPT = 6;

/** A dismissal's reason, as the verifier is shown it. */
export interface Precedent {
  dismissal: PlacedDismissal;
  /** The candidates that it may bear on, counting from 1. */
  candidates: number[];
}

/**
 * Hashes what the verifier is shown of a dismissal. A cached review holds only while that is
 * unchanged.
 */
export function hashPrecedent({ pattern, path, title, reason }: PlacedDismissal): string {
  return hashJson([pattern, path, title, reason]).slice(0, 16);
}

/** A withdrawal's reason is a model's, from one pull request, so no cached review may rest on it. */
export function givesPrecedent(dismissal: PlacedDismissal): boolean {
  return dismissal.from !== "reply" && Boolean(dismissal.reason) && !isGrave(dismissal);
}

/** `isSettled` names the candidates that are to be judged by the code alone. */
export function selectPrecedents(
  candidates: readonly Candidate[],
  dismissals: readonly PlacedDismissal[],
  isSettled: (candidate: Candidate) => boolean,
): Precedent[] {
  const byPattern = Map.groupBy(
    candidates.map((candidate, at) => ({ ...candidate, number: at + 1 })),
    ({ claim, finding }) => (finding ?? claim).pattern,
  );
  const precedents = [...byPattern].flatMap(([pattern, alike]) => {
    const undecided = alike.filter((candidate) => !isSettled(candidate));
    // All candidates share one prompt, so one critical or security candidate withholds its
    // pattern's dismissals from all.
    if (undecided.length === 0 || alike.some(({ claim }) => isGrave(claim))) return [];
    const isNear = ({ path }: PlacedDismissal): number =>
      Number(undecided.some(({ claim, finding }) => (finding ?? claim).path === path));
    const nearestFirst = dismissals
      .filter((dismissal) => dismissal.pattern === pattern && givesPrecedent(dismissal))
      .sort((a, b) => isNear(b) - isNear(a));
    // A finding's places were dismissed for one reason, which is shown once.
    return [...Map.groupBy(nearestFirst, ({ id, reason }) => `${id} ${reason}`).values()]
      .flatMap((places) => places.slice(0, 1))
      .slice(0, MOST_PER_PATTERN)
      .map((dismissal) => ({ dismissal, candidates: undecided.map(({ number }) => number) }));
  });
  return precedents.slice(0, MOST_IN_A_PROMPT);
}
