import type { DiffLine, FileDiff, Hunk, Snippet } from "@revtrace/core";
import { changesMode } from "./classify.ts";

/** Characters that could start a line of their own, or hide what a line says. */
const UNSEEN = /[^\P{Cc}\t]|[\p{Zl}\p{Zp}\p{Bidi_Control}\u200B\u2060\uFEFF\u{E0000}-\u{E007F}]/gu;

const MODE_NAMES: Record<string, string> = {
  "100644": "a regular file",
  "100755": "executable",
  "120000": "a symbolic link",
  "160000": "a submodule",
};

const ENCODING_FACTS = {
  "utf-16": "not UTF-8: decoded from UTF-16",
  unknown:
    "not UTF-8: text outside ASCII is garbled here and not in the file, and a character right after \uFFFD, such as a backslash, may be part of it",
};

export function makeVisible(text: string): string {
  return text.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

export function renderLine({ kind, text, oldLine, newLine }: DiffLine): string {
  if (kind === "deleted") return `[${oldLine}] -${makeVisible(text)}`;
  return `${newLine} ${kind === "added" ? "+" : " "}${makeVisible(text)}`;
}

export function renderHunkHeading(hunk: Hunk): string {
  return `@@ ${makeVisible(hunk.section)}`.trimEnd();
}

export function renderFileHeading(file: FileDiff): string {
  const origin = file.previousPath === null ? "" : ` from ${quotePath(file.previousPath)}`;
  const facts = [
    `${file.change}${origin}`,
    modeFact(file),
    lineEndFact(file),
    file.encoding && ENCODING_FACTS[file.encoding],
  ].filter(Boolean);
  return `File ${quotePath(file.path)} (${facts.join("; ")})`;
}

export function quotePath(path: string): string {
  return makeVisible(JSON.stringify(path));
}

export function renderFile(file: FileDiff): string {
  const hunks = file.hunks.flatMap((hunk) => [
    renderHunkHeading(hunk),
    ...hunk.lines.map(renderLine),
  ]);
  return [renderFileHeading(file), ...hunks].join("\n");
}

type SidedSnippet = Snippet & { isBase?: boolean };

/** Each file is named once, with its snippets in the order of their lines. */
export function renderSnippets(snippets: readonly SidedSnippet[]): string {
  const byFile = Map.groupBy(snippets, ({ path, isBase }) => `${isBase === true} ${path}`);
  return [...byFile.values()]
    .flatMap((ofFile) => ofFile.toSorted((a, b) => a.startLine - b.startLine).map(renderSnippet))
    .join("\n");
}

function renderSnippet({ path, startLine, text, isBase }: SidedSnippet, at: number): string {
  const side = isBase ? ", in the base, before the change" : "";
  const heading =
    at === 0 ? `From ${quotePath(path)} line ${startLine}${side}` : `Line ${startLine}`;
  return [heading, ...text.split(/\r?\n/).map((line) => `|${makeVisible(line)}`)].join("\n");
}

function modeFact(file: FileDiff): string {
  const nameMode = (mode: string | null): string => MODE_NAMES[mode ?? ""] ?? `mode ${mode}`;
  if (changesMode(file)) return `was ${nameMode(file.oldMode)}, now ${nameMode(file.newMode)}`;
  const mode = file.newMode ?? file.oldMode;
  return mode === null || mode === "100644" ? "" : nameMode(mode);
}

/** Without it, lines that differ only in their ends would look the same. */
function lineEndFact(file: FileDiff): string {
  const hasCrlf = (kind: DiffLine["kind"]): boolean =>
    file.hunks.some(({ lines }) => lines.some((l) => l.kind === kind && l.ending === "crlf"));
  if (file.additions === 0 || file.deletions === 0 || hasCrlf("added") === hasCrlf("deleted")) {
    return "";
  }
  return hasCrlf("added") ? "line ends change to CRLF" : "line ends change to LF";
}
