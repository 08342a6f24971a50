import { diffArrays } from "diff";
import type { Declaration } from "./declarations.ts";
import { type Bump, declares, listMoveRows, type Outline, type Row, toRow } from "./outline.ts";
import type { RowDifference } from "./residual.ts";
import { describeHazard } from "./versions.ts";

/** Bounds the alignment's cost per row. Past it, a file's rows are all listed as different. */
const MAX_EDITS_PER_FILE = 200;

/** The two changes differ in nothing but versions and digests, or not at all. */
export function haveSameShape(change: Outline, past: Outline): boolean {
  return (
    change.rows.length === past.rows.length &&
    change.rows.every((row, index) => row.shape === past.rows[index]?.shape)
  );
}

/** Every row that one change has and the other lacks in that place, file by file. */
export function compareChanges(change: Outline, past: Outline): RowDifference[] {
  const bumped = new Set<Row>(change.bumps.flatMap(({ from, to }) => [from, to]));
  const files = Map.groupBy(change.rows, ({ path }) => path);
  const pastFiles = Map.groupBy(past.rows, ({ path }) => path);
  const inRows = [...new Set([...files.keys(), ...pastFiles.keys()])].flatMap((path) =>
    align(files.get(path) ?? [], pastFiles.get(path) ?? []).flatMap(
      ([now, then]): RowDifference[] => {
        if (now && then) {
          if (now.text === then.text) return [];
          // A bump is judged by its own two lines, and those around it matter only to other changes.
          const isContext = now.marker === " " || now.marker === "@";
          return [compareValues(now, then, bumped.has(now) || (isContext && change.bumpsOnly))];
        }
        if (now) return [{ row: now, kind: "code", side: "now", note: null }];
        return then ? [{ row: then, kind: "code", side: "past", note: null }] : [];
      },
    ),
  );
  return [...inRows, ...compareLockfiles(change, [past])];
}

/** The moves of each routine lockfile whose very patch none of the past changes had. */
export function compareLockfiles(change: Outline, pasts: readonly Outline[]): RowDifference[] {
  const known = new Set(pasts.flatMap(({ lockfiles }) => lockfiles.map(({ digest }) => digest)));
  return change.lockfiles
    .filter(({ digest, doubts }) => doubts.length === 0 && !known.has(digest))
    .flatMap((lockfile) =>
      lockfile.moves.length > 0
        ? listMoveRows([lockfile])
        : [toRow(lockfile.path, "#", "no new release", null)],
    )
    .map((row) => ({ row, kind: "value", side: "now", note: null }));
}

export function compareBumps({ to }: Bump, past: Bump | undefined): RowDifference {
  const note =
    past &&
    `was ${formatVersions(past.from.declaration)} to ${formatVersions(past.to.declaration)}`;
  return { row: to, kind: "value", side: "now", note: note ?? null };
}

type Pair = [now: Row | undefined, then: Row | undefined];

function align(now: readonly Row[], then: readonly Row[]): Pair[] {
  const shapes = (rows: readonly Row[]): string[] => rows.map(({ shape }) => shape);
  const runs = diffArrays(shapes(then), shapes(now), { maxEditLength: MAX_EDITS_PER_FILE }) ?? [
    { added: true, removed: false, count: now.length },
    { added: false, removed: true, count: then.length },
  ];
  const [nowRows, thenRows] = [now.values(), then.values()];
  return runs.flatMap(({ added, removed, count }) =>
    Array.from(
      { length: count },
      (): Pair => [
        removed ? undefined : nowRows.next().value,
        added ? undefined : thenRows.next().value,
      ],
    ),
  );
}

function compareValues(now: Row, then: Row, isJudged: boolean): RowDifference {
  const row = { row: now, side: "now" } as const;
  if (!declares(now) || !declares(then)) return { ...row, kind: "code", note: null };
  const was = `was ${formatVersions(then.declaration)}`;
  if (isJudged) return { ...row, kind: "value", note: was };
  const hazard =
    now.marker === "-"
      ? "another version is removed"
      : describeHazard(then.declaration, now.declaration);
  return { ...row, kind: hazard ? "code" : "value", note: hazard ? `${hazard}; ${was}` : was };
}

function formatVersions({ versions }: Declaration): string {
  return versions.join(", ");
}
