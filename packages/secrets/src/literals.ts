import type { Origin } from "./origin.ts";
import { MAX_VALUE_LENGTH, type Span } from "./values.ts";

/** A value as it is written, without its quotes. */
export interface Literal extends Span {
  /** "" for a bare value. */
  quote: string;
  /** Braces in it hold code, as in Python's f"…". */
  interpolates: boolean;
}

const OPENING = /(?<prefix>[bruf@$]{0,2})(?<quote>"""|'''|\\?["'`])/y;
const REST_OF_LINE = new RegExp(String.raw`[^\r\n]{1,${MAX_VALUE_LENGTH}}`, "y");
const WORD = /(?:\\ |\S){1,2048}/y;
/** After a separator: nothing, a command, or the next setting of a query or a connection string. */
const END_OF_WORD =
  /(?:[;&|<>,]|\\[nr])+(?:$|[A-Za-z][A-Za-z_.-]*=|[a-z]{2,}$|(?:User|Data|Initial)$|[.~]{0,2}\/)|\\$/;

/** `enclosing` is the quote of the string that the value stands in, which it can't outlast. */
export function readQuoted(
  text: string,
  index: number,
  origin: Origin,
  enclosing = "",
): Literal | undefined {
  OPENING.lastIndex = index;
  const { prefix = "", quote } = OPENING.exec(text)?.groups ?? {};
  if (!quote || quote === enclosing) return undefined;
  if (quote === "`" && !origin.backtickStrings && !(origin.envFile && origin.syntax === "config"))
    return undefined;
  const start = OPENING.lastIndex;
  const spansLines = quote.length === 3 || origin.envFile;
  const limit = Math.min(text.length, start + MAX_VALUE_LENGTH);
  // Where a backslash escapes nothing, as in a shell's single quotes, it may be the last letter.
  let end: number | undefined;
  for (let at = start; at < limit && (spansLines || text[at] !== "\n"); at++) {
    if (text.startsWith(quote, at)) {
      const joined = quote.length === 1 && /^(?:(.)\1|'\\''|'"'"')/.exec(text.slice(at, at + 5));
      if (joined && at > start) at += joined[0].length - 1;
      else {
        end = at;
        break;
      }
    } else if (text[at] === enclosing) break;
    else if (text[at] === "\\" && text[at + 1] !== "\n" && text[++at] === quote) end = at;
  }
  if (end === undefined || /[\w[]/.test(text.charAt(end + quote.length))) return undefined;
  return { start, end, quote, interpolates: /[f$]/.test(prefix) };
}

/** A bare value that has the rest of its line, as in YAML, INI and `.env`. */
export function readToLineEnd(text: string, start: number, origin: Origin): Literal | undefined {
  REST_OF_LINE.lastIndex = start;
  const line = REST_OF_LINE.exec(text)?.[0] ?? "";
  const comment = origin.properties ? -1 : line.search(/(?<=\s)(?:#|;\s)|^#\s/);
  const startsWithComment = line.startsWith("#") && origin.yaml;
  return toBareLiteral(
    start,
    startsWithComment ? "" : line.slice(0, comment < 0 ? undefined : comment),
  );
}

/** A bare value among others, as in a command, a query or a connection string. */
export function readWord(text: string, start: number, enclosing = ""): Literal | undefined {
  WORD.lastIndex = start;
  let word = WORD.exec(text)?.[0] ?? "";
  if (/^\\?["'`]/.test(word)) return undefined;
  if (enclosing) word = word.split(enclosing, 1)[0] ?? "";
  const end = word.search(END_OF_WORD);
  return toBareLiteral(start, dropClosers(end < 0 ? word : word.slice(0, end)));
}

/** A bare value that ends where `end` matches, on the same line. */
export function readUntil(text: string, start: number, end: RegExp): Literal | undefined {
  const line = text.slice(start, start + 2048).split("\n", 1)[0] ?? "";
  return toBareLiteral(start, line.slice(0, Math.max(line.search(end), 0)));
}

/** Quotes and brackets at a word's end close something around it, unless the word opened them. */
function dropClosers(word: string): string {
  let end = word.length;
  const opens = (closer: string): boolean => {
    const opener = "([{"[")]}".indexOf(closer)];
    return opener !== undefined && word.includes(opener);
  };
  while (end > 0 && "\"'`)]}".includes(word.charAt(end - 1)) && !opens(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}

function toBareLiteral(start: number, value: string): Literal | undefined {
  const end = start + value.trimEnd().length;
  return end > start ? { start, end, quote: "", interpolates: false } : undefined;
}
