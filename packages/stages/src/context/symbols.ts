import type { FileDiff } from "@revtrace/core";

/** Across languages and without parsing, since a bare diff needs its ties too. */
const DECLARATIONS = [
  /\b(?:function\*?|def|fn|class|interface|struct|enum|trait|type|record) (\w+)/,
  /^func (?:\([^)]*\) )?(\w+)/,
  // A C function, whose type comes first.
  /^(?!import|const|let|var|return|await|new|async|export)\w[\w:<>, ]* [*&]*(?:\w+::)*(\w+)\(/,
  /^(?:export |pub )?(?:const|let|var|static) (\w+)\b(?! = require\()/,
  /^\s*([A-Z][A-Z\d_]+)\b[^=(]*=/,
  /^(\w+) ?[:=]/,
  /^\s*(?:public|protected|private|static|async) [^=(]*?(\w+)\(/,
  /^\s*(?!if|for|while|switch|catch|function|return)(\w+)\([^)]*\)(?::[^{]+)? \{$/,
];
const COMMENT = /^\s*(?:\/\/|#|\/?\*)/;
const NAME = /[A-Za-z_]\w{2,}/g;
const STRING = /"[^"]*"|'[^']*'/g;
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

export function symbolsOf(file: FileDiff): Symbols {
  const symbols: Symbols = { touched: new Set(), seen: new Set() };
  for (const hunk of file.hunks) {
    let enclosing = declaredOn(hunk.section.slice(0, LONGEST_LINE));
    for (const { kind, text } of hunk.lines) {
      const code = text.slice(0, LONGEST_LINE);
      if (code.trim() === "" || COMMENT.test(code)) continue;
      enclosing = declaredOn(code) ?? enclosing;
      if (kind !== "context" && enclosing) symbols.touched.add(enclosing);
      const names = [...namesIn(withoutProse(code)), ...namesIn(code).filter(isDistinctive)];
      for (const name of names) symbols.seen.add(name);
    }
  }
  return symbols;
}

/** A string of one word may be a key, and one with braces may hold code. */
function withoutProse(code: string): string {
  return code.replace(STRING, (text) => (text.includes(" ") && !text.includes("{") ? "" : text));
}

function declaredOn(code: string): string | undefined {
  for (const pattern of DECLARATIONS) {
    const name = pattern.exec(code)?.[1];
    if (name) return name;
  }
  return undefined;
}
