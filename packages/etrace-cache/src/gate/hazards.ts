import type { Declaration } from "./declarations.ts";
import { type DeclarationRow, declares, type Outline, type Row } from "./outline.ts";
import type { RowDifference } from "./residual.ts";
import { digestConflictOf, hazardOf, isLower } from "./versions.ts";

/** The declarations that a change adds. */
export function pinsOf({ rows }: Outline): DeclarationRow[] {
  return rows.filter(declares).filter(({ marker }) => marker === "+");
}

/**
 * What keeps a change from being routine, whichever review it is compared with. Every remembered
 * change counts here, however it was reviewed: otherwise a tampered copy of the last bump would
 * pass as the successor of the one before.
 */
export function hazardsOf(change: Outline, remembered: readonly Outline[]): RowDifference[] {
  const notes = new Map<Row, string>();
  const pins = pinsOf(change);
  const known = remembered.flatMap(pinsOf);
  const highest = new Map<string, Declaration>();
  for (const pin of known) {
    const best = highest.get(placeOf(pin));
    if (!best || isLower(best, pin.declaration)) highest.set(placeOf(pin), pin.declaration);
  }
  const firstSeen = new Map<string, Declaration>();
  for (const { declaration } of [...known, ...pins]) {
    for (const key of identitiesOf(declaration)) {
      if (!firstSeen.has(key)) firstSeen.set(key, declaration);
    }
  }

  for (const pin of pins) {
    const best = highest.get(placeOf(pin));
    if (best && isLower(pin.declaration, best)) {
      notes.set(pin, `lower than the remembered ${best.versions.join(", ")}`);
    }
    for (const key of identitiesOf(pin.declaration)) {
      const conflict = digestConflictOf(firstSeen.get(key) ?? pin.declaration, pin.declaration);
      if (conflict) notes.set(pin, conflict);
    }
  }
  for (const { from, to } of change.bumps) {
    const hazard = hazardOf(from.declaration, to.declaration);
    if (hazard) notes.set(to, hazard);
  }
  const binaries = new Set(change.files.filter((file) => file.binary).map((file) => file.path));
  for (const row of change.rows) {
    if (row.marker === "#" && binaries.has(row.path)) notes.set(row, "the diff hides its content");
  }
  return Array.from(notes, ([row, note]) => ({ row, kind: "code", side: "now", note }));
}

/** One dependency in one file. */
export function placeOf({ path, declaration }: DeclarationRow): string {
  return JSON.stringify([path, declaration.name]);
}

function identitiesOf({ name, versions, digest }: Declaration): string[] {
  return digest === null ? [] : [JSON.stringify([name, versions]), JSON.stringify([name, digest])];
}
