import { posix } from "node:path";
import type { FileDiff, Workspace } from "@revtrace/core";
import type { Guideline } from "@revtrace/core/internal";
import { formatList } from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import { listBothPaths } from "../shared/rules.ts";

/** Most specific to reviewing first, since what comes last is cut first. */
const GUIDELINE_NAMES = ["REVIEW.md", "AGENTS.md", "CLAUDE.md"];

/** The others are written for coding agents, and much in them is not about the code. */
export function isForReviews(guideline: string): boolean {
  return posix.basename(guideline) === "REVIEW.md";
}

/** The guideline files that could apply to a path, nearest folder first. */
export function guidelinePathsFor(path: string): string[] {
  const folders = Array.from(posix.normalize(path).matchAll(/\//g), ({ input, index }) =>
    input.slice(0, index + 1),
  );
  return [...folders.reverse(), ""].flatMap((folder) =>
    GUIDELINE_NAMES.map((name) => folder + name),
  );
}

/** From the base revision, so that a change can't write its own rules. */
export async function readGuidelines(
  paths: readonly string[],
  workspace: Workspace,
): Promise<Guideline[]> {
  const found = await Promise.all(
    [...new Set(paths.flatMap(guidelinePathsFor))].map(async (path) => {
      const text = (await workspace.readFile(path, "base"))?.trim().replaceAll("\r\n", "\n");
      return text ? [{ path, text: maskSecrets(text, { path }) }] : [];
    }),
  );
  return found.flat();
}

/** A link to a guideline beside it, as CLAUDE.md often is to AGENTS.md, loses nothing. */
export async function linkedGuidelineWarnings(
  paths: readonly string[],
  workspace: Workspace,
): Promise<string[]> {
  const unread: string[] = [];
  for (const path of new Set(paths.flatMap(guidelinePathsFor))) {
    const target = await workspace.readBaseLink?.(path);
    if (target && !GUIDELINE_NAMES.includes(posix.normalize(target))) unread.push(path);
  }
  if (unread.length === 0) return [];
  return [
    `Rules are not read through a symlink, so this review lacks ${formatList(unread)}. Commit the file in place of the link.`,
  ];
}

export function editedGuidelineWarnings(files: readonly FileDiff[]): string[] {
  const edited = files
    .flatMap(listBothPaths)
    .filter((path) => GUIDELINE_NAMES.includes(posix.basename(path)));
  if (edited.length === 0) return [];
  return [`The change edits ${formatList(edited)}. This review follows the base revision's rules.`];
}
