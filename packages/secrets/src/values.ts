/** Longer than any credential; it bounds the work done on each candidate. */
export const MAX_VALUE_LENGTH = 8192;

/** Offsets in a text, as `String.prototype.slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

const PLACEHOLDER =
  /^your\D*$|your[-_.]|[-_]here$|placeholder|change[-_ ]?(?:me|it|this)|replace[-_ ]?(?:me|with)|redacted|x{5}|\*{3}|\.{3}|…/i;
const GENERIC_WORDS =
  /pass(?:word|wd|phrase)?|pwd|secret|token|api|key|access|auth|user|example|string|null|none|nil|undefined|true|false|required|optional|inherit|(?:en|dis)abled|todo|my|new|old|the|^(?:yes|no|on|off|[01])$|[^\p{L}\d]/giu;
const MADE_UP = /example|sample|dummy|fake|mock|test|demo|foobar|123456|abcdef/i;
const HASH = /^(?:sha\d+|md5|h1|pbkdf2\w*|scrypt|\$?argon2\w*|\$2[aby]?|\$[156y])[-:$].{16}/;

/** Text that says where a value is, or is a template for one. */
const REFERENCE = [
  /^(?:\{[\w.:!-]*\}|<[\w .|:/-]*>|%\w+%|@[\w.]+@|__\w+__)$|%\([a-z_]+\)[sd]|%\{[a-z_]{2}.{0,200}\}|^%[sdvq](?:$|\W.*%[sdvq])/,
  /^[a-z][a-z\d+.:-]{0,30}:\/\/|^(?:\.{1,2}|~)\/|^(?:\/[a-z\d_.-]+)+\/?$|^[A-Z]:\\/,
  /^(?:arn|env|file|classpath|vault|npm|workspace|catalog):/,
  /^(?:process\.env|os\.environ|env|var|secrets|config|settings|self|this)\./,
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/,
  // A header's name
  /^[Xx](?:-[A-Za-z]{2,20}){1,6}$/,
  // A version range or a blockchain address
  /^[~^<>=v]{0,2}\d+\.[\dx]+(?:\.|$)|^0x[\da-fA-F]{40}$/,
];

const VARIABLE = /(?:^|[\s/:=])\$(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+\d?|\d)(?![\w!#%^&*@])/g;

/** What a shell or a template runs from inside a value. */
const SUBSTITUTION =
  /\$\((?:[a-z./][a-z\d./_-]+[\s)<|;]|[A-Z_]{3,}\)|[\s<(])|`[a-z./][a-z\d./_-]+(?:`|[\s<|;].*`)|[$#]\{\s*[A-Za-z_.]{2}.{0,500}\}|\{\{[\s.a-z-].*\}\}|<%=|\{%\s|^\$\([a-z./][a-z\d./_-]+$|^\$\{[A-Z_]{3,}:?[-?=]/;
const CALL =
  /(?<![A-Za-z\d])(?:[a-z_]{3}|[a-z_]+\.[a-z])[A-Za-z_.]{0,60}\d{0,2}\(.{0,500}\)(?![A-Za-z\d])/;
/** Operators, flags and paths between words, and a command after a separator. */
const COMMAND =
  /\s(?:\|\|?|&&|[<>]{1,2}|[=!+]?==?)\s|\s--?[A-Za-z]|\s[.~]{0,2}\/|[a-z]{3}:\/\/|(?:[;|]|&&)\s*(?:\.{1,2}\/[a-z]{2}|\/[a-z]{3,}\/|(?:sh|bash|curl|wget|eval|rm|nc|python3?|node|reboot)\b)|^(?:sudo|rm|curl|wget|sh|bash|eval|exec|chmod|npm|npx|node|python3?|git|make|drop table|delete from)\s/;
/** The code between two strings or two comments, as in "password="+input+"&". */
const BETWEEN_STRINGS = /^\s*[-+*/%&|^<>,.;:?=)].*[-+*/%&|^<>,.;:?(]\s*$|\*\/.*\/[*/]/;

const PIECE = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu;
/** Escaped characters, a time and the alphabet. */
const ORDERLY =
  /\\[uUx][\da-fA-F]{2,8}|\d{4}-\d\d-\d\dT\d\d:[\d:.]+Z?|(?:0123456789)?(?:abcdefghijklmnopqrstuvwxyz)+(?:0123456789)?/gi;
const SYLLABLES = /^(?=.{3})(?=.*[aeiouy\P{ASCII}])(?!.*[b-df-hj-np-tv-xz]{5})/iu;

/** Whether it stands in for a credential, like `changeme` or `your-api-key`. */
export function isPlaceholder(value: string): boolean {
  if (value.includes("[REDACTED") || value.replace(GENERIC_WORDS, "") === "") return true;
  return PLACEHOLDER.test(value) && !looksRandom(value.replace(/x{5,}/gi, ""));
}

export function isHash(value: string): boolean {
  return HASH.test(value);
}

export function isReference(value: string): boolean {
  const rest = value.replace(VARIABLE, "");
  return (rest !== value && !looksRandom(rest)) || REFERENCE.some((shape) => shape.test(value));
}

export function holdsSubstitution(value: string): boolean {
  return SUBSTITUTION.test(value);
}

export function looksLikeCommand(value: string): boolean {
  return COMMAND.test(value);
}

/** Whether masking it might hide something that runs. */
export function looksLikeCode(value: string): boolean {
  return (
    holdsSubstitution(value) ||
    looksLikeCommand(value) ||
    CALL.test(value) ||
    (BETWEEN_STRINGS.test(value) && !looksRandom(value))
  );
}

/** Whether it is a regular expression, by a class of characters such as `[a-z]`. */
export function isPattern(value: string): boolean {
  return /\[[^\]]{0,40}(?:a-[zf]|A-[ZF]|0-9)|\\[dws][+*{]/.test(value);
}

/**
 * Whether it is drawn at random from the whole keyboard, as WordPress's and Django's keys are. By
 * chance, parts of such a value look like a call or a command.
 */
export function isScrambled(value: string): boolean {
  if (value.length < 40 || value.length > 200 || isPattern(value)) return false;
  const count = (pattern: RegExp): number => value.match(pattern)?.length ?? 0;
  const drawn = value.replace(/^django-insecure-/, "");
  const inWords = drawn.match(/[a-z]{3,}/g)?.join("").length ?? 0;
  return (
    new Set(drawn).size >= drawn.length * 0.53 &&
    new Set(drawn.match(/[^A-Za-z\d\s]/g)).size >= 4 &&
    count(/ /g) <= 4 &&
    count(/[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]|[A-Z]{2}[a-z]/g) >= 3 &&
    inWords < drawn.length * 0.45 &&
    !/\b(?:curl|wget|eval|exec|bash|sh -c|system)\b|\w:\/\/|[$#]\{[A-Za-z_]{3,}\}|\*\/.*\/[*/]/.test(
      value,
    )
  );
}

/** Whether it reads as words, like `base64Value` or `oauth2-access`. */
export function readsAsWords(value: string): boolean {
  if (/[^\p{L}\d_.:/-]/u.test(value)) return false;
  const pieces = value.match(PIECE) ?? [];
  const numbers = pieces.filter((piece) => /\d/.test(piece));
  return numbers.length <= 1 && pieces.join("").length >= 3 * pieces.length && !looksRandom(value);
}

/** Whether its letters and digits look random, whatever punctuation is between them. */
export function looksRandom(value: string): boolean {
  const sample = value.slice(0, 200).replace(ORDERLY, " ");
  const runs = sample.match(/[\p{L}\d]+/gu) ?? [];
  const pieces = sample.match(PIECE) ?? [];
  const length = runs.join("").length;
  const switches = pieces.length - runs.length;
  // A long word of any language has more vowels than random letters do.
  const hasLongRun = runs.some(
    (run) => run.length >= 16 && run.replace(/[^aeiouyäöü]/gi, "").length < run.length / 4,
  );
  if (length < 6 || (switches < 3 && !hasLongRun)) return false;
  if (switches >= 4 && switches >= length / 2.5) return true;
  if (runs.some((run) => run.length >= 12 && /^[\da-f]+$|(?:\d+\D+){2}\d/.test(run))) return true;
  const scraps = pieces.filter((piece) => piece.length <= 2).length;
  if (switches >= 6 && scraps >= 6 && scraps >= length / 7) return true;
  const spoken = pieces.filter((piece) => SYLLABLES.test(piece)).join("").length;
  return spoken < length / 2 && new Set(sample).size >= 6;
}

/** Looser than `looksRandom`, for a value whose name already suggests a credential. */
export function isIrregular(value: string): boolean {
  const runs = value.slice(0, 200).match(/[A-Za-z\d]{9,}/g) ?? [];
  return (
    looksRandom(value) ||
    runs.some((run) => !readsAsWords(run) || /^[a-z]+\d+[a-z]+$|[b-df-hj-np-tv-xz]{6}/.test(run)) ||
    (value.length >= 12 &&
      new Set(value.match(/[!#$%&*+;?@^~]/g)).size >= 2 &&
      /[A-Z].*[a-z]|[a-z].*[A-Z]/.test(value))
  );
}

/** Whether it has the length and variety of a credential that someone really uses. */
export function looksReal(value: string): boolean {
  const varied = /[a-z]/i.test(value) && /[\d!@#$%^&*]/.test(value) && new Set(value).size >= 6;
  const generated = value.length >= 20 && looksRandom(value);
  return value.length >= 8 && (varied || generated) && !isMadeUp(value);
}

export function isMadeUp(value: string): boolean {
  return MADE_UP.test(value);
}

/** The long random words in a part of a text, other than a call's or a setting's name. */
export function* findRandomWords(text: string, { start, end }: Span): Generator<Span> {
  const part = text.slice(start, end);
  for (const run of part.matchAll(/(?<!\\)[\w+/-]{12,}(?:={1,2}(?![^\s"',;]))?/g)) {
    // A slash parts a path's folders, but is a letter in base64.
    const isPath = run[0].startsWith("/") || part[run.index - 1] === ".";
    for (const word of run[0].matchAll(isPath ? /[^/]{12,}/g : /.+/g)) {
      const from = start + run.index + word.index;
      const to = from + word[0].length;
      const isName = text[to] === "(" || /^[A-Z\d]{1,12}(?:_[A-Z\d]{1,12})+=?$/.test(word[0]);
      if (!isName && looksRandom(word[0])) yield { start: from, end: to };
    }
  }
}

/** `matchAll` copies its pattern on each call, which takes longer than searching a short text. */
export function findMatches(pattern: RegExp, text: string): Iterable<RegExpExecArray> {
  return text.search(pattern) < 0 ? [] : text.matchAll(pattern);
}
