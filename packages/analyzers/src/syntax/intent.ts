import type { Node } from "web-tree-sitter";
import { field } from "./rule.ts";

/** Under `if not verify:` or the like, the code only carries out what its caller asked for. */
export function isOptOut(setting: Node): boolean {
  let ancestor = setting.parent;
  for (let up = 0; up < 4 && ancestor; up++, ancestor = ancestor.parent) {
    const condition = field(ancestor, "condition");
    if (condition) return /verif|insecure/i.test(condition.text);
  }
  return false;
}

/** A loop that tries one thing after another, and leaves when one works, expects failures. */
export function triesAlternatives(handler: Node): boolean {
  const body = handler.parent?.parent;
  if (!body || !/^(?:for|for_in|while)_statement$/.test(body.parent?.type ?? "")) return false;
  return /\b(?:break|return)\b/.test(body.text.slice(0, 1000));
}
