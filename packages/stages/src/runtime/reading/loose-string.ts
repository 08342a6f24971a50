import { KEYS } from "./synonyms.ts";

export interface StringPlace {
  mayBeKey: boolean;
  /** What closes the object or array that holds the string. */
  closer: string | undefined;
}

export interface LooseString {
  end: number;
  /** Undefined when it isn't clear where the string ends. */
  value: string | undefined;
}

const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", "“": "”" };
const MOST_STRAY_QUOTES = 100;

const GAP = String.raw`(?:\s|//.*\n|/\*[^*]*\*/)*`;
const KEY = String.raw`(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|“[^”\n]*”|\w+)\s*:`;
/** A quote that comes right after the bracket shows that the bracket is quoted code, as in `"}"`. */
const END_IN_OBJECT = new RegExp(
  String.raw`(?=[\s,}/])${GAP}(?:,${GAP})?(?:\}(?!["'])|${KEY})`,
  "y",
);
const END_IN_ARRAY = new RegExp(String.raw`${GAP}[,\]]|\s*\n`, "y");
const NEXT_KEY = /\s*,\s*["'“](\w+)["'”]\s*:/y;
const OWN_KEY = /(\w+)["'”]\s*:/y;

/**
 * The string that opens at `start`, if one does. It may hold raw control characters, backslashes
 * that escape nothing, and quotes that the model forgot to escape. Each stays as it was written.
 */
export function readString(
  text: string,
  start: number,
  place: StringPlace,
): LooseString | undefined {
  const quote = CLOSING_QUOTES[text.charAt(start)];
  if (!quote) return undefined;
  const matchAfter = (at: number, pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at + 1;
    return pattern.exec(text);
  };
  const isKeyAfter = (at: number, pattern: RegExp): boolean =>
    Object.hasOwn(KEYS, matchAfter(at, pattern)?.[1] ?? "");
  const ending = place.closer === "}" ? END_IN_OBJECT : END_IN_ARRAY;

  const first = findQuote(text, quote, start);
  let at = first;
  for (let strays = 0; at < text.length && strays < MOST_STRAY_QUOTES; strays++) {
    // Quoted code has its quotes in pairs.
    if (
      place.mayBeKey ||
      isKeyAfter(at, NEXT_KEY) ||
      (strays % 2 === 0 && matchAfter(at, ending))
    ) {
      return { end: at + 1, value: unescapeString(text.slice(start + 1, at), quote) };
    }
    // Going on would swallow the reply's next field.
    if (isKeyAfter(at, OWN_KEY)) break;
    at = findQuote(text, quote, at);
  }
  return { end: first + 1, value: undefined };
}

function findQuote(text: string, quote: string, after: number): number {
  let at = after + 1;
  while (at < text.length && text[at] !== quote) at += text[at] === "\\" ? 2 : 1;
  return at;
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|[\s\S])/g;
const JSON_ESCAPE = /^\\(?:["\\/bfnrt]|u.{4})$/;

function unescapeString(body: string, quote: string): string {
  const isEscape = (pair: string): boolean => JSON_ESCAPE.test(pair) || pair === `\\${quote}`;
  // Beside a `\d`, a `\b` is a regular expression's too, and no backspace.
  const isRaw = !(body.match(ESCAPE) ?? []).every(isEscape);
  return body.replace(ESCAPE, (pair) => {
    if (!isEscape(pair) || (isRaw && /[bf/]/.test(pair.charAt(1)))) return pair;
    return pair === `\\${quote}` ? quote : JSON.parse(`"${pair}"`);
  });
}
