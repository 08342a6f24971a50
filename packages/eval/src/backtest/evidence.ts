// The code that a backtest shows of a change and of its fix, always masked.
import { type FileDiff, InputError, parseDiff } from "@revtrace/core";
import { matchPaths, withLineCounts } from "@revtrace/core/internal";
import { maskFiles } from "@revtrace/stages/internal";
import type { Label } from "../cases/labels.ts";
import { isCodePath } from "./mine/code.ts";
import type { RealFix, ShippedBug } from "./result.ts";
import type { FixCommit } from "./round.ts";
import type { Session } from "./session.ts";

type Reader = Pick<Session, "repository" | "ignore">;

const MOST_LINES_OF_A_FIX = 200;
const MOST_LINES_OF_AN_EXCERPT = 40;
const LINES_AROUND = 3;

/** Without the files that the config ignores. None if git can't give the diff. */
export async function readMaskedFiles(
  { repository, ignore }: Reader,
  { base, head }: { base: string; head: string },
): Promise<FileDiff[]> {
  const isIgnored = matchPaths(ignore);
  try {
    const diff = await repository.diffAt({ base, head }, { loadIgnored: async () => isIgnored });
    const files = parseDiff(diff).files.filter(
      ({ path, previousPath }) => !isIgnored(path) && !isIgnored(previousPath ?? path),
    );
    return await maskFiles(files, repository.workspaceAt({ base, head }));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

export async function readFix(
  reader: Reader,
  { base, ...fix }: FixCommit,
  label: Label,
): Promise<RealFix> {
  return { ...fix, ...cutFix(await readMaskedFiles(reader, { base, head: fix.commit }), label) };
}

/** The label's file comes first, then other code, then tests and docs. */
function cutFix(all: readonly FileDiff[], label: Label): Pick<RealFix, "files" | "isCut"> {
  const rank = ({ path, previousPath }: FileDiff): number =>
    [path, previousPath].includes(label.path) ? 0 : isCodePath(path) ? 1 : 2;
  let room = MOST_LINES_OF_A_FIX;
  const files = all
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((file) => {
      const hunks = file.hunks.flatMap((hunk) => {
        const lines = hunk.lines.slice(0, Math.max(room, 0));
        room -= hunk.lines.length;
        return lines.length > 0 ? { ...hunk, lines } : [];
      });
      return hunks.length > 0 ? withLineCounts({ ...file, hunks }) : [];
    });
  return { files, isCut: room < 0 };
}

export function findExcerpt(files: readonly FileDiff[], label: Label): ShippedBug["excerpt"] {
  for (const { lines, newStart } of files.find(({ path }) => path === label.path)?.hunks ?? []) {
    // A deleted line stands where the next new one does.
    let next = newStart;
    const near = lines.filter(({ newLine }) => {
      const at = newLine ?? next;
      next = newLine === null ? next : newLine + 1;
      return at >= label.startLine - LINES_AROUND && at <= label.endLine + LINES_AROUND;
    });
    if (near.some(({ kind }) => kind !== "context")) return near.slice(0, MOST_LINES_OF_AN_EXCERPT);
  }
  return [];
}
