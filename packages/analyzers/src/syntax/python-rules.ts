import type { Node } from "web-tree-sitter";
import { codeInjection, commandInjection, rated, sqlInjection } from "./injection.ts";
import { isOptOut, triesAlternatives } from "./intent.ts";
import { JWT_UNVERIFIED, SILENT_EXCEPT, TLS_DISABLED, UNSAFE_DESERIALIZATION } from "./problems.ts";
import {
  field,
  listArguments,
  listChildren,
  type Match,
  type Rules,
  readCallee,
  readName,
} from "./rule.ts";

const ALWAYS_SHELL =
  /^os\.(?:system|popen)$|^(?:subprocess\.)?get(?:status)?output$|\bcreate_subprocess_shell$/;
const UNPICKLES = /^(?:c?[pP]ickle|dill|cloudpickle)\.loads$|^yaml\.unsafe_load(?:_all)?$/;
// `_` is the stand-in for a call that begins above the hunk.
const MAKES_REQUESTS =
  /^_$|^(?:requests|httpx)\.|(?:Client|Session)$|(?:^|\.)(?:get|post|put|patch|delete|head|request|send|stream|client)$/;

export const PYTHON_RULES: Rules = new Map([
  ["string", [sqlInjection]],
  ["concatenated_string", [sqlInjection]],
  ["binary_operator", [sqlInjection]],
  ["call", [formattedSql, shellCommand, evaluation, unsafeLoad, uncheckedCall]],
  ["keyword_argument", [tlsSetting]],
  ["assignment", [tlsSetting]],
  ["pair", [unverifiedSignature]],
  ["except_clause", [emptyExcept]],
]);

function formattedSql(call: Node): Match | undefined {
  return readCallee(call).endsWith(".format") ? sqlInjection(call) : undefined;
}

function shellCommand(call: Node): Match | undefined {
  if (ALWAYS_SHELL.test(readCallee(call))) return commandInjection(listArguments(call)[0]);
  const shell = findKeyword(call, "shell");
  if (field(shell, "value")?.type !== "true") return;
  return commandInjection(
    field(findKeyword(call, "args"), "value") ?? listArguments(call)[0],
    shell,
  );
}

function evaluation(call: Node): Match | undefined {
  if (!/^(?:builtins\.)?(?:eval|exec)$/.test(readCallee(call))) return;
  return codeInjection(call, listArguments(call)[0]);
}

function unsafeLoad(call: Node): Match | undefined {
  const callee = readCallee(call);
  if (!UNPICKLES.test(callee) && !(/^yaml\.load(?:_all)?$/.test(callee) && hasUnsafeLoader(call))) {
    return;
  }
  return { problem: rated(UNSAFE_DESERIALIZATION, listArguments(call).slice(0, 1)), nodes: [call] };
}

function hasUnsafeLoader(call: Node): boolean {
  const loader = field(findKeyword(call, "Loader"), "value") ?? listArguments(call)[1];
  return !loader || /^(?:yaml\.)?C?(?:Unsafe)?Loader$/.test(readName(loader));
}

function uncheckedCall(call: Node): Match | undefined {
  const callee = readCallee(call);
  if (callee === "ssl._create_unverified_context") return { problem: TLS_DISABLED, nodes: [call] };
  const verify = findKeyword(call, "verify");
  const value = field(verify, "value");
  if (!verify || value?.type !== "false") return;
  if (/\bjwt\.decode$/.test(callee)) return { problem: JWT_UNVERIFIED, nodes: [verify] };
  if (!MAKES_REQUESTS.test(callee)) return;
  return { problem: TLS_DISABLED, nodes: [verify], fix: { node: value, text: "True" } };
}

function tlsSetting(node: Node): Match | undefined {
  const name = readName(field(node, "name") ?? field(node, "left"));
  const value = field(node, "value") ?? field(node, "right");
  if (/(?:session|client)\.verify$|^verify_(?:ssl|certs)$/i.test(name) && value?.type === "false") {
    return { problem: TLS_DISABLED, nodes: [node], fix: { node: value, text: "True" } };
  }
  const unchecked = /\b(?:verify_mode|cert_reqs)$/.test(name)
    ? /\bCERT_NONE$/.test(readName(value))
    : readName(value) === "ssl._create_unverified_context";
  return unchecked && !isOptOut(node) ? { problem: TLS_DISABLED, nodes: [node] } : undefined;
}

function unverifiedSignature(pair: Node): Match | undefined {
  if (readName(field(pair, "key")) !== "verify_signature") return;
  if (field(pair, "value")?.type !== "false") return;
  return { problem: JWT_UNVERIFIED, nodes: [pair] };
}

/**
 * Only a handler that catches everything is reported, since ignoring one named error is deliberate.
 */
function emptyExcept(clause: Node): Match | undefined {
  const children = listChildren(clause);
  const body = children.find(({ type }) => type === "block");
  const caught = children.filter((child) => child !== body);
  const statements = listChildren(body);
  if (caught.length > 0 && !caught.some(({ text }) => /\b(?:Base)?Exception\b/.test(text))) return;
  if (statements.length === 0 || !statements.every(({ text }) => /^(?:pass|\.{3})$/.test(text))) {
    return;
  }
  return triesAlternatives(clause) ? undefined : { problem: SILENT_EXCEPT, nodes: [clause] };
}

function findKeyword(call: Node, name: string): Node | undefined {
  return listArguments(call).find(
    (argument) => argument.type === "keyword_argument" && field(argument, "name")?.text === name,
  );
}
