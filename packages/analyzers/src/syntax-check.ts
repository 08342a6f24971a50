import type { SyntaxCheck } from "@revtrace/core";
import type { Node } from "web-tree-sitter";
import { parseOrGiveUp, parserFor } from "./grammars.ts";
import { languageOf } from "./languages.ts";

export function syntaxCheck(grammarFolder: string | undefined): SyntaxCheck {
  return async (path, withMark) => {
    const text = withMark.replace(/^\uFEFF/, "");
    if (/\.json$/i.test(path)) return isJson(text) ? 0 : 1;
    const language = languageOf(path);
    const tree = language && parseOrGiveUp(await parserFor(language.name, grammarFolder), text);
    if (!tree) return null;
    try {
      return errorsUnder(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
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
