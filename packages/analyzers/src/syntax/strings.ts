import type { Node } from "web-tree-sitter";
import { field, listChildren, readCallee } from "./rule.ts";

/** An expression read as a string: its fixed text, and the values that are pasted into it. */
export interface BuiltString {
  /** With `HOLE` in each value's place. */
  text: string;
  values: Node[];
}
export const HOLE = "\u0000";

type Piece = string | Node;

const PERCENT_FIELD = /%(?:\(\w+\))?[sr]/;
const BRACE_FIELD = /\{[\w.!:]{0,40}\}/;
const MAX_STATEMENTS_BACK = 20;

/** Sees through templates, f-strings, `+`, `%` and `.format()`, in JavaScript and Python. */
export function readString(node: Node): BuiltString {
  const built: BuiltString = { text: "", values: [] };
  // A stack, since a sum of thousands of terms is as deep as it is long.
  const pending: Piece[] = [node];
  for (let piece = pending.pop(); piece !== undefined; piece = pending.pop()) {
    if (typeof piece === "string") {
      built.text += piece;
      continue;
    }
    for (const part of splitIntoPieces(piece)?.reverse() ?? [HOLE]) {
      pending.push(part);
      if (part === HOLE) built.values.push(piece);
    }
  }
  return built;
}

/** Undefined when the node is a value that we can't see into. */
function splitIntoPieces(node: Node): Piece[] | undefined {
  switch (node.type) {
    case "string_fragment":
    case "string_content":
    case "escape_sequence":
    case "number":
    case "integer":
      return [node.text.replaceAll(HOLE, "")];
    case "string_start":
    case "string_end":
      return [];
    case "string":
    case "template_string":
    case "concatenated_string":
      return listChildren(node);
    case "template_substitution":
    case "interpolation":
    case "parenthesized_expression":
      return listChildren(node).slice(0, 1);
    case "binary_expression":
    case "binary_operator": {
      const [left, right] = [field(node, "left"), field(node, "right")];
      const operator = field(node, "operator")?.type;
      if (!left || !right) return undefined;
      if (operator === "+") return [left, right];
      const values = right.type === "tuple" ? listChildren(right) : [right];
      return operator === "%" ? filledIn(left, PERCENT_FIELD, values) : undefined;
    }
    case "call": {
      if (!readCallee(node).endsWith(".format")) return undefined;
      const values = listChildren(field(node, "arguments")).map((it) => field(it, "value") ?? it);
      return filledIn(field(field(node, "function"), "object"), BRACE_FIELD, values);
    }
    default:
      return undefined;
  }
}

function filledIn(format: Node | undefined, place: RegExp, values: Node[]): Piece[] | undefined {
  const literal = format?.type === "parenthesized_expression" ? listChildren(format)[0] : format;
  if (!literal?.type.endsWith("string")) return undefined;
  const [first = "", ...rest] = readString(literal).text.replaceAll(HOLE, "").split(place);
  return [first, ...rest.flatMap((text, index) => [values[index] ?? values.at(-1) ?? "", text])];
}

/** For a variable that an earlier statement of the same block assigns, what it was given. */
export function assignedValue(variable: Node): Node | undefined {
  if (variable.type !== "identifier") return undefined;
  let statement: Node | null = variable;
  for (let up = 0; up < 6 && statement && !/statement|declaration/.test(statement.type); up++) {
    statement = statement.parent;
  }
  for (let back = 0; back < MAX_STATEMENTS_BACK && statement; back++) {
    statement = statement.previousNamedSibling;
    const assignment = statement?.type === "assignment" ? statement : statement?.firstNamedChild;
    if (!assignment || !/^(?:assignment|variable_declarator)/.test(assignment.type)) continue;
    const target = field(assignment, "left") ?? field(assignment, "name");
    if (target?.text !== variable.text) continue;
    return field(assignment, "right") ?? field(assignment, "value");
  }
  return undefined;
}
