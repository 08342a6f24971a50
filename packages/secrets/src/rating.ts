import type { Literal } from "./literals.ts";
import { type CredentialName, toSnakeCase } from "./names.ts";
import type { Origin } from "./origin.ts";
import type { Confidence, Secret } from "./secret.ts";
import {
  findRandomWords,
  isHash,
  isIrregular,
  isMadeUp,
  isPattern,
  isPlaceholder,
  isReference,
  isScrambled,
  looksLikeCode,
  looksRandom,
  looksReal,
  readsAsWords,
} from "./values.ts";

/** How a value is tied to its name. */
export interface Binding {
  name: CredentialName;
  origin: Origin;
  /** It can't be a variable or a word of a sentence. */
  surelyLiteral: boolean;
  /** It is given to the name, and not only compared with it or written near it. */
  assigns: boolean;
}

/** `${NAME:-value}` in a shell, and `${name:value}` in Spring. */
const DEFAULT = /^(\$\{[\w.]+(?::[-=]?|-))(?![?+])[^{}]+\}$/;
const TOKEN_ALPHABET = /^[\w+/=.:~-]+$/;
/** Stripe's, PostHog's and Mapbox's keys for a web page, which are meant to be public. */
const PUBLISHED_KEY = /^(?:pk_(?:live|test)_|phc_|pk\.eyJ)/;
/** A pattern, a format or escaped bytes. */
const NOTATION =
  /\\[dwsxuU]|\[\^|\w-\w\]|\(\?[:=!<Pi]|^\^.*\$$|%[-\d.]*[sdvxq].*%[sdvxq]|\{[a-z_\d]*\}/;
/** As people make passwords up: `Summer2024!`. */
const WORD_AND_NUMBER = /^[!@#$%^&*]*[A-Z][A-Za-z!@#$%^&*]{4,}\d{2,}[!@#$%^&*?.]*\w{0,3}$/;
const LABEL_WORD =
  /\b(?:enter|please|must|should|invalid|incorrect|required|forgot|confirm|cannot|characters|your|not|optional)\b|:$/i;
const SENTENCE = /^\p{Lu}\P{N}*$|\b(?:password|secret|token|key|the|to|of|for|is)\b/u;

/** Finds the credential in a value. If the value may be code, only its random words are masked. */
export function rateLiteral(text: string, literal: Literal, binding: Binding): Secret[] {
  const { start, end } = literal;
  const value = text.slice(start, end);
  const { name, origin } = binding;
  const fallback = DEFAULT.exec(value)?.[1];
  if (fallback) {
    return rateLiteral(text, { ...literal, start: start + fallback.length, end: end - 1 }, binding);
  }
  if (value.length < 4 || isHash(value) || value.includes("PRIVATE KEY")) return [];
  // In `${PASSWORD:?missing}`, a shell's message follows the colon.
  if (value[0] === "?" && /\$\{\w+:$/.test(text.slice(Math.max(0, start - 100), start))) return [];
  if (isPattern(value) && name.kind !== "password") return [];
  const isKey = name.holds !== "about" && binding.surelyLiteral && isScrambled(value);
  const confidence = rateValue(value, binding) ?? (isKey ? "possible" : undefined);
  const { kind, label } = name;
  // Nothing runs from inside a program's single quotes.
  const isInert =
    isKey && origin.syntax === "code" && literal.quote === "'" && !literal.interpolates;
  if (confidence && (isInert || isSafeToHide(value, literal, origin))) {
    const isNoLeak = origin.illustrative || PUBLISHED_KEY.test(value);
    return [{ kind, label, start, end, confidence: isNoLeak ? "possible" : confidence }];
  }
  if (name.holds === "about" || !binding.surelyLiteral || TOKEN_ALPHABET.test(value)) return [];
  return Array.from(findRandomWords(text, literal), (span) => ({
    kind,
    label,
    ...span,
    confidence: "possible",
  }));
}

function isSafeToHide(value: string, literal: Literal, origin: Origin): boolean {
  if (value.includes("\n") || isPlaceholder(value) || isReference(value)) return false;
  if (literal.interpolates && value.includes("{")) return false;
  if (literal.quote === "`" && value.includes("${")) return false;
  // A tag, an anchor or an alias
  if (origin.yaml && !literal.quote && /^[!&*]{1,2}[A-Za-z_/:-]+\d?(?:\s|$)/.test(value))
    return false;
  return !looksLikeCode(value);
}

function rateValue(value: string, binding: Binding): Confidence | undefined {
  const { name, origin, surelyLiteral } = binding;
  if (/\s/.test(value)) return ratePassphrase(value, binding);
  if (`_${name.words.join("_")}`.endsWith(`_${toSnakeCase(value)}`)) return undefined;
  const noise = looksRandom(value);
  const token = noise && TOKEN_ALPHABET.test(value);
  // Where a bare value may be an expression, brackets and operators make it one.
  if (!surelyLiteral && !noise && /[^\w+/@%^~.!#*&$-]|\.[A-Za-z_]/.test(value)) return undefined;
  const irregular = isIrregular(value) && !NOTATION.test(value);
  const real = looksReal(value);
  const words = readsAsWords(value);

  if (name.holds === "about") {
    const isOdd =
      name.kind === "password" ? noise && !NOTATION.test(value) : token && /\d/.test(value);
    return isOdd && value.length >= (name.kind === "password" ? 10 : 16) ? "possible" : undefined;
  }
  if (name.holds === "chosen") {
    const anyWord = surelyLiteral && binding.assigns && !origin.translated;
    if (words && !anyWord && !/^[^.]*\d$/.test(value)) return undefined;
    const notation = NOTATION.test(value) && (!noise || /\w-\w.*\][+*{]/.test(value));
    // `secret: shop-tls-2024` names a secret that is kept elsewhere.
    const isName = name.kind === "secret" && words && /^[a-z]+(?:[-_.][a-z\d]+)+$/.test(value);
    return real && (surelyLiteral || !words) && !notation && !isName ? "likely" : "possible";
  }
  const isSetting = name.words.length > 1 && (name.upperCase || origin.syntax === "config");
  if (name.holds === "issued") {
    if (noise && real && value.length >= 16 && !NOTATION.test(value)) return "likely";
    const anyWord = binding.assigns && surelyLiteral && name.upperCase && origin.syntax !== "code";
    const plausible =
      noise ||
      irregular ||
      (!words && (TOKEN_ALPHABET.test(value) || (real && !NOTATION.test(value))));
    return anyWord || (plausible && value.length >= 8) || WORD_AND_NUMBER.test(value)
      ? "possible"
      : undefined;
  }
  const isPassword = name.kind === "password";
  const named = isSetting || name.kind !== "api_key";
  if (token && real && value.length >= 16 && binding.assigns && (isSetting || isPassword))
    return "likely";
  // A registry's login in Docker's config
  if (noise && real && surelyLiteral && binding.assigns && name.words.join() === "auth")
    return "likely";
  if (noise && value.length >= (named ? 8 : 12) && (token || !NOTATION.test(value)))
    return "possible";
  const isQualified = named || name.words.length > 1;
  if (isQualified && surelyLiteral && binding.assigns && irregular) return "possible";
  const anyWord = isPassword && name.upperCase && origin.syntax !== "code" && !/^\d+$/.test(value);
  return surelyLiteral && (anyWord || (named && WORD_AND_NUMBER.test(value)))
    ? "possible"
    : undefined;
}

/** Several words are a passphrase, unless they are a label or a message about one. */
function ratePassphrase(value: string, binding: Binding): Confidence | undefined {
  const { name, origin } = binding;
  if (name.holds !== "chosen" || !binding.surelyLiteral || origin.translated) return undefined;
  const expected =
    name.upperCase ||
    (origin.envFile && !origin.properties) ||
    name.words.some((word) => /phrase|mnemonic/.test(word));
  if (LABEL_WORD.test(value) || (!expected && SENTENCE.test(value))) return undefined;
  const long = value.trim().split(/\s+/).length >= 3 && value.length >= 16;
  return expected && binding.assigns && long && !isMadeUp(value) && !SENTENCE.test(value)
    ? "likely"
    : "possible";
}
