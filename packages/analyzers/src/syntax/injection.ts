import type { Node } from "web-tree-sitter";
import { CODE_INJECTION, COMMAND_INJECTION, fedByRequest, SQL_INJECTION } from "./problems.ts";
import { field, type Match, type Problem, readCallee } from "./rule.ts";
import { assignedValue, HOLE, readString } from "./strings.ts";

/** Constants, numbers, and values that the author has escaped. */
const SAFE_VALUE = [
  /^(?:[\w.]+\.)?_?[A-Z][A-Z\d_]+$|^(?:__dirname|__filename|__file__|process\.execPath|sys\.executable)$/,
  /^(?:Number|parseInt|parseFloat|Math\.\w+|int|float|len)\(|\.length$/,
  /^[\w.]*(?:escape|quote|sanitize)/i,
];
const PLACEHOLDERS = /placeholder|marks|["'`](?:\?|%s|\$)[, $]*["'`{]/i;
const REQUEST_VALUE =
  /^(?:self\.|ctx\.|c\.)?req(?:uest)?\.(?:query|query_params|body|params?|headers|cookies|args|form|values|json|data|GET|POST)\b(?:\.?[\w$]|\[[^\]]*\]|\([^()]*\))*$/;

const SQL_STATEMENT =
  /^[\s(]*(?:select\s.*\bfrom\s|insert\s+(?:or\s+\w+\s+)?into\s|update\s+\S+\s+set\s|delete\s+from\s|with\s+\w+\s+as\s*\()/is;
const SQL_CLAUSE = /^\s*(?:WHERE|AND|OR)\s+[\w.]+\s*(?:[=<>]|I?LIKE\b|IN\b)/;
/** What precedes a value, as opposed to a table's name or a whole clause. */
const BEFORE_SQL_VALUE =
  /(?:[=<>]|\bi?like|\blimit|\boffset|\border by|\bbetween|\bin\s*\(|\bvalues\s*\([^()]*(?<![$:@]))\s*(?:\\?["']%?)?$/i;
const SQL_CALL = /(?:^|\.)(?:query|execute|executescript|exec|raw|prepare|\$\w+RawUnsafe)$/;

/** Looks at any built string, since a query is often put together far from where it runs. */
export function sqlInjection(node: Node): Match | undefined {
  if (!/select|insert|update|delete|with|where|and|or/i.test(node.text.slice(0, 200))) return;
  const { parent } = node;
  // A part of a longer string is read with the whole, and a tag makes parameters of its values.
  if (!parent || /^(?:concatenated_string|call_expression)$/.test(parent.type)) return;
  if (/^binary/.test(parent.type) && /^[+%]$/.test(field(parent, "operator")?.type ?? "")) return;

  const { text, values } = readString(node);
  if (!SQL_STATEMENT.test(text) && !SQL_CLAUSE.test(text)) return;
  let hole = -1;
  const pasted = values.filter((value) => {
    hole = text.indexOf(HOLE, hole + 1);
    const before = text.slice(Math.max(0, hole - 200), hole);
    return BEFORE_SQL_VALUE.test(before) && isUnsafe(value) && !PLACEHOLDERS.test(value.text);
  });
  if (pasted.length === 0) return;
  const call = parent.type.startsWith("argument") ? parent.parent : null;
  const runsHere = call !== null && SQL_CALL.test(readCallee(call));
  return { problem: runsHere ? rated(SQL_INJECTION, pasted) : SQL_INJECTION, nodes: [node] };
}

/** `command` is what a shell is given. One that is built out of our sight is left to the model. */
export function commandInjection(command: Node | undefined, shell?: Node): Match | undefined {
  if (!command) return;
  const source = assignedValue(command) ?? command;
  const { text, values } = readString(source);
  const unsafe = values.filter(isUnsafe);
  if (unsafe.length === 0 || SQL_STATEMENT.test(text)) return;
  if (text === HOLE && !isFromRequest(source)) return;
  const problem = source === command ? rated(COMMAND_INJECTION, unsafe) : COMMAND_INJECTION;
  return { problem, nodes: [...new Set([command, source, shell ?? command])] };
}

export function codeInjection(call: Node, code: Node | undefined): Match | undefined {
  const unsafe = code ? readString(code).values.filter(isUnsafe) : [];
  return unsafe.length > 0 ? { problem: rated(CODE_INJECTION, unsafe), nodes: [call] } : undefined;
}

export function rated(problem: Problem, values: Node[]): Problem {
  return values.some(isFromRequest) ? fedByRequest(problem) : problem;
}

function isUnsafe(value: Node): boolean {
  const text = value.text.slice(0, 200);
  return isFromRequest(value) || !SAFE_VALUE.some((safe) => safe.test(text));
}

function isFromRequest(value: Node): boolean {
  return REQUEST_VALUE.test(value.text.slice(0, 200).replaceAll("?.", "."));
}
