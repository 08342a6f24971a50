import type { SyntaxCheck } from "@revtrace/core";
import { parseJson } from "@revtrace/core/internal";
import type { Node } from "web-tree-sitter";
import { type AnalyzerOptions, findParsedLanguage, parseOrGiveUp, parserFor } from "./grammars.ts";

/** Counts a file's syntax errors, in JSON and in the languages that have a grammar. */
export function createSyntaxCheck({ grammarFolder }: AnalyzerOptions = {}): SyntaxCheck {
  return async (path, withMark) => {
    const text = withMark.replace(/^\uFEFF/, "");
    if (/\.(?:json|ipynb)$/i.test(path)) return parseJson(text) === undefined ? 1 : 0;
    const language = findParsedLanguage(path);
    if (!language || language.misparses) return null;
    const tree = parseOrGiveUp(await parserFor(language.name, grammarFolder), text);
    if (!tree) return null;
    try {
      const { rootNode } = tree;
      return errorsUnder(rootNode) + (language.name === "python" ? misindented(rootNode) : 0);
    } finally {
      tree.delete();
    }
  };
}

/** Counts the innermost nodes at fault, since a missing token may have no node of its own. */
function errorsUnder(root: Node): number {
  let errors = 0;
  const pending = root.hasError ? [root] : [];
  for (const node of pending) {
    const faulty = node.children.filter((child) => child.hasError);
    if (node.isError || faulty.length === 0) errors++;
    for (const child of faulty) pending.push(child);
  }
  return errors;
}

const NOT_STATEMENTS = ["comment", "line_continuation"];
const CLAUSES = ["elif_clause", "else_clause", "except_clause", "finally_clause"];

/** Python's grammar takes an empty block, and lines that align with nothing. Python doesn't. */
function misindented(root: Node): number {
  const getColumn = (node: Node | null | undefined): number => node?.startPosition.column ?? 0;
  let errors = root
    .descendantsOfType(CLAUSES)
    .filter((it) => getColumn(it) !== getColumn(it.parent)).length;
  for (const block of [root, ...root.descendantsOfType("block")]) {
    const statements = block.namedChildren.filter(({ type }) => !NOT_STATEMENTS.includes(type));
    const column = block === root ? 0 : getColumn(statements[0]);
    if (block !== root && statements.length === 0) errors++;
    for (const [at, statement] of statements.entries()) {
      const startsLine = statement.startPosition.row !== statements[at - 1]?.endPosition.row;
      if (startsLine && getColumn(statement) !== column) errors++;
    }
  }
  return errors;
}
