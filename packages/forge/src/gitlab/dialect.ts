import type { Dialect } from "../dialect.ts";

/** How many lines above the commented one a suggestion may replace. */
const MAX_LINES_ABOVE = 100;

/**
 * The slash of what may be a quick action, such as `/merge`. Releases differ in their commands and
 * in what they take for a fence, so neither is relied on.
 */
const COMMAND = /(?<=^[^\S\n]*)\/(?=[\p{L}_])/gmu;

/** A fenced block, an escaped character, a code span, or else the sign of a reference. */
const CODE_OR_SIGN =
  /^(`{3,})[^`\n]*\n(?:.*\n)*?\1$|\\.|(?<!`)(`+)(?!`).*?(?<!`)\2(?!`)|([%$])(?=[\w"])/gm;

/** GitLab deletes these before it looks for commands, which can join a slash to its word. */
const withoutReturns = (text: string): string => text.replaceAll("\r", "");

export const GITLAB_DIALECT: Dialect = {
  noun: "merge request",
  numberSign: "!",
  ranges: true,
  suggestionTag(code, lines) {
    // Escaping a slash would change the code that a click commits.
    const isSafe = withoutReturns(code).search(COMMAND) < 0 && lines - 1 <= MAX_LINES_ABOVE;
    return isSafe ? `suggestion:-${lines - 1}+0` : undefined;
  },
  // Mentions and the other references are disarmed for every host. `%milestone` and `$1` are GitLab's own.
  makeInert: (markdown) =>
    withoutReturns(markdown)
      .replace(CODE_OR_SIGN, (text, _fence, _ticks, sign) => (sign ? `\\${sign}` : text))
      .replace(COMMAND, "\\/"),
};
