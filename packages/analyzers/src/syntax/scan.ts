import type { SideLine } from "@revtrace/core/internal";
import type { Node, Parser, Tree } from "web-tree-sitter";
import { parseOrGiveUp } from "../grammars.ts";
import type { Program } from "./fragment.ts";
import type { Match, Problem, Rules } from "./rule.ts";

/** A match that touches a changed line. It outlives the tree that it was found in. */
export interface Hit {
  problem: Problem;
  line: number;
  endLine: number;
  /** The code without its layout: equal for code that was only moved or reformatted. */
  fingerprint: string;
  /** The line, mended. */
  fixed: string | undefined;
}

/** Deeper than people write. A step to a parent costs its depth, so this keeps the rules linear. */
const MAX_DEPTH = 150;
/** A rule may blame an earlier statement of its own block, but no code outside that block. */
const BLOCKS = new Set(["block", "statement_block"]);

/** `lines` are the lines of the program's body. Undefined when the parser gave up on it. */
export function scan(
  parser: Parser,
  rules: Rules,
  { prefix, body, suffix }: Program,
  lines: readonly SideLine[],
): Hit[] | undefined {
  const tree = parseOrGiveUp(parser, prefix + body + suffix);
  if (!tree) return undefined;
  const firstRow = prefix.split("\n").length - 1;
  const getLines = ({ startPosition, endPosition }: Node): SideLine[] =>
    lines.slice(Math.max(0, startPosition.row - firstRow), endPosition.row - firstRow + 1);
  // What runs on into the suffix is unfinished: an open `catch {` is not an empty one.
  const isWhole = (node: Node): boolean => node.endIndex <= prefix.length + body.length;
  const isChanged = (node: Node): boolean => getLines(node).some((line) => line.changed);
  try {
    return matchesIn(tree, rules, isChanged)
      .filter(({ nodes }) => nodes.every(isWhole))
      .flatMap((match) => toHit(match, getLines) ?? []);
  } finally {
    tree.delete();
  }
}

function matchesIn(tree: Tree, rules: Rules, isChanged: (node: Node) => boolean): Match[] {
  const matches: Match[] = [];
  const cursor = tree.walk();
  for (let depth = 1; depth > 0; ) {
    const type = cursor.nodeType;
    for (const rule of rules.get(type) ?? []) {
      const match = rule(cursor.currentNode);
      if (match) matches.push(match);
    }
    const mayHit = !BLOCKS.has(type) || isChanged(cursor.currentNode);
    if (mayHit && depth < MAX_DEPTH && cursor.gotoFirstChild()) depth++;
    else while (depth > 0 && !cursor.gotoNextSibling()) depth = cursor.gotoParent() ? depth - 1 : 0;
  }
  cursor.delete();
  return matches;
}

function toHit(match: Match, getLines: (node: Node) => SideLine[]): Hit | undefined {
  const { problem, nodes, fix } = match;
  const changed = nodes
    .map((node) => getLines(node).filter((line) => line.changed))
    .find((lines) => lines.length > 0);
  const [first] = changed ?? [];
  if (!changed || !first) return undefined;
  // Only the first run of changed lines, so that the place lies within one hunk.
  const length = changed.findIndex(({ number }, index) => number !== first.number + index);
  const endLine = first.number + (length < 0 ? changed.length : length) - 1;
  const fixed =
    fix && endLine === first.number && getLines(fix.node)[0] === first
      ? first.text.slice(0, fix.node.startPosition.column) +
        fix.text +
        first.text.slice(fix.node.endPosition.column)
      : undefined;
  const code = nodes.map(({ text }) => text.replace(/[\s"'`,;()]/g, ""));
  return {
    problem,
    line: first.number,
    endLine,
    fingerprint: [problem.pattern, ...code].join(),
    fixed,
  };
}
