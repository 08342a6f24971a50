/** How much a word's place on its line looks like a declaration. It decides what gets parsed. */
export const Declared = { no: 0, maybe: 1, likely: 2 } as const;

/** Each entry is one word of a text: its hash, and in the lowest bits how `Declared` it looks. */
export type Words = Uint32Array;
export const LOOKS_BITS = 2;
export const LOOKS_MASK = (1 << LOOKS_BITS) - 1;

/** A longer line is data. */
const LONGEST_LINE = 400;
const IS_IN_WORD = tabulate(/\w/);
const HASH_SEED = 0x811c9dc5 | 0;
const HASH_FACTOR = 0x01000193;
const COMMENT = /\/[/*]|[*#][ \t]/y;
const DECLARING = hashAll(
  `func fn fun def function class struct union interface enum trait record type typealias object
   module namespace define const let var val attr_reader attr_writer attr_accessor`,
);
const USING = hashAll("return new await defer if in of import extends throw case");
/** What may stand between the start of a line, or a type, and the name that is declared. */
const IS_MARK = tabulate(/[*&#$@:]/);
const ENDS_A_TYPE = ")>]*&!?,";
const FIELD = /\??:(?!:)| +[\w=*[]/y;
const ASSIGNMENT = / ?[=:](?![=:])/y;
const OPENS_BODY = /\s*\{/y;

/** Of the name's first word, so that `$price` and `empty?` are found too. */
export function hashWord(name: string): number {
  const word = /[\w\u0080-\uffff]+/.exec(name)?.[0] ?? "";
  let hash = HASH_SEED;
  for (let at = 0; at < word.length; at++) hash = addToHash(hash, word.charCodeAt(at));
  return finishHash(hash);
}

function tabulate(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) =>
    Number(pattern.test(String.fromCharCode(code))),
  );
}

function hashAll(words: string): Set<number> {
  return new Set(words.split(/\s+/).map(hashWord));
}

function addToHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, HASH_FACTOR);
}

/** Never 0, which marks an empty place in a table. */
function finishHash(hash: number): number {
  return (hash ^ (hash >>> 15)) & 0x1fffffff || 1;
}

function isInWord(code: number): boolean {
  return code >= 128 ? code !== 0xfeff : IS_IN_WORD[code] === 1;
}

/**
 * The words outside comment lines, each once. It reads every file of a repository, so it makes no
 * string, and uses a pattern only where a word may be declared.
 */
export function scanWords(text: string): Words {
  const table = new WordTable();
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    let first = start;
    while (first < end && text.charCodeAt(first) <= 32) first++;
    if (first === end || end - start > LONGEST_LINE) continue;
    if (isInWord(text.charCodeAt(first)) || !isAt(COMMENT, text, first)) {
      scanLine(text, first, end, table);
    }
  }
  return table.list();
}

function scanLine(text: string, start: number, end: number, table: WordTable): void {
  let previous = 0;
  let previousEnd = start;
  /** After a declaring keyword and before any `(` or `=`, as in `fun <T> List<T>.name`. */
  let inHead = false;
  for (let from = start; from < end; from++) {
    let to = from;
    let hash = HASH_SEED;
    for (let code = text.charCodeAt(to); to < end && isInWord(code); code = text.charCodeAt(++to)) {
      hash = addToHash(hash, code);
    }
    if (to === from) {
      if (inHead && "(={".includes(text.charAt(from))) inHead = false;
      continue;
    }
    const word = finishHash(hash);
    let lead = from;
    while (lead > start && IS_MARK[text.charCodeAt(lead - 1)] === 1) lead--;
    const before = text.charAt(lead - 1);
    const followsWord = before === " " && lead - 1 === previousEnd;
    const next = text.charAt(to);
    let looks: number = Declared.no;
    if (next === "." || (followsWord && USING.has(previous))) looks = Declared.no;
    else if (inHead && (followsWord ? DECLARING.has(previous) : before === "." || lead < from)) {
      looks = Declared.likely;
    } else if (before === ".") {
      if (next !== "(" && isAt(ASSIGNMENT, text, to)) looks = Declared.maybe;
    } else if (lead === start || followsWord || followsType(text, lead, from)) {
      // A function of C starts its line unindented, and its parameters may run on.
      const isUnindented = lead > start && (start === 0 || text.charAt(start - 1) === "\n");
      const isLikely =
        next === "("
          ? opensBody(text, end) || (isUnindented && text.charAt(end - 1) !== ";")
          : lead === start && isAt(FIELD, text, to);
      looks = isLikely ? Declared.likely : Declared.maybe;
    }
    table.add(word, looks);
    inHead ||= next === " " && DECLARING.has(word);
    previous = word;
    previousEnd = to;
    from = to - 1;
  }
}

/** As in `List<T> name`, and in `Type::name`. */
function followsType(text: string, lead: number, from: number): boolean {
  if (lead === from - 2 && text.startsWith("::", lead)) return true;
  return text.charAt(lead - 1) === " " && ENDS_A_TYPE.includes(text.charAt(lead - 2));
}

/** The line ends with a brace, or the next one starts with it. */
function opensBody(text: string, end: number): boolean {
  return (
    isAt(OPENS_BODY, text, end - (text.charAt(end - 1) === "\r" ? 2 : 1)) ||
    isAt(OPENS_BODY, text, end)
  );
}

function isAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** A set of words that keeps the most that each looks `Declared`. A `Map` takes far longer. */
class WordTable {
  #places = new Uint32Array(512);
  #size = 0;

  add(word: number, looks: number): void {
    const places = this.#places;
    const last = places.length - 1;
    let at = word & last;
    while (places[at] !== 0 && (places[at] ?? 0) >>> LOOKS_BITS !== word) at = (at + 1) & last;
    const old = places[at] ?? 0;
    places[at] = Math.max(old, (word << LOOKS_BITS) | looks);
    if (old !== 0 || ++this.#size * 2 <= last) return;
    [this.#places, this.#size] = [new Uint32Array(places.length * 4), 0];
    for (const entry of places) if (entry !== 0) this.add(entry >>> LOOKS_BITS, entry & LOOKS_MASK);
  }

  list(): Words {
    const words = new Uint32Array(this.#size);
    let count = 0;
    for (let at = 0; count < words.length; at++) {
      const entry = this.#places[at] ?? 0;
      if (entry !== 0) words[count++] = entry;
    }
    return words;
  }
}

/** How `Declared` a name looks in a text. */
export function findDeclared(name: string, text: string): number {
  const word = hashWord(name);
  return (scanWords(text).find((entry) => entry >>> LOOKS_BITS === word) ?? 0) & LOOKS_MASK;
}
