import type { ContextSnippet, FileDiff } from "@revtrace/core";

export function isPureRename({ change, hunks, binary, oldMode, newMode }: FileDiff): boolean {
  return change === "renamed" && hunks.length === 0 && !binary && oldMode === newMode;
}

export function isMention({ role }: ContextSnippet): boolean {
  return role === "mention";
}

/** The path that a renamed or deleted file leaves empty. */
export function findVacatedPath({ change, path, previousPath }: FileDiff): string | undefined {
  if (change === "deleted") return path;
  return change === "renamed" ? (previousPath ?? undefined) : undefined;
}

/** A rename as the move of a folder, and the path inside it. Undefined if the file's name changes. */
export function findFolderMove({
  path,
  previousPath,
}: FileDiff): { from: string; to: string; inside: string } | undefined {
  const [before, after] = [previousPath?.split("/") ?? [], path.split("/")];
  const shared: string[] = [];
  while (before.length > 0 && before.at(-1) === after.at(-1)) {
    shared.unshift(after.pop() ?? "");
    before.pop();
  }
  if (shared.length === 0) return undefined;
  return {
    from: `${before.join("/") || "."}/`,
    to: `${after.join("/") || "."}/`,
    inside: shared.join("/"),
  };
}
