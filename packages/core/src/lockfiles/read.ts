import type { DiffLine, FileDiff, Hunk } from "../diff/model.ts";
import { type Entry, type LockfileSide, readSide } from "./entries.ts";
import { findFormat } from "./formats.ts";

/** As much of a lockfile as its diff shows, before and after. */
export interface LockfileChange {
  before: LockfileSide;
  after: LockfileSide;
  /** Every changed line is understood, and nothing else about the file has changed. */
  isUnderstood: boolean;
}

type Patch = Pick<FileDiff, "path" | "previousPath" | "oldMode" | "newMode" | "binary"> & {
  hunks: readonly Pick<Hunk, "lines">[];
};

const REGULAR_FILE = "100644";

/** JSON whose keys are told apart by their indent, and the width of one level in each. */
const INDENT_STEPS = new Map([
  ["composer.lock", 4],
  ["Pipfile.lock", 4],
  ["packages.lock.json", 2],
]);

export function isLockfile(path: string): boolean {
  return findFormat(path) !== undefined;
}

/** Undefined for any other file, and for a lockfile whose diff shows no line. */
export function readLockfile(file: Patch): LockfileChange | undefined {
  const { path, previousPath, oldMode, newMode, hunks } = file;
  const format = findFormat(path);
  if (!format || file.binary || hunks.length === 0) return undefined;
  const [before, after] = [readSide(hunks, "old", format), readSide(hunks, "new", format)];
  const step = INDENT_STEPS.get(path.slice(path.lastIndexOf("/") + 1));
  const isUnderstood =
    // A rename brings in lines that no hunk shows, and a link or a program is no lockfile.
    findFormat(previousPath ?? path) === format &&
    [oldMode, newMode].every((mode) => mode === null || mode === REGULAR_FILE) &&
    before.unknown.length + after.unknown.length === 0 &&
    !(step && hunks.some(({ lines }) => isMisindented(lines, step))) &&
    ![...before.entries, ...after.entries].some(lacksNewVersion) &&
    !changesSection(before.entries, after.entries);
  return { before, after, isUnderstood };
}

/** Pipenv puts the version last, so a hunk can change a name or a checksum and stop short of it. */
function lacksNewVersion({ listed, isNameChanged, line, checksums }: Entry): boolean {
  const isChanged = isNameChanged || checksums.some((checksum) => checksum.line.changed);
  return Boolean(listed && isChanged && !line?.changed);
}

/** A package in another section has another source, and the hunks need not show which. */
function changesSection(before: readonly Entry[], after: readonly Entry[]): boolean {
  const listed = before.filter(({ section }) => section !== undefined);
  const pasts = Map.groupBy(listed, ({ name }) => name);
  return after.some(
    ({ name, section }) =>
      section !== undefined && pasts.get(name)?.every((past) => past.section !== section),
  );
}

/** JSON ignores indents, so a download's second `url` could otherwise pass for a funding page's. */
function isMisindented(lines: readonly DiffLine[], step: number): boolean {
  let expected: number | undefined;
  for (const { kind, text } of lines) {
    const content = text.trim();
    if (kind === "deleted" || content === "") continue;
    const indent = text.search(/\S/);
    const depth = /^[}\]]/.test(content) ? indent + step : indent;
    if (depth !== (expected ?? depth)) return true;
    expected = /[{[]$/.test(content) ? indent + step : indent;
  }
  return false;
}
