import type { Declaration } from "./declarations.ts";
import {
  type DeclarationRow,
  declares,
  listMoveRows,
  type Outline,
  type Row,
  toRow,
} from "./outline.ts";
import type { RowDifference } from "./residual.ts";
import { describeDigestConflict, describeHazard, isLower, takeHigherVersions } from "./versions.ts";

/** The declarations that a change adds. */
export function listAddedDeclarations({ rows, lockfiles }: Outline): DeclarationRow[] {
  const added = rows.filter(declares).filter(({ marker }) => marker === "+");
  return [...added, ...listMoveRows(lockfiles)];
}

/**
 * What keeps a change from being routine, whichever review it is compared with. Every remembered
 * change counts here, however it was reviewed: otherwise a tampered copy of the last bump would
 * pass as the successor of the one before.
 */
export function findHazards(change: Outline, remembered: readonly Outline[]): RowDifference[] {
  const pins = listAddedDeclarations(change);
  const known = remembered.flatMap(listAddedDeclarations);
  // One note for each row; the later kinds say more.
  const notes = new Map([
    ...listLockfileDoubts(change),
    ...findDowngrades(pins, known),
    ...findDigestConflicts(pins, known),
    ...findHazardousBumps(change),
    ...hiddenContents(change),
  ]);
  return Array.from(notes, ([row, note]) => ({ row, kind: "code", side: "now", note }));
}

/** One dependency in one file. */
export function toDependencyKey({ path, declaration }: DeclarationRow): string {
  return JSON.stringify([path, declaration.name]);
}

type Notes = Generator<[Row, string]>;

function* findDowngrades(pins: readonly DeclarationRow[], known: readonly DeclarationRow[]): Notes {
  const highest = new Map<string, Declaration>();
  for (const pin of known) {
    const best = highest.get(toDependencyKey(pin));
    highest.set(
      toDependencyKey(pin),
      best ? takeHigherVersions(best, pin.declaration) : pin.declaration,
    );
  }
  for (const pin of pins) {
    const best = highest.get(toDependencyKey(pin));
    if (best && isLower(pin.declaration, best)) {
      yield [pin, `lower than the remembered ${best.versions.join(", ")}`];
    }
  }
}

/** In any file, and within the change itself, a dependency's version and digest go together. */
function* findDigestConflicts(
  pins: readonly DeclarationRow[],
  known: readonly DeclarationRow[],
): Notes {
  const first = new Map<string, Declaration>();
  const conflicts = new Map<string, string>();
  for (const { declaration } of [...known, ...pins]) {
    for (const key of listIdentities(declaration)) {
      if (!first.has(key)) first.set(key, declaration);
      const conflict = describeDigestConflict(first.get(key) ?? declaration, declaration);
      if (conflict) conflicts.set(key, conflict);
    }
  }
  for (const pin of pins) {
    const [conflict] = listIdentities(pin.declaration).flatMap((key) => conflicts.get(key) ?? []);
    if (conflict) yield [pin, conflict];
  }
}

function* findHazardousBumps({ bumps }: Outline): Notes {
  for (const { from, to } of bumps) {
    const hazard = describeHazard(from.declaration, to.declaration);
    if (hazard) yield [to, hazard];
  }
}

function* listLockfileDoubts({ lockfiles }: Outline): Notes {
  for (const { path, doubts } of lockfiles) {
    for (const { note, line } of doubts) {
      yield [toRow(path, line ? "+" : "#", line?.text ?? "a lockfile", null), note];
    }
  }
}

function* hiddenContents({ files, rows }: Outline): Notes {
  const binaries = new Set(files.filter(({ binary }) => binary).map(({ path }) => path));
  for (const row of rows) {
    if (row.marker === "#" && binaries.has(row.path)) yield [row, "the diff hides its content"];
  }
}

function listIdentities({ name, versions, digest }: Declaration): string[] {
  return digest === null ? [] : [JSON.stringify([name, versions]), JSON.stringify([name, digest])];
}
