import type { Node } from "web-tree-sitter";
import { codeInjection, commandInjection, sqlInjection } from "./injection.ts";
import { isOptOut, triesAlternatives } from "./intent.ts";
import { JWT_UNVERIFIED, SILENT_EXCEPT, TLS_DISABLED } from "./problems.ts";
import {
  argumentsOf,
  calleeOf,
  childrenOf,
  field,
  type Match,
  nameOf,
  type Rules,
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
  const callee = calleeOf(call);
  if (ALWAYS_SHELL.test(callee)) return commandInjection(argumentsOf(call)[0]);
  if (!SHELL_ON_REQUEST.test(callee)) return;
  const shell = optionOf(call, "shell");
  if (field(shell, "value")?.type !== "true") return;
  return commandInjection(argumentsOf(call)[0], shell);
}

function evaluation(call: Node): Match | undefined {
  const callee = calleeOf(call);
  if (callee === "Function") return codeInjection(call, argumentsOf(call).at(-1));
  if (!EVALUATES.test(callee)) return;
  // Cut off from its class or interface, a method named `eval` parses as a broken call.
  const statement = call.parent;
  if (call.hasError || (statement?.hasError && statement.nextSibling?.text.startsWith("{"))) return;
  return codeInjection(call, argumentsOf(call)[0]);
}

function unsignedJwt(call: Node): Match | undefined {
  if (!/(?:^|\.)verify$/.test(calleeOf(call))) return;
  const algorithms = childrenOf(field(optionOf(call, "algorithms"), "value"));
  const none = algorithms.find((name) => name.type === "string" && nameOf(name) === "none");
  return none && { problem: JWT_UNVERIFIED, nodes: [none] };
}

function tlsSetting(node: Node): Match | undefined {
  const name = nameOf(field(node, "key") ?? field(node, "left"));
  const value = field(node, "value") ?? field(node, "right");
  if (/\b(?:rejectUnauthorized|strictSSL)\]?$/.test(name) && value?.type === "false") {
    return { problem: TLS_DISABLED, nodes: [node], fix: { node: value, text: "true" } };
  }
  if (/\bNODE_TLS_REJECT_UNAUTHORIZED\]?$/.test(name) && nameOf(value) === "0") {
    return isOptOut(node) ? undefined : { problem: TLS_DISABLED, nodes: [node] };
  }
  return undefined;
}

function emptyCatch(clause: Node): Match | undefined {
  const body = field(clause, "body");
  if (!body || childrenOf(body).some(({ type }) => type !== "empty_statement")) return;
  return triesAlternatives(clause) ? undefined : { problem: SILENT_EXCEPT, nodes: [clause] };
}

function optionOf(call: Node, name: string): Node | undefined {
  return argumentsOf(call)
    .flatMap((argument) => (argument.type === "object" ? childrenOf(argument) : []))
    .find((pair) => nameOf(field(pair, "key")) === name);
}
