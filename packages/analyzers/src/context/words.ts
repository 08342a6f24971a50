/** How much a word's place on its line looks like a declaration. It decides what gets parsed. */
export const Declared = { no: 0, maybe: 1, likely: 2 } as const;

const WORD = /[\p{L}\p{N}_$]+/gu;
const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$.])`;
const LINE_START = String.raw`^[ \t]{0,80}[*#]?`;
const KEYWORDS =
  "func?|fn|def|define|function|class|module|object|struct|interface|enum|trait|record|type|const|let|va[lr]";

/** It starts a line, follows a word, a type or a receiver, or is assigned to as a member. */
const MAYBE = new RegExp(
  String.raw`(?<=${LINE_START}|(?:[\w)>\]*&?!]|\w,) (?:\*\*?|[#&])?|\.(?=[\w$]{1,80} ?[=:](?!=)))` +
    String.raw`(?<!\b(?:return|new|await|defer|if|in|of|import|extends|throw|case) )${NAME}`,
  "gmu",
);
/** It follows a declaring keyword, starts a line like a field, or has parameters and a body. */
const LIKELY = new RegExp(
  [
    String.raw`(?<=\b(?:${KEYWORDS}) )${NAME}`,
    // As in `def self.name`, `fun <T> List<T>.name`, `attr_reader :name` and `int Cart::name(`.
    String.raw`(?<=\b(?:def|fun|val|class|module) [^\n(=]{1,80}(?:\.|::|> )|\b(?:attr|def)_\w{1,20} (?::\w{1,40}, ){0,9}:)${NAME}`,
    String.raw`(?<=[ *&:])${NAME}(?=\([^\n;]{0,300}$)(?<=^\w[^\n(=]{1,160})`,
    String.raw`(?<=${LINE_START})${NAME}(?=\??:| +[\w=*[])`,
    String.raw`(?<=${LINE_START}|[\w)>\]] )${NAME}(?=\([^\n]{0,300}\{\r?$)`,
  ].join("|"),
  "gmu",
);

/** Each word of a text, with the most that it looks `Declared` anywhere in it. */
export function wordsIn(text: string): Map<string, number> {
  const words = new Map<string, number>();
  for (const word of text.match(WORD) ?? []) words.set(word, Declared.no);
  for (const word of text.match(MAYBE) ?? []) words.set(word, Declared.maybe);
  for (const word of text.match(LIKELY) ?? []) words.set(word, Declared.likely);
  return words;
}
