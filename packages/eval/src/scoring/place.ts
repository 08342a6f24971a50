import type { FileDiff, Location } from "@revtrace/core";
import type { Label } from "../cases/labels.ts";

/** People comment a line or two away from the code that a model would quote. */
export const LINE_TOLERANCE = 2;

/** Lines of the new side. */
export type Place = Pick<Label, "path" | "startLine" | "endLine">;

/** Deleted lines stand where they were: on what replaced them, or else on the line that follows. */
export function locateFinding(finding: Location, files: readonly FileDiff[]): Place | undefined {
  const { path, line, endLine, side } = finding;
  if (side === "new") return { path, startLine: line, endLine };
  for (const hunk of files.find((file) => file.path === path)?.hunks ?? []) {
    const at = hunk.lines.findIndex(({ oldLine }) => oldLine === line);
    if (at === -1) continue;
    const before = hunk.lines.slice(0, at).filter(({ kind }) => kind !== "deleted");
    const rest = hunk.lines.slice(at);
    const end = rest.findIndex(({ kind }) => kind === "context");
    const added = (end === -1 ? rest : rest.slice(0, end)).filter(({ kind }) => kind === "added");
    const startLine = hunk.newStart + before.length;
    return { path, startLine, endLine: added.at(-1)?.newLine ?? startLine };
  }
  return undefined;
}

/** In lines: 0 where they overlap, 1 for neighbours, and infinite across files. */
export function distanceBetween(a: Place, b: Place): number {
  if (a.path !== b.path) return Infinity;
  return Math.max(0, a.startLine - b.endLine, b.startLine - a.endLine);
}

/** Whether a finding on some line of the diff could be near enough. */
export function isWithinReach(label: Place, files: readonly FileDiff[]): boolean {
  return files.some(({ path, hunks }) =>
    hunks.some(({ newStart, lines }) => {
      const endLine = lines.findLast(({ newLine }) => newLine !== null)?.newLine ?? newStart;
      return distanceBetween(label, { path, startLine: newStart, endLine }) <= LINE_TOLERANCE;
    }),
  );
}
