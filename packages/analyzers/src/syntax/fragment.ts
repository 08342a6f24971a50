import type { Grammar } from "./grammars.ts";
import { bestReading } from "./lexing.ts";

/** Text for the parser: real lines, between whatever makes them a program. */
export interface Program {
  /** Whole lines, so that columns in `body` stay as they are. */
  prefix: string;
  body: string;
  suffix: string;
}

const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

const STATEMENT = /;|^[ \t]*(?:const|let|var|type|export|import|return|if|for|await) /m;

/** A stretch of the fragment, up to a bracket that closes something from above it. */
interface Level {
  /** Its own text, without what its brackets hold. */
  text: string;
  closer: string;
  /** The offset after the closer. */
  end: number;
}

/**
 * Opens what a hunk closes and closes what it opens. Left to the parser's own recovery, a lone
 * `catch` would be a call, and an option such as `verify=False,` an assignment.
 */
export function completeFragment(text: string, grammar: Grammar, startsFile: boolean): Program {
  const { codeStart, skeleton, unclosed } = bestReading(text, grammar, startsFile);
  if (codeStart === text.length) return { prefix: "", body: "", suffix: "" };
  const body = text.slice(0, codeStart).replace(/[^\n]/g, " ") + text.slice(codeStart);
  const { levels, open } = findLevels(skeleton);
  const outermost = levels.at(-1);
  if (outermost && !startsFile && /,[ \t]*$/m.test(outermost.text)) {
    outermost.closer = listCloser(outermost.text, grammar);
  }
  const openers = levels.map((level) => guessOpener(level, skeleton, grammar)).reverse();
  const blocks = grammar === "python" ? pythonBlocks(skeleton, levels) : "";
  return {
    prefix: `${blocks}${openers.join("")}\n`,
    body,
    suffix: `\n${unclosed}${open.reverse().join("")}${outermost?.closer ?? ""}`,
  };
}

function findLevels(skeleton: string): { levels: Level[]; open: string[] } {
  const levels: Level[] = [];
  const open: string[] = [];
  let text = "";
  for (const { 0: token, index } of skeleton.matchAll(/[()[\]{}]|[^()[\]{}]+/g)) {
    const closer = CLOSER_OF[token[0] ?? ""];
    if (closer) {
      if (open.push(closer) === 1) text += "_";
    } else if (!/^[)\]}]/.test(token)) {
      if (open.length === 0) text += token;
    } else if (open.pop() === undefined) {
      levels.push({ text, closer: token, end: index + 1 });
      text = "_";
    }
  }
  levels.push({ text, closer: "", end: skeleton.length });
  return { levels, open };
}

/** For items with commas between them, whose brackets are both out of sight. */
function listCloser(text: string, grammar: Grammar): string {
  if (hasPairs(text)) return "}";
  return grammar === "python" ? ")" : "";
}

function hasPairs(text: string): boolean {
  return /^[ \t]*(?!default\b)[\w$"]+:[ \t]*\S/m.test(text) && !STATEMENT.test(text);
}

function guessOpener({ text, closer, end }: Level, skeleton: string, grammar: Grammar): string {
  if (closer === "") return "";
  if (closer === "]") return "[";
  if (grammar === "python") return closer === ")" ? "_(" : "{";
  const after = skeleton.slice(end, end + 200).trimStart();
  if (closer === ")") {
    if (/^(?::[^\n=]*)?=>/.test(after)) return "(";
    return /^:.*\{\n/.test(after) ? "function _(" : after.startsWith("{") ? "if(" : "_(";
  }
  if (/^(?:catch|finally)\b/.test(after)) return "try{";
  if (/^else\b/.test(after)) return "if(_){";
  // The level begins with the end of a property's value.
  if (/^_\s*,/.test(text)) return "_={_:";
  return hasPairs(text) ? "_={" : "_=>{";
}

/** A header for each block that the fragment steps out of, then the first statement's indent. */
function pythonBlocks(skeleton: string, levels: Level[]): string {
  const inBrackets = levels.findLast(({ closer }) => closer !== "");
  const start = inBrackets ? skeleton.lastIndexOf("\n", inBrackets.end - 1) + 1 : 0;
  let headers = "";
  let least = Number.POSITIVE_INFINITY;
  for (const [, indent = "", word = ""] of skeleton
    .slice(start)
    .matchAll(/^([ \t]*)(\w+|[^\s"])/gm)) {
    if (indent.length >= least) continue;
    const continues = /^(?:except|finally|else|elif)$/.test(word);
    const header = `${indent}${/^(?:except|finally)$/.test(word) ? "try" : "if _"}:`;
    if (least !== Number.POSITIVE_INFINITY) headers = `${header}\n${headers}`;
    else headers = continues ? `${header} pass\n` : indent;
    least = indent.length;
  }
  return headers;
}
