import type { FileDiff } from "@revtrace/core";
import { isProse } from "../change/trivial.ts";
import { memoized } from "../shared/memoized.ts";
import { isDistinctive } from "./symbols.ts";

/** How one file's diff uses a name, a number or a word of a string. */
export interface TermUse {
  /** Unlikely to be the same by chance: a value, a key, or a name of several words. */
  telling: boolean;
  /** A number, a string, a setting or a constant's name, as opposed to a name in code. */
  literal: boolean;
  /** It stands alone, and not only inside a longer name as `port` does in `targetPort`. */
  whole: boolean;
  /** It is on an added or a deleted line. */
  changed: boolean;
  /** It is only on deleted lines. */
  removed: boolean;
  /** The first few lines that hold it, counted through the file's diff. */
  lines: number[];
}

const SETTINGS_FILE =
  /\.(?:ya?ml|json[c5]?|toml|ini|cfg|conf|properties|xml|tf|tfvars|hcl|service)$|(?:^|[/.])(?:env|Dockerfile|Procfile|Caddyfile)(?:\.[\w.-]{1,40})?$/;
const TOKEN = /\d+(?:\.\d+)+|[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;
const WORD_BREAK = /[_-]|(?<=[a-z\d])(?=[A-Z])/;
const STRING = /"[^"]*"|'[^']*'|`[^`]*`/g;
const NUMBER_OR_CONSTANT = /^(?:\d.*|[A-Z][A-Z\d_]+)$/;
const COMMENT = /^\s*(?:\/\/|#|\/?\*)/;
/** Import lines are skipped: `findTies` handles them, and most name a library. */
const IMPORT = /^\s*(?:import |from [\w.]+ import |use \w+::|#include |\} from )/;
const GO_IMPORT = /^\t(?:[\w.]+ )?"[\w./-]+"$/;
const MASK = /\[REDACTED:[\w-]+\]/g;
const COMMON_WORDS = new Set(
  `the and for not are but was has can you this that with from when then else all any new get set
  true false null none nil undefined string str number int bool boolean object error err default try
  case return const let var def func function self name value type http https www com org`.split(
    /\s+/,
  ),
);
const LONGEST_LINE = 1000;
const LINES_PER_TERM = 4;

/** In lower case and without separators, so that `DB_HOST`, `dbHost` and `db-host` are one term. */
export const findTerms = memoized((file: FileDiff): Map<string, TermUse> => {
  const terms = new Map<string, TermUse>();
  const isSettings = SETTINGS_FILE.test(file.path);
  for (const [at, { kind, text }] of file.hunks.flatMap(({ lines }) => lines).entries()) {
    const line = text.slice(0, LONGEST_LINE).replace(MASK, "");
    if (IMPORT.test(line) || (file.path.endsWith(".go") && GO_IMPORT.test(line))) continue;
    const isText = isProse(file.path) || COMMENT.test(line);
    for (const { token, ...use } of readLine(line, { isSettings: isSettings && !isText, isText })) {
      const term = token.toLowerCase().replace(/[_-]/g, "");
      if (term.length < (/\d/.test(term) ? 2 : 3) || COMMON_WORDS.has(term)) continue;
      const known = terms.get(term) ?? { ...use, changed: false, removed: true, lines: [] };
      known.telling ||= use.telling;
      known.literal ||= use.literal;
      known.whole ||= use.whole;
      known.changed ||= kind !== "context";
      known.removed &&= kind === "deleted";
      if (known.lines.length < LINES_PER_TERM && known.lines.at(-1) !== at) known.lines.push(at);
      terms.set(term, known);
    }
  }
  return terms;
});

function* readLine(
  line: string,
  { isSettings, isText }: { isSettings: boolean; isText: boolean },
): Generator<{ token: string } & Pick<TermUse, "telling" | "literal" | "whole">> {
  // A string with spaces is a sentence, and one without is a key, a route or a name.
  const strings = (line.match(STRING) ?? []).filter((string) => !string.includes(" "));
  const quoted = new Set(strings.flatMap((string) => string.match(TOKEN) ?? []));
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    const isRoute = line[index - 1] === "/";
    const isKey = !isText && line[index + token.length] === ":";
    const literal = isSettings || isRoute || quoted.has(token) || NUMBER_OR_CONSTANT.test(token);
    const telling = literal || isKey || isDistinctive(token) || token.includes("-");
    yield { token, telling, literal, whole: true };
    const words = token.split(WORD_BREAK);
    if (words.length === 1) continue;
    for (const word of words)
      yield { token: word, telling: isSettings, literal: false, whole: false };
  }
}
