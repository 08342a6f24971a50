// Compares what a run stored, with its secrets masked, to what a file holds now.
import type { FileDiff } from "@revtrace/core";

const MASK = /\[REDACTED:\w+\]/;

/** Line ends are left out, since git may convert them on checkout. */
function splitLines(text: string): string[] {
  return text.replace(/^\uFEFF/, "").split(/\r?\n/);
}

/** A mask stands for any text. */
function isSameLine(stored: string, line: string | undefined): boolean {
  const [first = "", ...parts] = stored.split(MASK);
  const last = parts.pop();
  if (last === undefined || line === undefined) return stored === line;
  let at = first.length;
  for (const part of parts) {
    const found = line.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return line.startsWith(first) && line.slice(at).endsWith(last);
}

export function isSameText(stored: string | null, text: string | null): boolean {
  if (stored === null || text === null) return stored === text;
  const [was, now] = [splitLines(stored), splitLines(text)];
  return was.length === now.length && was.every((line, at) => isSameLine(line, now[at]));
}

/** A bare diff tells only what its hunks show. */
export function holdsHunks(file: FileDiff | undefined, text: string | null): boolean {
  if (!file) return false;
  // The fix leaves what is no regular file, and says so.
  if (file.newMode?.startsWith("100") === false) return true;
  if (text === null || file.change === "deleted") return text === null && file.change === "deleted";
  const now = splitLines(text);
  return file.hunks
    .flatMap(({ lines }) => lines)
    .every(
      ({ text, newLine }) =>
        newLine === null || isSameLine(splitLines(text)[0] ?? "", now[newLine - 1]),
    );
}
