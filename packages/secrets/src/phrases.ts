import { matchesOf } from "./matches.ts";
import type { Origin } from "./origin.ts";
import type { Secret } from "./secret.ts";
import { isCredentialLiteral, looksReal, readsAsWords } from "./values.ts";

const NAME = String.raw`[\w.-]{0,60}?(?:password|passwd|passphrase|secret|(?:api|access|auth|secret)[_-]?(?:key|token)|(?:github|npm)_token)`;
/** One word, with no character that lets a shell run something. */
const VALUE = String.raw`(?<value>[\w+/@%^~.-][\w+/@%^~.!#*?=:$-]{7,255})`;
const WORD = String.raw`["']?${VALUE}(?=$|[\s"';])`;
const GAP = String.raw`[ \t]{1,8}`;

/** The places where a name vouches for a credential with no `=` or `:` between the two. */
const PHRASES = [
  // A command's flag, and curl's user
  `--(?:token|${NAME})${GAP}(?!-)${WORD}`,
  String.raw`\bcurl [^\n]{0,200}?(?<= )(?:-u|--user)${GAP}["']?[\w.@-]{1,100}:${WORD}`,
  // A Dockerfile, SQL and .netrc
  String.raw`\bENV${GAP}${NAME}${GAP}${WORD}`,
  String.raw`\b(?:password|identified by)${GAP}'${VALUE}'`,
  String.raw`\blogin${GAP}\S{1,100}\s{1,10}password${GAP}${WORD}`,
  // A setter
  String.raw`\b(?:set|with)${NAME}\(["']${VALUE}["']\)`,
  // XML
  `<${NAME}>${VALUE}</`,
  `\\b(?:key|name)="${NAME}"${GAP}value="${VALUE}"`,
  // A container's variables in YAML, and a registry's login in Docker's config
  String.raw`\bname: ["']?${NAME}["']?\r?\n[ \t]{1,40}value: ${WORD}`,
  `"auth": ?"${VALUE}"`,
].map((phrase) => new RegExp(phrase, "dgi"));

/** Each phrase holds one of these, and most texts none. */
const KEYWORD = /pass[wp]|secret|key|token|curl |identified by|"auth"/i;

export function* findPhrases(text: string, origin: Origin): Generator<Secret> {
  if (!KEYWORD.test(text)) return;
  for (const phrase of PHRASES) {
    for (const match of matchesOf(phrase, text)) {
      const [start, end] = match.indices?.groups?.value ?? [0, 0];
      const value = text.slice(start, end);
      // Prose fits these shapes too, so a plain word is never taken.
      if (!isCredentialLiteral(value) || readsAsWords(value)) continue;
      const confidence = looksReal(value) && !origin.illustrative ? "likely" : "possible";
      yield { kind: "secret", label: "Secret", start, end, confidence };
    }
  }
}
