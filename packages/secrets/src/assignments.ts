import { type Literal, readQuoted, readToLineEnd, readUntil, readWord } from "./literals.ts";
import { type CredentialName, classifyName, NAME_HINT } from "./names.ts";
import type { Origin } from "./origin.ts";
import { type LineContext, trackQuotes } from "./quotes.ts";
import { type Binding, rateLiteral } from "./rating.ts";
import type { Secret } from "./secret.ts";
import { findMatches, looksRandom, type Span } from "./values.ts";

const TYPE = String.raw`:[ \t]{1,4}[&A-Za-z][\w.[\]<>?|' ]{0,30}[ \t]=|:(?:str|string)=|[ \t]string[ \t]{0,4}=|\[\d{0,4}\][ \t]{0,4}=`;
const OPERATOR = String.raw`[ \t]{0,40}(?:[!=]==?|\|\|=?|\?\?=?|\bor\b|[:?]=|:-|=>|<-|[=:,])`;
const binding = (operator: string): RegExp =>
  new RegExp(
    String.raw`(?:${NAME_HINT})(?:[\w-]|\.(?=\w)){0,60}(?<close>\\?["'][\])]?)?(?<operator>${operator})(?<space>[ \t]{0,40}(?:\r?\n[ \t]{1,40}(?=["'][^\n:]{0,300}$))?)`,
    "gim",
  );
const IN_CODE = binding(`${TYPE}|${OPERATOR}`);
const IN_CONFIG = binding(OPERATOR);

/** These patterns match backwards, from the end of a name. */
const NAME_BEFORE = /(?<=([\w.-]{0,120}))/y;
const STARTS_LINE =
  /(?<=^[\uFEFF \t]{0,80}(?:[-#;][ \t]{0,8}){0,2}(?:export )?["']?[\w.-]{1,120})/my;
/** The middle of a ternary, a case of a switch and a part of `a:b:c` have a colon too. */
const NOT_A_KEY = /(?<=(?:(?<!\?)\?\s{0,40}|\bcase |\w::?)["'`]?[\w.-]{1,120})/y;
const IN_LOOKUP = /(?<=(?:\(\s{0,40}["']|["']--)[\w.-]{1,120})/y;
const IN_CONNECTION_STRING = /(?<=; ?\w{1,20})/y;

/** The lines under a YAML key that are one value each: a list's items, or a block of text. */
const NESTED_LINE =
  /\r?\n(?<indent>[ \t]{0,80})(?<dash>- )?(?![\w"'.-]{1,100}:(?:\s|$))(?=[^\s#])/y;
/** The rest of an expression: of its line, or up to the end of a list that it opens. */
const EXPRESSION =
  /[\w.]{0,40}[[(]\s[^\])]{0,2000}|(?:(?!, ?["']?\w{1,60}["']? ?[:=])[^\n;]){0,300}/y;

const LONG_VALUE = 100;

/** Literals that are bound to, or compared with, a name such as `password` or `API_KEY`. */
export function* findAssignments(text: string, origin: Origin): Generator<Secret> {
  const surroundingsAt = trackQuotes(text);
  const nearby: Secret[] = [];
  // So that a long run of names isn't read once for each of them.
  let bareEnd = 0;
  let expressionEnd = 0;
  const isConfig = origin.syntax === "config" || origin.syntax === "shell";
  for (const match of findMatches(isConfig ? IN_CONFIG : IN_CODE, text)) {
    const { close = "", operator = "", space = "" } = match.groups ?? {};
    const valueStart = match.index + match[0].length;
    const nameEnd = valueStart - space.length - operator.length - close.length;
    const follows = (pattern: RegExp): boolean => matchAt(pattern, text, nameEnd) !== null;
    const path = matchAt(NAME_BEFORE, text, nameEnd)?.[1] ?? "";
    let name = classifyName(isConfig || close ? path : path.slice(path.lastIndexOf(".") + 1));
    if (!name) continue;

    const sign = operator.trim();
    // After a comma it is a value only in a look-up, as in getenv("SECRET", "..."), or after a flag.
    if (sign === "," && !close) continue;
    const isAside = sign === "," ? !follows(IN_LOOKUP) : sign === ":" && follows(NOT_A_KEY);
    if (isAside) name = { ...name, holds: "about" };
    else if (isPassOrFail(name, text, nameEnd, origin)) name = { ...name, holds: "issued" };
    const assigns = /^[^!=]*(?:=>?|:-?|<-)$/.test(sign) && !isAside;
    const around = surroundingsAt(valueStart);
    const connects = sign === "=" && !space && around.quote !== "" && follows(IN_CONNECTION_STRING);
    const place = { origin, around, sign, spaced: space !== "", connects, follows };
    const literal =
      readQuoted(text, valueStart, origin, around.quote) ??
      (assigns && valueStart > bareEnd - LONG_VALUE
        ? readBare(text, valueStart, place)
        : undefined);
    if (literal && !literal.quote) bareEnd = literal.end;
    const surelyLiteral = Boolean(literal?.quote) || isConfig || connects;
    // As in define("DB_PASSWORD", "...").
    const defines = sign === "," && name.upperCase && name.holds === "chosen";
    const bound = { name, origin, assigns: assigns || defines, surelyLiteral };

    if (origin.yaml && sign === ":" && /^(?:[|>][-+]?)?$/.test(sliceLiteral(text, literal))) {
      yield* findNested(text, literal?.end ?? valueStart, nameEnd, bound);
      continue;
    }
    const found = literal ? rateLiteral(text, literal, bound) : [];
    yield* found;
    if (
      found.length === 0 &&
      assigns &&
      !literal?.quote &&
      !around.quote &&
      valueStart > expressionEnd &&
      name.holds !== "about"
    ) {
      expressionEnd = valueStart + (matchAt(EXPRESSION, text, valueStart)?.[0].length ?? 0);
      nearby.push(...findInExpression(text, { start: valueStart, end: expressionEnd }, bound));
    }
  }
  // Last, so that a value's own name rates it.
  yield* nearby;
}

/** `pass` means a password only beside a user name; otherwise it is the opposite of `fail`. */
function isPassOrFail(
  { words }: CredentialName,
  text: string,
  at: number,
  origin: Origin,
): boolean {
  if (origin.envFile || words.join() !== "pass") return false;
  return !/user|login/i.test(text.slice(Math.max(0, at - 120), at));
}

interface Place {
  origin: Origin;
  around: LineContext;
  sign: string;
  spaced: boolean;
  /** It is a setting of a connection string. */
  connects: boolean;
  follows(pattern: RegExp): boolean;
}

function readBare(text: string, start: number, place: Place): Literal | undefined {
  const { origin, around, sign, spaced, follows } = place;
  if (place.connects) {
    if (text[start] === "{") return readUntil(text, start + 1, /(?<=\W.*)\}[;"']/);
    return readUntil(text, start, new RegExp(`;(?=[A-Za-z ]+=|${around.quote})|${around.quote}`));
  }
  // In code a bare word is a variable, unless it is in a string or a comment.
  if (origin.syntax === "code") {
    const word = around.quote || around.inComment ? readWord(text, start, around.quote) : undefined;
    const value = sliceLiteral(text, word);
    const isSetting = around.quote && sign === "=" && !spaced;
    const isToken = /^[\w+/=!@#%^&*.-]+$/.test(value) && looksRandom(value);
    return (isSetting || isToken) && !/^\{|\$\{/.test(value) ? word : undefined;
  }
  // To a shell, `NAME= word` is an empty variable and a command.
  if (origin.syntax === "shell" && spaced && text[start - 2] === "=" && text[start - 3] !== " ")
    return undefined;
  const isCommand =
    origin.yaml && sign === "=" && !/- [\w.]+=$/.test(text.slice(start - 100, start));
  return origin.syntax === "config" && !around.quote && !isCommand && follows(STARTS_LINE)
    ? readToLineEnd(text, start, origin)
    : readWord(text, start, around.quote);
}

function* findNested(
  text: string,
  from: number,
  nameEnd: number,
  bound: Binding,
): Generator<Secret> {
  const keyLine =
    text
      .slice(Math.max(0, nameEnd - 200), nameEnd)
      .split("\n")
      .at(-1) ?? "";
  const depth = keyLine.search(/[^\s-]/);
  for (let line = matchAt(NESTED_LINE, text, from); line; ) {
    const { indent = "", dash = "" } = line.groups ?? {};
    if (indent.length + dash.length <= depth) return;
    const start = line.index + line[0].length;
    const quoted = readQuoted(text, start, bound.origin);
    const literal = quoted ?? readToLineEnd(text, start, bound.origin);
    if (!literal) return;
    // A list under `secret` is as likely to hold names.
    yield* rateLiteral(text, literal, { ...bound, assigns: !dash });
    line = matchAt(NESTED_LINE, text, literal.end + literal.quote.length);
  }
}

/** Random strings in a list, a ternary or a call: `key = Buffer.from("…")`. */
function* findInExpression(text: string, { start, end }: Span, bound: Binding): Generator<Secret> {
  const expression = text.slice(start, end);
  for (const { 0: word, index } of findMatches(
    /(?<=["'])[\w+/=!@#%^&*.-]{12,}(?=["'])/g,
    expression,
  )) {
    const literal = readQuoted(text, start + index - 1, bound.origin);
    if (!literal || !looksRandom(word)) continue;
    for (const secret of rateLiteral(text, literal, { ...bound, surelyLiteral: true })) {
      yield { ...secret, confidence: "possible" };
    }
  }
}

function sliceLiteral(text: string, literal: Literal | undefined): string {
  return literal ? text.slice(literal.start, literal.end) : "";
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
