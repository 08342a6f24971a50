/** What a name such as `DB_PASSWORD_PROD` or `cacheKey` says about its value. */
export interface CredentialName {
  kind: string;
  label: string;
  /**
   * `chosen`: a person picks the value, so it may be any word. `issued`: a machine makes it up.
   * `vague`: as often something else, like `key`. `about`: describes a credential, like `token_type`.
   */
  holds: "chosen" | "issued" | "vague" | "about";
  /** In lower case. */
  words: string[];
  /** Written as settings and constants are. */
  upperCase: boolean;
}

/** A quick first test: every name of a credential matches this, and most other names don't. */
export const NAME_HINT =
  "pass|pwd?|secret|token|key|auth|cred|salt|pepper|psk|mnemonic|seed|bearer|hmac|dsn|webhook|cookie|[_-]p(?:in|at)(?![a-z])";

const PASSWORD = { kind: "password", label: "Password" };
const SECRET = { kind: "secret", label: "Secret" };
const API_KEY = { kind: "api_key", label: "API key" };
const TOKEN = { kind: "token", label: "Token" };

/** Matched against a name in snake_case, with `_` at both ends. The first that fits wins. */
const CREDENTIAL_WORDS = [
  {
    ...PASSWORD,
    holds: "chosen",
    word: /(?:pass_?(?:word|wd|phrase|code)|_(?:db|pg|user|admin|root|smtp|store|key|require)?(?:pwd?|pass)|_psk|_mnemonic|_seed_?phrase)_/,
  },
  { ...SECRET, holds: "chosen", word: /secret(?:_?key(?:_base)?)?_/ },
  {
    ...API_KEY,
    holds: "issued",
    word: /(?:api|access|account|auth|encryption|master|private|signing|_(?:app|mistral|openai))_?key_/,
  },
  { ...TOKEN, holds: "issued", word: /token_|___auth_/ },
  { ...API_KEY, holds: "vague", word: /keys?_/ },
  {
    ...SECRET,
    holds: "vague",
    word: /(?:password|secret|token)s_|_(?:auth|authorization|credentials?|creds?|salt|pepper|bearer|hmac|pat|pin|(?:t?otp|mfa|wallet)_seed)_/,
  },
  { ...SECRET, holds: "about", word: /_(?:dsn|webhook|cookie)_/ },
] as const;

/** Words that may follow in a credential's name, such as `PROD` in `DB_PASSWORD_PROD`. */
const WHICH_ONE =
  /^(?:(?:\d+|v|[a-z]|prod|production|live|stag(?:e|ing)|stg|dev|development|test|qa|uat|local|old|new|prev|previous|current|primary|secondary|backup|replica|admin|root|db|ro|rw|eu|us|value|plain|raw|b|base|hex)_)*$/;
const ABOUT_AFTER =
  /(?:^|_)(?:id|ids|name|names|type|kind|label|title|text|hint|prompt|placeholder|message|msg|error|field|param|header|prefix|suffix|url|uri|endpoint|path|file|dir|env|var|ref|arn|length|len|size|count|min|max|limit|ttl|timeout|expiry|expires|expiration|lifetime|regex|re|pattern|format|policy|algorithm|alg|method|mode|provider|driver|enabled|required|chars|alphabet|hash|digest|fingerprint|version|address|user|username|host|port|domain|issuer|audience|scopes?)_$/;
const ABOUT_BEFORE =
  /_(?:max|min|num|existing|reset|forgot|change|enter|show|hide|invalid|wrong|missing|err|error|msg|label|is|has|use)_$|_(?:public|pub|publishable|anon)_/;
/** Words before `key` or `token` that show the name is no credential, as in `cacheKey`. */
const OTHER_SENSE =
  /_(?:page|next|sync|key|cancel|continuation|cache|primary|foreign|sort|partition|row|idempotency|translation|routing|object|site)_?$/;

export function classifyName(name: string): CredentialName | undefined {
  const snake = `_${toSnakeCase(name)}_`.replace(/^__auth_$/, "___auth_");
  const readings = CREDENTIAL_WORDS.flatMap(({ word, kind, label, holds }): CredentialName | [] => {
    const match = word.exec(snake);
    if (!match) return [];
    const before = snake.slice(0, match.index + Number(match[0].startsWith("_")));
    const after = snake.slice(match.index + match[0].length);
    const isAbout =
      holds === "about" ||
      ABOUT_AFTER.test(after) ||
      ABOUT_BEFORE.test(before) ||
      (/^(?:key|token)/.test(match[0]) && OTHER_SENSE.test(before));
    return {
      kind,
      label,
      holds: isAbout ? "about" : WHICH_ONE.test(after) ? holds : "vague",
      words: snake.split("_").filter(Boolean),
      upperCase: name === name.toUpperCase(),
    };
  });
  // In `secret_access_key`, the last word says what it is.
  return readings.find(({ holds }) => holds === "chosen" || holds === "issued") ?? readings[0];
}

export function toSnakeCase(name: string): string {
  return name
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=\d)|\W/g, "_")
    .toLowerCase();
}
