import type { FileDiff } from "@revtrace/core";

/** Patterns for any language, since a diff without a repository can't be parsed. */
const DECLARATIONS = [
  /\b(?:def|fun) (?:<[^>]{1,80}> )?(?:[\w<>?]{1,80}\.)?(\w+)/,
  /\b(?:function\*?|fn|class|interface|struct|enum|trait|type|record) (\w+)/,
  /^# {0,20}define (\w+)/,
  /^func (?:\([^)]*\) )?(\w+)/,
  // A C function, whose type comes first.
  /^(?!import|const|let|var|return|await|new|async|export)\w[\w:<>, ]* [*&]*(?:\w+::)*(\w+)\(/,
  /^(?:export |pub )?(?:const val|const|let|va[rl]|static) (\w+)\b(?! = require\()/,
  /^\s*([A-Z][A-Z\d_]+)\b[^=(]*=/,
  /^(\w+) ?[:=]/,
  /^\s*(?:public|protected|private|internal|static|async) [^=(]*?(\w+)\(/,
  /^\s*(?!if|for|while|switch|catch|function|return)(\w+)\([^)]*\)(?::[^{]+)? \{$/,
];
const BLANK_OR_COMMENT = /^\s*(?:$|\/\/|#(?! {0,20}define )|\/?\*)/;
const NAME = /[A-Za-z_]\w{2,}/g;
const STRING = /"[^"\n]*"|'[^'\n]*'/g;
const SEVERAL_WORDS = /[a-z\d][A-Z]|[a-zA-Z\d]_[a-zA-Z\d]/;
const LONGEST_LINE = 500;

export interface Symbols {
  /** What the changed lines declare, or lie inside. */
  touched: Set<string>;
  /** Every name in the hunks. */
  seen: Set<string>;
}

export function namesIn(text: string): string[] {
  return text.match(NAME) ?? [];
}

/** Such as `maxAge` or `MAX_AGE`. A plain word may be prose, or the same by chance. */
export function isDistinctive(name: string): boolean {
  return SEVERAL_WORDS.test(name);
}

export function findSymbols(file: FileDiff): Symbols {
  const symbols: Symbols = { touched: new Set(), seen: new Set() };
  for (const hunk of file.hunks) {
    /** The lines since the last changed one. The latest that declares a name encloses the next. */
    let unread = [hunk.section.slice(0, LONGEST_LINE)];
    const shown: string[] = [];
    for (const { kind, text } of hunk.lines) {
      const code = text.slice(0, LONGEST_LINE);
      if (BLANK_OR_COMMENT.test(code)) continue;
      shown.push(code);
      unread.push(code);
      if (kind === "context") continue;
      const enclosing = lastDeclaredIn(unread);
      if (enclosing) symbols.touched.add(enclosing);
      unread = [];
    }
    const code = shown.join("\n").replace(STRING, withoutProse);
    for (const name of namesIn(code)) symbols.seen.add(name);
  }
  return symbols;
}

/** A string of one word may be a key, and one with braces may hold code. */
function withoutProse(string: string): string {
  if (!string.includes(" ") || string.includes("{")) return string;
  return ` ${namesIn(string).filter(isDistinctive).join(" ")} `;
}

function lastDeclaredIn(lines: readonly string[]): string | undefined {
  for (const line of lines.toReversed()) {
    for (const pattern of DECLARATIONS) {
      const name = pattern.exec(line)?.[1];
      if (name) return name;
    }
  }
  return undefined;
}
