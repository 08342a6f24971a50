import type { Node } from "web-tree-sitter";
import { codeInjection, commandInjection, sqlInjection } from "./injection.ts";
import { isOptOut, triesAlternatives } from "./intent.ts";
import { JWT_UNVERIFIED, SILENT_EXCEPT, TLS_DISABLED } from "./problems.ts";
import {
  field,
  listArguments,
  listChildren,
  type Match,
  type Rules,
  readCallee,
  readName,
} from "./rule.ts";

// Not any `.exec`: regular expressions and databases have one too.
const PROCESS_MODULE = String.raw`(?:^|^(?:cp|child_?[pP]rocess|shell(?:js)?|require\((?:node:)?child_process\))\.)`;
const ALWAYS_SHELL = new RegExp(`${PROCESS_MODULE}exec(?:Sync|Async|Promise)?$`);
const SHELL_ON_REQUEST = new RegExp(`${PROCESS_MODULE}(?:spawn|execFile)(?:Sync)?$`);
const EVALUATES = /^(?:(?:window|globalThis|global|self)\.)?eval$|^vm\.runIn(?:New|This)?Context$/;

export const JAVASCRIPT_RULES: Rules = new Map([
  ["template_string", [sqlInjection]],
  ["binary_expression", [sqlInjection]],
  ["call_expression", [shellCommand, evaluation, unsignedJwt]],
  ["new_expression", [evaluation]],
  ["pair", [tlsSetting]],
  ["assignment_expression", [tlsSetting]],
  ["catch_clause", [emptyCatch]],
]);

function shellCommand(call: Node): Match | undefined {
  const callee = readCallee(call);
  if (ALWAYS_SHELL.test(callee)) return commandInjection(listArguments(call)[0]);
  if (!SHELL_ON_REQUEST.test(callee)) return;
  const shell = findOption(call, "shell");
  if (field(shell, "value")?.type !== "true") return;
  return commandInjection(listArguments(call)[0], shell);
}

function evaluation(call: Node): Match | undefined {
  const callee = readCallee(call);
  if (callee === "Function") return codeInjection(call, listArguments(call).at(-1));
  if (!EVALUATES.test(callee)) return;
  // Cut off from its class or interface, a method named `eval` parses as a broken call.
  const statement = call.parent;
  if (call.hasError || (statement?.hasError && statement.nextSibling?.text.startsWith("{"))) return;
  return codeInjection(call, listArguments(call)[0]);
}

function unsignedJwt(call: Node): Match | undefined {
  if (!/(?:^|\.)verify$/.test(readCallee(call))) return;
  const algorithms = listChildren(field(findOption(call, "algorithms"), "value"));
  const none = algorithms.find((name) => name.type === "string" && readName(name) === "none");
  return none && { problem: JWT_UNVERIFIED, nodes: [none] };
}

function tlsSetting(node: Node): Match | undefined {
  const name = readName(field(node, "key") ?? field(node, "left"));
  const value = field(node, "value") ?? field(node, "right");
  if (/\b(?:rejectUnauthorized|strictSSL)\]?$/.test(name) && value?.type === "false") {
    return { problem: TLS_DISABLED, nodes: [node], fix: { node: value, text: "true" } };
  }
  if (/\bNODE_TLS_REJECT_UNAUTHORIZED\]?$/.test(name) && readName(value) === "0") {
    return isOptOut(node) ? undefined : { problem: TLS_DISABLED, nodes: [node] };
  }
  return undefined;
}

function emptyCatch(clause: Node): Match | undefined {
  const body = field(clause, "body");
  if (!body || listChildren(body).some(({ type }) => type !== "empty_statement")) return;
  return triesAlternatives(clause) ? undefined : { problem: SILENT_EXCEPT, nodes: [clause] };
}

function findOption(call: Node, name: string): Node | undefined {
  return listArguments(call)
    .flatMap((argument) => (argument.type === "object" ? listChildren(argument) : []))
    .find((pair) => readName(field(pair, "key")) === name);
}
