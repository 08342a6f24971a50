import type { Grammar } from "./grammars.ts";

/** One way to read a fragment, given a guess at what was open when it began. */
export interface Reading {
  /** Where the code begins, after the rest of a string or comment from above. */
  codeStart: number;
  /** The delimiter of a string or comment that is still open at the end. */
  unclosed: string;
  /** The fragment, with the inside of each string and comment blanked out. */
  skeleton: string;
  /** How much of it makes no sense when read this way. */
  oddities: number;
}

interface Lexicon {
  /** The ends of the strings and comments that may span lines. */
  closers: string[];
  /** A one-line string or comment, or as group 1, the start of one that may span lines. */
  literal: RegExp;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`;
const REGEX = String.raw`(?<=[(,=:!&|?] ?)/(?![*/])(?:[^/[\\\n]|\\.|\[(?:[^\]\\\n]|\\.){0,100}\]){1,200}/`;
const PYTHON: Lexicon = {
  closers: ['"""', "'''"],
  literal: new RegExp(`("""|''')|#.*|${QUOTED}`, "g"),
};
const JAVASCRIPT: Lexicon = {
  closers: ["*/", "`"],
  literal: new RegExp(String.raw`(/\*|\x60)|//.*|${REGEX}|${QUOTED}`, "g"),
};

/** Prose where code should be counts as this many oddities. A misplaced quote counts as one. */
const PROSE = 4;

const KEYWORDS = new Set(
  `abstract and as assert async await case class const declare def default del delete do elif else
  enum except export extends for from function get global if implements import in infer instanceof
  interface is keyof lambda let match module namespace new nonlocal not of or override private
  protected public raise readonly return satisfies set static throw type typeof unique using var
  void while with yield`.split(/\s+/),
);
/** What may stand before a string that spans lines: an operator, a bracket, a keyword or a tag. */
const BEFORE_OPENING = /(?:[=(,:[{?+>&|]\s*|\b(?:return|yield)\s+)[\w.$]*(?<!\.)$|\)$/;

/**
 * A hunk doesn't say whether it begins inside a string or a comment. This reads it under each
 * guess, and takes the one that makes the most sense; in a tie, that it begins in code.
 */
export function bestReading(text: string, grammar: Grammar, startsFile: boolean): Reading {
  const lexicon = grammar === "python" ? PYTHON : JAVASCRIPT;
  let best = read(text, lexicon, "");
  for (const closer of startsFile ? [] : lexicon.closers) {
    const reading = read(text, lexicon, closer);
    if (reading.oddities < best.oddities) best = reading;
  }
  return best;
}

function read(text: string, { literal }: Lexicon, openAtStart: string): Reading {
  const reading: Reading = { codeStart: 0, unclosed: "", skeleton: "", oddities: 0 };
  let position = 0;
  const blankTo = (end: number, filler: string): void => {
    reading.skeleton += text.slice(position, end).replace(/[^\n]/g, filler);
    position = end;
  };
  const skipPast = (closer: string, from: number): void => {
    const end = findEnd(closer, text, from);
    if (end === undefined) reading.unclosed = closer;
    else if (closer !== "*/" && /\w/.test(text[end] ?? "")) reading.oddities++;
    blankTo(end ?? text.length, closer === "*/" ? " " : '"');
  };

  if (openAtStart) {
    skipPast(openAtStart, 0);
    reading.codeStart = position;
    // Any text fits the guess that it is all inside a string, so that guess gets a penalty.
    if (reading.unclosed) reading.oddities += Math.max(PROSE - 1, text.split("\n").length / 3);
    if (openAtStart === "*/" && text.slice(0, position).includes("/*")) reading.oddities++;
  }
  while (position < text.length) {
    literal.lastIndex = position;
    const match = literal.exec(text);
    const code = text.slice(position, match?.index);
    reading.skeleton += code;
    position += code.length;
    if (!match) break;
    const [token, opener] = match;
    if (opener && opener !== "/*" && !opensString(text, position, opener)) reading.oddities++;
    if (opener) skipPast(opener === "/*" ? "*/" : opener, position + opener.length);
    else blankTo(position + token.length, /^(?:#|\/\/)/.test(token) ? " " : '"');
  }
  reading.oddities += PROSE * odditiesInCode(reading.skeleton);
  return reading;
}

function findEnd(closer: string, text: string, from: number): number | undefined {
  for (let index = from; index < text.length; index++) {
    if (text.startsWith(closer, index)) return index + closer.length;
    if (text[index] === "\\" && closer !== "*/") index++;
  }
  return undefined;
}

function opensString(text: string, index: number, delimiter: string): boolean {
  const after = text.slice(index + delimiter.length, index + delimiter.length + 20);
  if (/^[;),][;),\s]*(?:\n|$)/.test(after)) return false;
  return BEFORE_OPENING.test(text.slice(Math.max(0, index - 80), index));
}

/** Counts what belongs to prose and doc comments, and can't be code. */
function odditiesInCode(skeleton: string): number {
  const decorations = skeleton.match(/^[ \t]*(?:>>> |\*$|\* @)|\*\//gm)?.length ?? 0;
  // Between JSX tags, prose is code.
  if (/<\/|\/>|<[A-Za-z][\w.]*(?:>$| \w+=)/m.test(skeleton)) return decorations;
  const starred = /^(?:[ \t]*\* .*\n){2}/.test(skeleton) ? 1 : 0;
  const phrases = skeleton.match(/(?<![\w$])[A-Za-z]+(?: [A-Za-z]+\b){1,50}/g) ?? [];
  return decorations + starred + phrases.filter(isProse).length;
}

/** No code has two names in a row. */
function isProse(phrase: string): boolean {
  const isName = phrase
    .split(" ")
    .map((word) => !KEYWORDS.has(word) && !/^[bfr]{1,2}$/i.test(word));
  return isName.some((name, index) => name && isName[index + 1]);
}
