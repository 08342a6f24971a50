import { compareBumps, compareChanges, compareLockfiles, haveSameShape } from "./compare.ts";
import { findHazards, listAddedDeclarations, toDependencyKey } from "./hazards.ts";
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
 * Each direct dependency's bump needs a review of the same one. What is merely locked is judged by
 * its own lines, and needs only a review of bumps in the same file.
 */
function assemble<T extends OutlinedReview>(
  change: Outline,
  precedents: readonly T[],
): Match<T> | null {
  if (!change.bumpsOnly) return null;
  const places = new Set(change.bumps.map(({ place }) => place));
  const countShared = ({ outline }: T): number =>
    outline.bumps.filter(({ place }) => places.has(place)).length;
  const parts = precedents
    .filter(({ outline }) => outline.bumpsOnly && !leavesOutPartner(outline, places))
    .sort((a, b) => countShared(b) - countShared(a));

  const past: T[] = [];
  const covered = new Map<string, Bump>();
  for (const part of parts) {
    const fresh = part.outline.bumps.filter(
      ({ place }) => places.has(place) && !covered.has(place),
    );
    if (fresh.length > 0) past.push(part);
    for (const bump of fresh) covered.set(bump.place, bump);
  }
  const differences: RowDifference[] = [];
  for (const bump of change.bumps) {
    const precedent = covered.get(bump.place);
    if (!precedent && !bump.to.declaration.indirect) return null;
    differences.push(compareBumps(bump, precedent));
  }
  if (past.length === 0) past.push(...findLockfilePrecedent(change, parts));
  const outlines = past.map(({ outline }) => outline);
  const residual = toResidual([...differences, ...compareLockfiles(change, outlines)]);
  return past.length > 0 ? { past, residual } : null;
}

/** Dependencies that went to one version together may have to, as React and React DOM do. */
function leavesOutPartner({ bumps }: Outline, places: ReadonlySet<string>): boolean {
  const direct = bumps.filter(({ to }) => !to.declaration.indirect);
  const groups = Map.groupBy(direct, ({ to }) => to.declaration.versions.join());
  return [...groups.values()].some(
    (group) => new Set(group.map(({ place }) => places.has(place))).size > 1,
  );
}

/** The review that moved the most of the same packages, among those of one of the same files. */
function findLockfilePrecedent<T extends OutlinedReview>(
  change: Outline,
  parts: readonly T[],
): T[] {
  const paths = new Set(change.files.map(({ path }) => path));
  const moved = new Set(listAddedDeclarations(change).map(toDependencyKey));
  return parts
    .filter(({ outline }) => outline.files.some(({ path }) => paths.has(path)))
    .map((part) => {
      const keys = listAddedDeclarations(part.outline).map(toDependencyKey);
      return { part, shared: keys.filter((key) => moved.has(key)).length };
    })
    .sort((a, b) => b.shared - a.shared)
    .slice(0, 1)
    .map(({ part }) => part);
}
