// Credentials that no name is bound to, but that their statement or their file gives away.
import { readQuoted } from "./literals.ts";
import { toSnakeCase } from "./names.ts";
import type { Origin } from "./origin.ts";
import type { Secret } from "./secret.ts";
import {
  findMatches,
  findRandomWords,
  isHash,
  isPattern,
  isPlaceholder,
  isReference,
  looksLikeCode,
  looksRandom,
  type Span,
} from "./values.ts";

const GUESS = { kind: "secret", label: "Secret", confidence: "possible" } as const;

/** A call or a command that takes a credential, such as `smtp.login(…)` or `chpasswd`. */
const TAKES_CREDENTIAL =
  /(?:log_?in|sign_?in|auth(?:enticate)?|credentials?(?:provider)?|passw(?:or)?d|secret|connect(?:ion)?|client|jwt\.\w{1,10}|hmac(?:\.new)?|fernet|(?:en|de)crypt)\w{0,20}(?: ?= ?)?\(|SecureString|chpasswd|password-stdin|\bpassword(?: is)? (?=`)/gi;
/** A string of one word. Its closing quote must not be taken to open another. */
const QUOTED_WORD = /(?<![\w\\)\]])["'`][^\s"'`]{8,200}["'`]/g;
const AS_PEOPLE_CHOOSE = /^(?=.*[A-Za-z])(?=.*\d)(?=.*[!#$&*^])|^[A-Z][A-Za-z@]{4,}\d{2,}$/;
const REACH = 300;

const KUBERNETES_DATA = /^(?:data|stringData):\r?\n(?:[ #][^\n]*\n?|\r?\n){1,500}/gm;
const KUBERNETES_VALUE = /(?<=^ {1,8}[\w.-]{1,100}: {1,8}["']?)[^\s"'|>#][^\s"']{3,2000}/gm;
/** The private numbers of a JSON Web Key. */
const PRIVATE_NUMBER = /(?<=\b(?:d|p|q|dp|dq|qi|k)["']?: ?["'])[\w-]{20,2000}/g;
const CREDENTIAL_COLUMN = /(?:^|_)(?:password|passwd|pwd|secret|token|(?:api|access)_?key)$/;

export function* findUnnamed(text: string, origin: Origin): Generator<Secret> {
  const spans = [
    ...findArguments(text, origin),
    ...findInSecretsFile(text, origin),
    ...findInKubernetesSecret(text, origin),
    ...findInColumns(text, origin),
    ...(/\bkty\b/.test(text) ? findSpans(PRIVATE_NUMBER, text) : []),
  ];
  for (const span of spans) {
    const value = text.slice(span.start, span.end);
    const isShown =
      isPlaceholder(value) || isReference(value) || isHash(value) || looksLikeCode(value);
    if (!isShown) yield { ...GUESS, ...span };
  }
}

/** The strings that look like credentials, on a line that takes one or in the call that it opens. */
function* findArguments(text: string, origin: Origin): Generator<Span> {
  let readUpTo = 0;
  for (const { 0: call, index } of findMatches(TAKES_CREDENTIAL, text)) {
    const end = index + call.length;
    const before = text.slice(Math.max(0, index - REACH), index);
    const after = text.slice(end, end + REACH);
    const isCall = call.endsWith("(");
    const lineStart = index - before.length + before.lastIndexOf("\n") + 1;
    const from = Math.max(readUpTo, isCall ? end : lineStart);
    const length = after.search(isCall && /^\s*\n/.test(after) ? /\n\s*\)|$/ : /\n|$/);
    readUpTo = Math.max(from, end + length);
    for (const word of findSpans(QUOTED_WORD, text.slice(from, readUpTo), from)) {
      const literal = readQuoted(text, word.start, origin);
      if (!literal || literal.end !== word.end - 1) continue;
      const value = text.slice(literal.start, literal.end);
      const isRandom = value.length >= 16 && /^[\w+/=-]+$/.test(value) && looksRandom(value);
      if ((isRandom || AS_PEOPLE_CHOOSE.test(value)) && !isPattern(value)) {
        yield { start: literal.start, end: literal.end };
      }
    }
  }
}

/** Its random words, or all of it if it is one word. */
function* findInSecretsFile(text: string, { secretsFile, syntax }: Origin): Generator<Span> {
  if (!secretsFile) return;
  const word = syntax === "unknown" && /^(?![[{"-])(\S{4,2000})\s{0,80}$/d.exec(text)?.indices?.[1];
  yield* word
    ? [{ start: word[0], end: word[1] }]
    : findRandomWords(text, { start: 0, end: text.length });
}

function* findInKubernetesSecret(text: string, { yaml }: Origin): Generator<Span> {
  if (!yaml || !text.includes("kind: Secret")) return;
  let offset = 0;
  // A ConfigMap in the same file has data too.
  for (const document of text.split(/^(?=---)/m)) {
    const blocks = /kind: Secret\b/.test(document) ? findMatches(KUBERNETES_DATA, document) : [];
    for (const { 0: block, index } of blocks) {
      const start = offset + index;
      yield* findRandomWords(text, { start, end: start + block.length });
      for (const span of findSpans(KUBERNETES_VALUE, block, start)) {
        if (!/^(?:\{\{|\$[{(])/.test(text.slice(span.start, span.end))) yield span;
      }
    }
    offset += document.length;
  }
}

/** The cells under a heading such as `password`, as in a password manager's export. */
function* findInColumns(text: string, { table }: Origin): Generator<Span> {
  const heading = table ? /^[^\r\n]{1,2000}/.exec(text)?.[0] : undefined;
  const separator = heading && /[\t;,]/.exec(heading)?.[0];
  if (!heading || !separator) return;
  const isCredential = heading
    .split(separator)
    .map((name) => CREDENTIAL_COLUMN.test(toSnakeCase(name.replace(/^\W+|\W$/g, ""))));
  if (!isCredential.includes(true)) return;
  const cell = new RegExp(
    `(?:"((?:[^"\\n]|""){0,2000})"|([^${separator}\\r\\n]*))(${separator}|\\r?\\n?)`,
    "dg",
  );
  let column = 0;
  for (const match of text.matchAll(cell)) {
    const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    if (isCredential[column] && start > heading.length && end - start >= 6) yield { start, end };
    column = match[3] === separator ? column + 1 : 0;
  }
}

/** `offset` is where `part` starts in its text. */
function* findSpans(pattern: RegExp, part: string, offset = 0): Generator<Span> {
  for (const { 0: found, index } of findMatches(pattern, part)) {
    yield { start: offset + index, end: offset + index + found.length };
  }
}
