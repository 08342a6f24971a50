import { type Literal, readQuoted, readToLineEnd, readWord } from "./literals.ts";
import { classifyName } from "./names.ts";
import type { Origin } from "./origin.ts";
import { findRequestCredentials } from "./requests.ts";
import type { Secret } from "./secret.ts";
import {
  findMatches,
  findRandomWords,
  holdsSubstitution,
  isPlaceholder,
  isReference,
  looksLikeCommand,
  looksRandom,
  type Span,
} from "./values.ts";

const ENV_VALUE = {
  kind: "env_value",
  label: "Value in an env file",
  confidence: "possible",
} as const;

/** A setting, which may be commented out, up to its value. */
const SETTING =
  /^[\uFEFF \t]{0,80}(?<comment>[#;!]{1,4}[ \t]{0,8})?(?:(?:export|set|declare -x)[ \t]{1,8})?(?<name>[\w./@-]{1,200}(?::[\w-]{1,40})?)(?<sign>[ \t]{0,40}=|:(?= )|(?<=password)[ \t:])[ \t]{0,40}/gim;
/** `.pgpass`, `.netrc` and `.htpasswd` have no names, or none with a sign after it. */
const POSITIONAL =
  /^(?:[\w.*/-]{1,200}:(?:\d{1,5}|\*):[^:\s]{1,100}:[^:\s]{1,100}:(?<rest>[^\r\n]{1,500})|(?:machine|default|[ \t]{0,40}login) [^\r\n]{0,300}?\bpassword[ \t]{1,8}(?<word>"[^"\r\n]{1,500}"|\S{1,500}))/dgm;
const PASTED_SETTING = /(?<=^[-+]?(?:export )?[A-Z][A-Z\d_]{0,80}=)\S{12,2000}$/gm;

const HARMLESS = [
  /^(?:true|false|yes|no|on|off|null|none|debug|info|warn(?:ing)?|error|production|development|staging|localhost|[a-z]{1,8}\d?|[A-Z]{1,6}|.{1,3})$/,
  /^(?:True|False|None|Production|Development|Staging|utf-?8(?:mb4)?|UTF-8|[a-z]{2}[-_][A-Z]{2}(?:\.UTF-8)?)$/,
  // An amount, a version, an address, a date and a cloud's region
  /^-?\d{1,6}(?:\.\d{1,6})?[A-Za-z%]{0,3}$|^[1-9]\d{0,3}0{3,}$|^v?\d{1,4}(?:[.:-]\d{1,5}){1,4}$|^[a-z]{2,9}-[a-z]{4,12}-?\d[a-z]?$/,
  // A host, a file or a mailbox
  /^(?:[\w.+-]{1,64}@)?(?:[a-z\d_-]{1,63}\.){1,8}[a-z]{2,10}(?::\d{1,5})?$|^[a-z][a-z_-]{0,30}:\d{2,5}$/,
  /^--?[A-Za-z][a-z-]*(?:[=\s]|$)|^\/[\w./-]+$/,
];
/** Names of settings whose values are often ordinary words, and no secret. */
const HARMLESS_NAME =
  /(?:^|[_.-])(?:name|title|description|env|environment|mode|level|driver|connection|adapter|backend|provider|engine|class|module|host|hostname|hosts|domain|origins?|region|zone|tz|timezone|locale|lang|user|username|db|database|schema|table|bucket|queue|topic|channel|prefix|path|dir|file|image|tag|branch|version|model|format|type|algorithm|scopes?|features?|flags|options|opts|args|cmd|command|cron|schedule|from|project|namespace|profile|registry|shell)$/i;

/** Every value in an env-style file that isn't plainly harmless, and every random word. */
export function* findEnvValues(text: string, origin: Origin): Generator<Secret> {
  if (!origin.envFile) return yield* findPastedSettings(text, origin);
  let readUpTo = 0;
  for (const match of findMatches(SETTING, text)) {
    const { name = "", comment, sign = "" } = match.groups ?? {};
    if (match.index < readUpTo || (comment && !sign.includes("="))) continue;
    const literal = readValue(text, match.index + match[0].length, origin);
    if (!literal) continue;
    readUpTo = literal.end;
    yield* findInSetting(text, name, literal, origin);
  }
  for (const match of findMatches(POSITIONAL, text)) {
    const { rest, word } = match.indices?.groups ?? {};
    const [start, end] = rest ?? word ?? [0, 0];
    if (isPlaceholder(text.slice(start, end)) || holdsSubstitution(text.slice(start, end)))
      continue;
    yield { kind: "password", label: "Password", start, end, confidence: "possible" };
  }
  yield* randomWords(text, { start: 0, end: text.length });
}

function readValue(text: string, start: number, origin: Origin): Literal | undefined {
  const quoted = readQuoted(text, start, origin);
  const after = quoted && text.charAt(quoted.end + quoted.quote.length);
  if (quoted && /^[\s;]?$/.test(after ?? "")) return quoted;
  if (origin.syntax === "shell") return text[start - 1] === "=" ? readWord(text, start) : undefined;
  let literal = readToLineEnd(text, start, origin);
  // A backslash at the end carries the value on to the next line.
  while (literal && /^\\\r?\n./.test(text.slice(literal.end - 1, literal.end + 3))) {
    const next = readToLineEnd(text, text.indexOf("\n", literal.end) + 1, origin);
    if (!next) break;
    literal = { ...literal, end: next.end };
  }
  return literal;
}

function* findInSetting(
  text: string,
  written: string,
  literal: Literal,
  origin: Origin,
): Generator<Secret> {
  const name = origin.translated ? undefined : classifyName(written);
  const isCredential = name !== undefined && name.holds !== "about";
  const whole = text.slice(literal.start, literal.end);
  for (const line of whole.matchAll(/\S(?:[^\r\n]*[^\s])?/g)) {
    const value = line[0];
    const start = literal.start + line.index;
    const span = { start, end: start + value.length };
    // In a script, a quote that seems to be open may not be, and then the next lines run.
    const runs =
      (literal.quote !== "'" && holdsSubstitution(value)) ||
      looksLikeCommand(value) ||
      (line.index > 0 && origin.syntax === "shell");
    const surely =
      isCredential && (name.holds !== "vague" || !/^\d{1,3}$|^\d+(?:0{2}|[smhd])$/.test(value));
    // Under a credential's name, `ADMIN_2024` and `1.5.litre` are no constant and no version.
    const refers = isReference(value) && (!surely || /[$/\\<%:]/.test(value));
    const shown = runs || refers || /-----(?:BEGIN|END) /.test(value) || isPlaceholder(value);
    if (
      hasUnreadablePassword(value, origin) ||
      !(shown || (!surely && isHarmless(written, value, origin)))
    ) {
      yield { ...ENV_VALUE, ...(isCredential && { kind: name.kind, label: name.label }), ...span };
    }
  }
}

function isHarmless(name: string, value: string, origin: Origin): boolean {
  if (/^[-/][\w+/]{12,}$/.test(value) && looksRandom(value)) return false;
  if (value.split(/[\s,]+/).every((word) => HARMLESS.some((shape) => shape.test(word)))) {
    return (
      value.split(" ").length < 3 ||
      /^-|, /.test(value) ||
      origin.properties ||
      HARMLESS_NAME.test(name)
    );
  }
  if (looksRandom(value) && value.length >= 12) return false;
  const likeAPassword = /^(?=\S*\d)(?=\S*[a-z])(?=\S*[!@#$%^&*])\S+$|^[A-Z][a-z]+\d{2,}\S?$/.test(
    value,
  );
  return origin.properties
    ? !likeAPassword || /[%{]/.test(value)
    : HARMLESS_NAME.test(name) && !likeAPassword;
}

/** A URL whose password has a quote or a space in it, so that there is no telling where it ends. */
function hasUnreadablePassword(value: string, origin: Origin): boolean {
  const password = /^[\w+:]{1,30}:\/\/[\w.-]{0,100}:(?!\d+\/)(.+)@/.exec(value)?.[1];
  if (!password || isPlaceholder(password) || isReference(password)) return false;
  return (
    !holdsSubstitution(value) &&
    !looksLikeCommand(password) &&
    [...findRequestCredentials(value, origin)].length === 0
  );
}

/** An env file's lines in a text that has no path. */
function* findPastedSettings(text: string, origin: Origin): Generator<Secret> {
  if (origin.hasPath) return;
  for (const { 0: found, index } of findMatches(PASTED_SETTING, text)) {
    yield* randomWords(text, { start: index, end: index + found.length });
  }
}

function* randomWords(text: string, part: Span): Generator<Secret> {
  for (const span of findRandomWords(text, part)) yield { ...ENV_VALUE, ...span };
}
