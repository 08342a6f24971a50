/** Longer than any credential; it bounds the work done on each candidate. */
export const MAX_VALUE_LENGTH = 2048;

/** Text that may run, or that names something else. Masking it would hide it from review. */
const NOT_A_LITERAL = [
  /[\s"'`\\]|\[REDACTED:/,
  // Interpolation and templates
  /\$[({]|\{[^{}]*\}|\{\{|<[^<>]*>|%[({]|^%s$|^%\w+%$|^\$|^@\w+@$|^__\w+__$/,
  // A call
  /[\w\]]\([^(]*\)[;,]?$/,
  // The code between two strings, as in "password="+input+"&"
  /^[-+*/%&|^<>,.;:?=].*[-+*/%&|^<>,.;:?]$/,
  // A URL, a path or a reference to a secret store
  /:\/\/|^(?:\.{1,2}|~)\/|^(?:\/[a-z\d_.-]+)+\/?$|^(?:arn|env|file|vault|npm|workspace|catalog):/,
  /^(?:process\.env|os\.environ|env|var|secrets|config|settings|self|this)\./,
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/,
  // A hash, a version range or a blockchain address
  /^(?:sha\d+|md5|h1|pbkdf2\w*|scrypt|argon2\w*)[-:$]|^[~^<>=v]{0,2}\d+\.[\dx]+(?:\.|$)|^0x[\da-fA-F]{40}$/,
];

const PLACEHOLDER =
  /^your|your[-_.]|[-_]here$|placeholder|change[-_]?(?:me|it|this)|replace[-_]?(?:me|with)|redacted|x{5}|\*{3}|\.{3}|…/i;
const GENERIC_WORDS =
  /pass(?:word|wd|phrase)?|pwd|secret|token|api|key|access|auth|user|example|string|null|none|nil|undefined|true|false|required|optional|inherit|todo|my|new|old|the|[\W_]/gi;
const MADE_UP = /example|sample|dummy|fake|mock|test|demo|foobar|123456|abcdef/i;

/** Whether the value could be a credential, and is safe to hide. */
export function isCredentialLiteral(value: string): boolean {
  return (
    value.length >= 4 &&
    value.length < MAX_VALUE_LENGTH &&
    !NOT_A_LITERAL.some((shape) => shape.test(value)) &&
    !PLACEHOLDER.test(value) &&
    value.replace(GENERIC_WORDS, "") !== ""
  );
}

/** Whether it reads as words, like `base64Value` or `oauth2-access`, rather than as noise. */
export function readsAsWords(value: string): boolean {
  if (/[^\p{L}\d_.:/-]/u.test(value)) return false;
  const pieces = value.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? [];
  const numbers = pieces.filter((piece) => /\d/.test(piece));
  return numbers.length <= 1 && pieces.join("").length >= 3 * pieces.length;
}

/** Whether it has the length and variety of a credential that someone really uses. */
export function looksReal(value: string): boolean {
  const varied = /[a-z]/i.test(value) && /[\d!@#$%^&*]/.test(value) && new Set(value).size >= 6;
  const generated = value.length >= 20 && !readsAsWords(value);
  return value.length >= 8 && (varied || generated) && !MADE_UP.test(value);
}
