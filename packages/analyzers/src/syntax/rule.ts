import type { Defect } from "@revtrace/core";
import type { Node } from "web-tree-sitter";

/** Never quotes a node's text, which may come from the workspace, where secrets are not masked. */
export type Problem = Omit<Defect, "suggestion">;

export interface Match {
  problem: Problem;
  /** The code at fault. It is reported at the first of these that the change adds to. */
  nodes: Node[];
  /** An exact cure: the node to replace, and its new text. */
  fix?: { node: Node; text: string };
}

export type Rule = (node: Node) => Match | undefined;

/** The rules of a language, by the type of node that they look at. */
export type Rules = ReadonlyMap<string, Rule[]>;

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The named children, without comments, which may stand anywhere. */
export function listChildren(node: Node | undefined): Node[] {
  return node?.namedChildren.filter((child) => child.type !== "comment") ?? [];
}

export function listArguments(call: Node): Node[] {
  const list = field(call, "arguments");
  return list?.type.startsWith("argument") ? listChildren(list) : [];
}

/** A short name without spacing or quotes, such as `os.system` or `options[verify]`. */
export function readName(node: Node | undefined): string {
  return node?.text.slice(-100).replace(/[\s"'`?!]/g, "") ?? "";
}

export function readCallee(call: Node): string {
  return readName(field(call, "function") ?? field(call, "constructor"));
}
