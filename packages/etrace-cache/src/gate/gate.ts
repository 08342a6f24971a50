import { compareBumps, compareChanges, haveSameShape } from "./compare.ts";
import { findHazards } from "./hazards.ts";
import type { Bump, Outline } from "./outline.ts";
import { type Residual, type RowDifference, toResidual } from "./residual.ts";

interface OutlinedReview {
  outline: Outline;
}

export interface Match<T> {
  /** The reviews that the residual is relative to. */
  past: T[];
  residual: Residual;
}

/**
 * The reviews among `precedents` (best first) that leave no code in the residual: one of the same
 * shape, or for a change made only of bumps, several that add up to it.
 */
export function findRoutineMatch<T extends OutlinedReview>(
  change: Outline,
  precedents: readonly T[],
  remembered: readonly OutlinedReview[],
): Match<T> | null {
  const alike = precedents
    .filter(({ outline }) => haveSameShape(change, outline))
    .map((past) => ({ past: [past], residual: toResidual(compareChanges(change, past.outline)) }));
  const identical = alike.find(({ residual }) => residual.kind === "none");
  if (identical && !change.files.some((file) => file.binary)) return identical;

  const outlines = remembered.map(({ outline }) => outline);
  if (findHazards(change, outlines).length > 0) return null;
  return assemble(change, precedents) ?? alike.find((m) => m.residual.kind === "values") ?? null;
}

/** How the change differs from one past review. A hazardous bump counts as a difference in code. */
export function matchWith<T extends OutlinedReview>(
  change: Outline,
  past: T,
  remembered: readonly OutlinedReview[],
): Match<T> {
  const routine = findRoutineMatch(change, [past], remembered);
  if (routine) return routine;
  const outlines = remembered.map(({ outline }) => outline);
  const hazards = findHazards(change, outlines);
  const marked = new Set(hazards.map(({ row }) => row));
  const others = compareChanges(change, past.outline).filter(({ row }) => !marked.has(row));
  return { past: [past], residual: toResidual([...hazards, ...others]) };
}

/**
 * A review counts only whole: if it also held code, or a bump that this change leaves out, that
 * may be what made the rest of it safe.
 */
function assemble<T extends OutlinedReview>(
  change: Outline,
  precedents: readonly T[],
): Match<T> | null {
  if (!change.bumpsOnly) return null;
  const places = new Set(change.bumps.map(({ place }) => place));
  const parts = precedents
    .filter(({ outline }) => outline.bumpsOnly && outline.bumps.every((b) => places.has(b.place)))
    .sort((a, b) => b.outline.bumps.length - a.outline.bumps.length);

  const past: T[] = [];
  const covered = new Map<string, Bump>();
  for (const part of parts) {
    const fresh = part.outline.bumps.filter(({ place }) => !covered.has(place));
    if (fresh.length > 0) past.push(part);
    for (const bump of fresh) covered.set(bump.place, bump);
  }
  const differences: RowDifference[] = [];
  for (const bump of change.bumps) {
    const precedent = covered.get(bump.place);
    if (!precedent) return null;
    differences.push(compareBumps(bump, precedent));
  }
  return { past, residual: toResidual(differences) };
}
