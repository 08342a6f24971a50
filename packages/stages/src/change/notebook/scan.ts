import { parseJson } from "@revtrace/core/internal";

/** An object or array that is open. In a hunk that starts inside one, its kind may be unknown. */
export interface Container {
  kind: "object" | "array" | "unknown";
  /** The key whose value is being read. */
  key?: string;
  expectsKey?: boolean;
}

/** A JSON string in a notebook, apart from keys and metadata. `output` includes attachments. */
export interface NotebookString {
  role: "source" | "cell_type" | "output";
  /** Where it stands in its line, with its quotes. */
  start: number;
  end: number;
  /** The object or array that holds it, which tells one cell's source from the next. */
  container: Container;
}

/** Notebook, cells, cell. */
const CELL_DEPTH = 3;
const NUMBER_OR_KEYWORD = /-?(?:\d[\d.eE+-]*|Infinity)|true|false|null|NaN/y;
const COLON = /\s*:/y;
/** Only notebooks older than format 4 have these, and they keep their code elsewhere. */
const OLD_FORMAT_KEYS = new Set(["worksheets", "prompt_number"]);

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/**
 * Reads one line of a notebook and updates `open` for the next. A JSON parser would need the whole
 * file, and a diff has only hunks. Undefined when the line is not part of a format 4 notebook.
 */
export function scanLine(line: string, open: Container[]): NotebookString[] | undefined {
  const strings: NotebookString[] = [];
  for (let at = 0; at < line.length; ) {
    const char = line.charAt(at);
    const container = open.at(-1);
    if (char === '"') {
      const end = findStringEnd(line, at);
      if (end === undefined || !container) return undefined;
      if (container.expectsKey ?? matchAt(COLON, line, end) !== undefined) {
        container.key = decodeString(line.slice(at, end)) ?? "";
        container.expectsKey = false;
        if (OLD_FORMAT_KEYS.has(container.key)) return undefined;
      } else {
        const role = findRole(open);
        if (role) strings.push({ role, start: at, end, container });
      }
      at = end;
    } else if (/[\s{}[\],:]/.test(char)) {
      if (char === "{") open.push({ kind: "object", expectsKey: true });
      if (char === "[") open.push({ kind: "array", expectsKey: false });
      if (char === "}" || char === "]") open.pop();
      if (char === "," && container?.expectsKey !== undefined) {
        container.expectsKey = container.kind !== "array";
      }
      at += 1;
    } else {
      const word = matchAt(NUMBER_OR_KEYWORD, line, at);
      if (word === undefined) return undefined;
      at += word.length;
    }
  }
  return strings;
}

function findRole(open: readonly Container[]): NotebookString["role"] | undefined {
  const [notebook, , cell, field] = open;
  if (open.length > CELL_DEPTH + 1) return "output";
  if (!cell || (notebook?.key ?? "cells") !== "cells") return undefined;
  if (cell.key === "source") return "source";
  if (cell.key === "cell_type") return "cell_type";
  // Of a cell's fields, only the source is a list of strings.
  return field && cell.key === undefined && field.key === undefined ? "source" : undefined;
}

function findStringEnd(line: string, start: number): number | undefined {
  for (let at = start + 1; at < line.length; at += line[at] === "\\" ? 2 : 1) {
    if (line[at] === '"') return at + 1;
  }
  return undefined;
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

export function decodeString(json: string): string | undefined {
  const value = parseJson(json);
  return typeof value === "string" ? value : undefined;
}

/** The lines of code in one JSON string. */
export function decodeSource(json: string): string[] {
  return (decodeString(json) ?? json).replace(/\r?\n$/, "").split(/\r?\n/);
}
