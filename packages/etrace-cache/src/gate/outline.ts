import { hashParts } from "../hash.ts";
import { type FileSignature, readLineText } from "../signature.ts";
import { createDeclarationReader, type Declaration } from "./declarations.ts";
import { type LockfileOutline, outlineLockfile } from "./lockfile.ts";

/** A line of a change, or the header of a file or a hunk, as the gate compares it. */
export interface Row {
  path: string;
  /** `+`, `-` or a space for a line, `@` for a hunk's section, and `#` for a file's header. */
  marker: string;
  /** Signed, without the marker. */
  text: string;
  /** Equal for rows that differ in nothing but versions and digests. */
  shape: string;
  declaration: Declaration | null;
}

export interface DeclarationRow extends Row {
  declaration: Declaration;
}

/** A deleted line and the added line in its place, which differ only in versions and digests. */
export interface Bump {
  from: DeclarationRow;
  to: DeclarationRow;
  /** Equal across changes for bumps of one declaration amid the same code; unique within one. */
  place: string;
}

export interface Outline {
  files: readonly FileSignature[];
  rows: Row[];
  bumps: Bump[];
  /** A routine one has only its header among the rows. */
  lockfiles: LockfileOutline[];
  /** Apart from its lockfiles, the change consists of its bumps and nothing else. */
  bumpsOnly: boolean;
}

const CONTEXT_LINES = 3;
/** A blank line or a comment. */
const BLANK_OR_COMMENT = /^\s*(?:$|#|\/\/)/;

export function buildOutline(files: readonly FileSignature[]): Outline {
  const rows: Row[] = [];
  const bumps: Bump[] = [];
  const repeats = new Map<string, number>();
  const lockfiles: LockfileOutline[] = [];
  for (const file of files) {
    rows.push(toRow(file.path, "#", renderFileHeader(file), null));
    const lockfile = outlineLockfile(file);
    if (lockfile) lockfiles.push(lockfile);
    if (lockfile?.doubts.length === 0) continue;
    for (const { section, lines } of file.hunks) {
      const read = createDeclarationReader(file.path);
      const head = toRow(file.path, "@", section, read(section));
      rows.push(head);
      const body = lines.map((line) =>
        toRow(file.path, line.charAt(0), line.slice(1), read(line.slice(1))),
      );
      for (const row of body) rows.push(row);
      for (const bump of findBumps(head, body)) {
        const repeat = repeats.get(bump.place) ?? 0;
        repeats.set(bump.place, repeat + 1);
        bumps.push({ ...bump, place: `${bump.place}:${repeat}` });
      }
    }
  }
  const locked = new Set(lockfiles.map(({ path }) => path));
  const changed = rows.filter(({ marker, path }) => "+-".includes(marker) && !locked.has(path));
  const bumpsOnly = files.every(isPlainEdit) && changed.length === 2 * bumps.length;
  return { files, rows, bumps, lockfiles, bumpsOnly };
}

export function declares(row: Row | undefined): row is DeclarationRow {
  return Boolean(row?.declaration);
}

/** The releases that its lockfiles bring in, each as one added row. */
export function listMoveRows(lockfiles: readonly LockfileOutline[]): DeclarationRow[] {
  return lockfiles.flatMap(({ path, moves }) =>
    moves.map(({ text, declaration }) => ({ ...toRow(path, "+", text, null), declaration })),
  );
}

export function toRow(
  path: string,
  marker: string,
  text: string,
  declaration: Declaration | null,
): Row {
  return { path, marker, text, shape: marker + (declaration?.template ?? text), declaration };
}

function renderFileHeader({
  path,
  previousPath,
  change,
  oldMode,
  newMode,
  binary,
}: FileSignature): string {
  // Only git's diffs state the mode of a plain file, and that is no difference.
  const [from, to] = [oldMode ?? "100644", newMode ?? "100644"];
  const source = previousPath === null ? "" : ` from ${JSON.stringify(previousPath)}`;
  const modes = from === "100644" && to === from ? "" : `, mode ${from} to ${to}`;
  return `${change} ${binary ? "binary " : ""}${JSON.stringify(path)}${source}${modes}`;
}

function isPlainEdit({ change, oldMode, newMode, binary, hunks }: FileSignature): boolean {
  return change === "modified" && oldMode === newMode && !binary && hunks.length > 0;
}

/** Pairs the nth line of each deleted run with the nth of the added run after it. */
function* findBumps(section: Row, hunk: readonly Row[]): Generator<Bump> {
  const newSide = hunk.filter(({ marker }) => marker !== "-");
  let deleted: Row[] = [];
  let paired = 0;
  let position = 0;
  for (const [index, to] of hunk.entries()) {
    if (to.marker === " " || (to.marker === "-" && hunk[index - 1]?.marker !== "-")) {
      [deleted, paired] = [[], 0];
    }
    if (to.marker === "-") {
      deleted.push(to);
      continue;
    }
    const from = deleted[paired++];
    if (declares(from) && declares(to) && isBump(from, to)) {
      const start = Math.max(0, position - CONTEXT_LINES);
      const around = [section, ...newSide.slice(start, position + CONTEXT_LINES + 1)];
      // Neighbouring dependencies and their comments come and go; the code around them counts.
      const code = around.filter(
        (row) => row === to || !(row.declaration || BLANK_OR_COMMENT.test(readLineText(row.text))),
      );
      const shapes = code.map(({ shape }) => shape);
      yield { from, to, place: hashParts(to.path, to.declaration.name, shapes) };
    }
    position++;
  }
}

function isBump(from: DeclarationRow, to: DeclarationRow): boolean {
  return from.declaration.template === to.declaration.template && from.text !== to.text;
}
