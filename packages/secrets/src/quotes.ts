/** Where an offset stands on its line. */
export interface LineContext {
  /** The quote of the string that it is in, or "". */
  quote: string;
  inComment: boolean;
}

const COMMENT = /(?<!\S)(?:\/\/|\/\*|#[\s#]|(?<=^\s{0,80})(?:\*\s|#))/my;
/** A quote after a word is an apostrophe, unless the word is a string's prefix or a flag. */
const APOSTROPHE = /(?<=[A-Za-z])(?<!\b[bruf]{1,2}|-[a-z])'/y;

/**
 * Tells strings and comments from code, by the line alone, as a hunk may start anywhere. Asked for
 * rising offsets, it reads the text once.
 */
export function trackQuotes(text: string): (offset: number) => LineContext {
  let at = 0;
  let quote = "";
  let inComment = false;
  /** For each `${` that is open, the quote to go back to. */
  let outer: string[] = [];
  const isAt = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    return pattern.test(text);
  };

  return (offset) => {
    let lineStart = offset;
    const earliest = offset < at - 1 ? 0 : at;
    while (lineStart > earliest && text[lineStart - 1] !== "\n") lineStart--;
    if (lineStart !== at && (lineStart === 0 || text[lineStart - 1] === "\n")) {
      [at, quote, inComment, outer] = [lineStart, "", false, []];
    }
    for (; at < offset; at++) {
      const char = text.charAt(at);
      if (char === "\\" && text[at + 1] !== "\n") at++;
      else if (quote === "`" && text.startsWith("${", at)) {
        outer.push(quote);
        quote = "";
      } else if (quote) quote = char === quote ? "" : quote;
      else if (char === "}") quote = outer.pop() ?? "";
      else if ("\"'`".includes(char)) quote = isAt(APOSTROPHE) ? "" : char;
      else if (text.startsWith("*/", at)) inComment = false;
      else if ("/#*".includes(char)) inComment ||= isAt(COMMENT);
    }
    return { quote, inComment };
  };
}
