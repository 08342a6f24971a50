import type { HunkLines } from "@revtrace/workspace/internal";
import { findCommentStart, markCode, stripLayout } from "./code.ts";

export interface Line {
  /** Its number in the parent's file. An added line has that of the line after it. */
  number: number;
  /** Without its layout, or a comment at its end. */
  text: string;
  isCode: boolean;
}

/** Neighbouring lines that a commit changed. */
export interface Block {
  /** Where it starts in the parent's file. */
  start: number;
  removed: Line[];
  added: Line[];
  /** The nearest unchanged line of code on each side, where there is one close by. */
  neighbours: Line[];
}

export function splitBlocks(hunk: HunkLines, path: string): Block[] {
  const commentStart = findCommentStart(path);
  const marks = markCode(hunk);
  const blocks: Block[] = [];
  let number = hunk.oldStart;
  let open: Block | undefined;
  let above: Line | undefined;
  let lacksBelow: Block | undefined;
  for (const [at, { kind, text }] of hunk.lines.entries()) {
    const [code = ""] = text.split(commentStart, 1);
    const line = { number, text: stripLayout(code), isCode: marks[at] === true };
    if (kind !== "added") number++;
    if (kind === "context") {
      open = undefined;
      if (!line.isCode) continue;
      lacksBelow?.neighbours.push(line);
      [above, lacksBelow] = [line, undefined];
      continue;
    }
    if (!open) {
      open = { start: line.number, removed: [], added: [], neighbours: above ? [above] : [] };
      blocks.push(open);
      lacksBelow = open;
    }
    open[kind === "added" ? "added" : "removed"].push(line);
  }
  return blocks;
}

/** Whether the same code was only wrapped or indented another way. */
export function isReformatted({ removed, added }: Block): boolean {
  const join = (lines: Line[]): string => lines.map(({ text }) => text).join("");
  return join(removed) === join(added);
}
