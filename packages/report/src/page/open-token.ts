// A hunk may start inside a string or a comment, and the page has no more of the file to look at.
// Taken for an opening mark, the closing one would colour the code after it as a string.

const TRIPLE_QUOTES = ['"""', "'''"];

/** By grammar, the quotes whose strings may run over several lines. */
const LONG_QUOTES: Record<string, string[]> = {
  ...{ python: TRIPLE_QUOTES, ini: TRIPLE_QUOTES },
  ...{ java: ['"""'], kotlin: ['"""'], swift: ['"""'], csharp: ['"""'] },
  ...{ javascript: ["`"], typescript: ["`"], go: ["`"] },
  ...{ rust: ['"'], bash: ['"'], ruby: ['"'], php: ['"', "'"] },
};
const WITHOUT_BLOCK_COMMENTS = ["python", "ini", "bash", "ruby", "yaml"];

/** An escape, or a quote inside quotes of another kind. */
const NOT_A_QUOTE = /\\.|"[`']"|'["`]'/g;
const COMMENT_LINE = /^\s*(?:\/[/*]|[*#] )/;
const STARRED_LINE = /^\s*\*(?: |$)/;
/** What a string follows: an operator, a bracket or a keyword, and then any prefix or tag. */
const BEFORE_STRING = /(?:[=(,[?+]|=>|\b(?:return|echo))\s?[\w.#@$]{0,40}$/;
const AFTER_STRING = /^#*\s*(?:[;,)\]}%]|\.\w+\()/;
const BEFORE_DOCSTRING = /(?:[(=[\\]|\):|->.*:|^\s*class\b.*:)\s*(?:#.*)?$/;

/** The mark that opened the string or comment that these lines seem to start in, if any. */
export function guessOpenToken(grammar: string, lines: string[]): string | undefined {
  if (grammar === "xml") return closesFirst(lines, "<!--", /-->/) ? "<!--" : undefined;
  const inComment =
    closesFirst(lines, "/*", /(?:^|\s)\*+\/\s*$/) || lines.every((it) => STARRED_LINE.test(it));
  if (inComment && !WITHOUT_BLOCK_COMMENTS.includes(grammar)) return "/*";
  return LONG_QUOTES[grammar]?.find((quote) => startsInString(lines, quote));
}

function closesFirst(lines: string[], opening: string, closing: RegExp): boolean {
  const first = lines.find((line) => line.includes(opening) || closing.test(line));
  return first !== undefined && !first.includes(opening);
}

/** Each line with an odd number of quotes opens or closes a string. The first plain case decides. */
function startsInString(lines: string[], quote: string): boolean {
  let turns = 0;
  let previous: string | undefined;
  for (const line of lines.filter((it) => it.trim() !== "")) {
    const pieces = line.replace(NOT_A_QUOTE, "__").split(quote);
    if (pieces.length % 2 === 0 && !COMMENT_LINE.test(line)) {
      const closes = closesString(pieces, previous);
      if (closes !== undefined) return closes === (turns % 2 === 0);
      turns++;
    }
    previous = line;
  }
  return turns % 2 === 1;
}

/** `pieces` are a line's text around its quotes. Undefined if there is no telling. */
function closesString(pieces: string[], previous: string | undefined): boolean | undefined {
  const [before = "", after = ""] = pieces;
  if (AFTER_STRING.test(after)) return true;
  if (BEFORE_STRING.test(before.trimEnd()) || after.trim() !== "") return false;
  if (!/^\s*[rf]?$/.test(before)) return true;
  if (previous === undefined) return undefined;
  return !BEFORE_DOCSTRING.test(previous) && !previous.startsWith("#");
}
