import { readQuoted, readToLineEnd, readUntil, readWord } from "./literals.ts";
import { classifyName, NAME_HINT } from "./names.ts";
import type { Origin } from "./origin.ts";
import { trackQuotes } from "./quotes.ts";
import { rateLiteral } from "./rating.ts";
import type { Secret } from "./secret.ts";
import { findMatches, looksRandom, looksReal, readsAsWords } from "./values.ts";

const NAME = String.raw`(?<name>[\w.:-]{1,80})`;
const GAP = String.raw`[ \t]{1,8}`;
const QUOTE = `(?=["'])`;

/** How a value with no quotes ends. Prose fits a `word` too, so a plain one is not taken there. */
type Bare = "word" | "line" | "element";

/**
 * The places where a value follows its name with no `=` or `:` between the two. Each pattern ends
 * where the value starts, and one with no name stands for a password.
 */
const PHRASES = (
  [
    // A command's flag, and the short flags of some clients
    [`--${NAME}${GAP}(?!-)`, "word"],
    [String.raw`\bcurl [^\n]{0,200}?(?<= )(?:-u|--user)${GAP}["']?[\w.@-]{1,100}:`, "word"],
    [String.raw`\b(?:mysql\w{0,8}|mariadb) (?:[^\n|;&]{0,200}? )?-p`, "word"],
    [
      String.raw`\b(?:sshpass|mongo(?:sh|dump)?|(?:docker|az) login) (?:[^\n|;&]{0,200}? )?-p${GAP}`,
      "word",
    ],
    [String.raw`\bredis-cli (?:[^\n|;&]{0,200}? )?-a${GAP}`, "word"],
    [String.raw`\bsqlcmd (?:[^\n|;&]{0,200}? )?-P${GAP}`, "word"],
    [`(?<= )-(?<name>[a-z]{0,10}pass(?:word)?)${GAP}(?!-)`, "word"],
    // A user and a password with a slash between them
    ["_AUTH[=:] ?neo4j/", "line"],
    [String.raw`\bsqlplus \w{1,60}/`, "word"],
    // Gradle and nginx
    [String.raw`(?<![\w.-])(?<name>[a-z]{1,20}Password)${GAP}${QUOTE}`, "line"],
    [`_header${GAP}${NAME}${GAP}`, "word"],
    // A Dockerfile, C, Redis, SQL and .netrc
    [String.raw`(?:\bENV|#define)${GAP}${NAME}${GAP}`, "word"],
    [String.raw`\b(?:requirepass|masterauth)${GAP}`, "word"],
    [
      String.raw`\b(?:(?:with|encrypted|login|(?:user|role) \w{1,60}) password|['"] identified by)${GAP}${QUOTE}`,
      "line",
    ],
    [String.raw`\b(?:password|identified by)${GAP}(?=["']\S{8,200}["'])`, "word"],
    [String.raw`\blogin${GAP}\S{1,100}\s{1,10}password${GAP}`, "word"],
    // A setter
    [String.raw`[.>](?:set|with)${NAME}\(${QUOTE}`, "word"],
    // XML
    [
      String.raw`<${NAME}(?: [^<>\n]{0,100})?>\s{0,80}(?:<!\[CDATA\[)?(?=[^\s<][^\n]{0,2000}?\s{0,80}</\k<name>>)`,
      "element",
    ],
    [String.raw`\b(?:key|name)=["']${NAME}["'](?:\s{1,80}value=|>(?:\s{0,80}<value>)?)`, "element"],
    [String.raw`<key>${NAME}</key>\s{0,80}<string>`, "element"],
    // A name and a value side by side, as in a container's variables, and Terraform's default
    [
      String.raw`\b(?:name|key)"? ?[:=] {0,8}["']?${NAME}["']?,?\s{1,80}"?value"? ?[:=] {0,8}`,
      "line",
    ],
    [String.raw`\bvariable "${NAME}" \{[^{}]{0,300}?\bdefault {0,20}= ${QUOTE}`, "line"],
  ] satisfies [string, Bare][]
).map(([source, bare]) => ({ pattern: new RegExp(source, "gi"), bare }));

/** A quick first test: every phrase above contains one of these, and many texts contain none. */
const KEYWORD = new RegExp(
  `${NAME_HINT}|curl |mysql|mariadb|mongo|login |redis-cli|sqlcmd|sqlplus|identified by`,
  "i",
);

export function* findPhrases(text: string, origin: Origin): Generator<Secret> {
  if (!KEYWORD.test(text)) return;
  for (const { pattern, bare } of PHRASES) {
    const surroundingsAt = trackQuotes(text);
    for (const match of findMatches(pattern, text)) {
      const written = match.groups?.name ?? "password";
      const name = KEYWORD.test(written) && classifyName(written);
      if (!name) continue;
      const start = match.index + match[0].length;
      const { quote } = surroundingsAt(start);
      const quoted = readQuoted(text, start, origin, quote);
      const literal =
        quoted ??
        (bare === "word" ? readWord(text, start, quote) : undefined) ??
        (bare === "line" && origin.yaml ? readToLineEnd(text, start, origin) : undefined) ??
        (bare === "element" ? readUntil(text, start, /<\/|\]\]>|\r?$/) : undefined);
      if (!literal) continue;
      const surelyLiteral = quoted !== undefined || bare !== "word" || origin.syntax === "shell";
      const isPassword = name.kind === "password" && match.groups?.name !== undefined;
      const assigns =
        bare === "line" || (isPassword && (bare === "element" || quoted !== undefined));
      for (const secret of rateLiteral(text, literal, { name, origin, surelyLiteral, assigns })) {
        const value = text.slice(secret.start, secret.end);
        const isLikely =
          !readsAsWords(value) &&
          (secret.confidence === "likely" ||
            (name.holds === "issued" &&
              looksRandom(value) &&
              looksReal(value) &&
              !origin.illustrative));
        yield {
          ...secret,
          kind: "secret",
          label: "Secret",
          confidence: isLikely ? "likely" : "possible",
        };
      }
    }
  }
}
