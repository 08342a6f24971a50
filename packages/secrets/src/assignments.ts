import { matchesOf } from "./matches.ts";
import type { Origin } from "./origin.ts";
import type { Confidence, Secret } from "./secret.ts";
import { isCredentialLiteral, looksReal, MAX_VALUE_LENGTH, readsAsWords } from "./values.ts";

/** Matched against a name in snake_case. People choose a password; a machine issues a token. */
const NAMES = [
  { kind: "password", label: "Password", name: /(?:password|passwd|passphrase|_pwd|_pass)$/ },
  { kind: "secret", label: "Secret", name: /secret(?:_?key(?:_base)?)?$/ },
  {
    kind: "api_key",
    label: "API key",
    name: /(?:api|access|account|auth|encryption|master|private|signing|_(?:app|mistral|openai))_?key$/,
    issued: true,
  },
  {
    kind: "token",
    label: "Token",
    name: /(?<!(?:page|next|sync|key)_?)token$|__auth$/,
    issued: true,
  },
];

const TYPE = String.raw`:[ \t]{0,4}[&A-Za-z][\w.[\]|' ]{0,30}=|[ \t]string[ \t]{0,4}=`;
const OPERATOR = String.raw`${TYPE}|[ \t]{0,40}(?:[!=]==?|\|\||\?\?|\bor\b|:=|=>|[=:,])`;
const BINDING = new RegExp(
  String.raw`(?:pass(?:word|wd|phrase)?|pwd|secret|token|key(?:_base)?|_auth)(?<close>\\?["'][\])]?)?(?<operator>${OPERATOR})(?<space>[ \t]{0,40}(?:\r?\n[ \t]{1,40}(?=["']))?)`,
  "gi",
);
const QUOTED = new RegExp(
  String.raw`[br]?(\\?["'\x60])([^\s"'\x60\\]{1,${MAX_VALUE_LENGTH}})\1(?![\w[])`,
  "dy",
);
// No character that lets a shell run something, and nothing after it that makes it a call.
const BARE = String.raw`()([\w+/@%^~.-][\w+/@%^~.!#*?=:$-]{0,255})`;
const BARE_IN_COMMAND = new RegExp(String.raw`${BARE}(?=$|[\s"'\x60;&,\\])(?![ \t]{0,4}\()`, "dy");
// After `name: ` or `name = `, more words on the line make it prose or an expression.
const BARE_TO_LINE_END = new RegExp(
  String.raw`${BARE}(?=["',]|[ \t]{0,40}$|[ \t]{1,40}[#}])`,
  "dmy",
);

/** Reads backwards, from the end of a name. */
const NAME_BEFORE = /(?<=([\w-]*))/y;
/** How far before a name the quote that opens its string is looked for. */
const LONGEST_STRING = 1000;

/** Literals that are bound to, or compared with, a name such as `password` or `API_KEY`. */
export function* findAssignments(text: string, origin: Origin): Generator<Secret> {
  for (const binding of matchesOf(BINDING, text)) {
    const { close = "", operator = "", space = "" } = binding.groups ?? {};
    const valueStart = binding.index + binding[0].length;
    const nameEnd = valueStart - space.length - operator.length - close.length;
    const before = text.slice(Math.max(0, nameEnd - 200), nameEnd);
    NAME_BEFORE.lastIndex = before.length;
    const name = snakeCase(NAME_BEFORE.exec(before)?.[1] ?? "");
    const credential = NAMES.find((candidate) => candidate.name.test(name));
    // After a comma it is a default only in a look-up, as in getenv("SECRET", "...").
    if (!credential || (operator.endsWith(",") && !/\(["'][\w-]+$/.test(before))) continue;

    const assigns = /^[^!=]*(?:=>?|:)$/.test(operator);
    if (text[valueStart] === "`" && !origin.backtickStrings) continue;
    const quoted = matchAt(QUOTED, text, valueStart);
    const bare =
      assigns && mayBeBare(origin, text, nameEnd, operator + space)
        ? matchAt(space ? BARE_TO_LINE_END : BARE_IN_COMMAND, text, valueStart)
        : undefined;
    const [start, end] = quoted ?? bare ?? [0, 0];
    const value = text.slice(start, end);
    if (!isCredentialLiteral(value) || name.endsWith(snakeCase(value))) continue;

    const surelyLiteral = quoted !== undefined || origin.syntax === "config";
    const confidence = confidenceOf(value, {
      wordsCount: surelyLiteral && assigns && !credential.issued,
      issued: credential.issued ?? false,
      surelyLiteral,
    });
    if (!confidence) continue;
    const { kind, label } = credential;
    yield { kind, label, start, end, confidence: origin.illustrative ? "possible" : confidence };
  }
}

interface Place {
  /** Even a plain word here is a credential. */
  wordsCount: boolean;
  issued: boolean;
  surelyLiteral: boolean;
}

function confidenceOf(value: string, place: Place): Confidence | undefined {
  const words = readsAsWords(value);
  if (place.issued && (words || value.length < 8)) return undefined;
  if (words && !place.wordsCount && !/^[^.]*\d$/.test(value)) return undefined;
  const real = looksReal(value) && (place.surelyLiteral || !words);
  return real && (!place.issued || value.length >= 16) ? "likely" : "possible";
}

/** In code a bare word is a variable, unless it is in a string such as "Server=db;Password=...". */
function mayBeBare(origin: Origin, text: string, nameEnd: number, operator: string): boolean {
  // To a shell, `NAME= word` is an empty variable and a command.
  if (origin.syntax !== "code") return !/^=\s/.test(operator);
  if (operator !== "=") return false;
  const before = text.slice(Math.max(0, nameEnd - LONGEST_STRING), nameEnd);
  const line = before.slice(before.lastIndexOf("\n") + 1).replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "");
  return /["'`][^{}"'`]*$/.test(line);
}

function matchAt(value: RegExp, text: string, index: number): [number, number] | undefined {
  value.lastIndex = index;
  return value.exec(text)?.indices?.[2];
}

function snakeCase(name: string): string {
  return `_${name.replace(/([a-z\d])([A-Z])/g, "$1_$2").replaceAll("-", "_")}`.toLowerCase();
}
