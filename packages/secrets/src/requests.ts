import type { Origin } from "./origin.ts";
import type { Secret } from "./secret.ts";
import {
  findMatches,
  isPlaceholder,
  isReference,
  looksLikeCode,
  looksRandom,
  looksReal,
  readsAsWords,
} from "./values.ts";

const PASSWORD_CHAR = String.raw`(?:(?!:\/\/)[^\s"'\x60])`;
/** After a colon, these are a port and a path. */
const PORT = String.raw`(?:\d{1,5}|\$?\{[^{}]{1,80}\}|\$\w{1,80}|%[sd])[/?#,]`;
// People leave `@` and `/` unescaped, so the password runs to the first `@` that a plain host and
// a path follow, or else to the last.
const URL_PASSWORD = new RegExp(
  String.raw`:\/\/[\w.%+~@$\{\}-]{0,100}:(?!${PORT})(?<value>${PASSWORD_CHAR}{1,256}?(?=@(?:localhost|[\w-]{1,63}(?:\.[a-z\d-]{1,63}){1,8})(?::\d{1,5})?[/?])|${PASSWORD_CHAR}{1,256})@(?<host>[\w.-]{0,255})`,
  "dg",
);
/** Go's MySQL driver has no scheme. */
const DSN_PASSWORD =
  /@tcp\((?<=\w(?<!REDACTED):(?<value>[^\s"'`:]{1,256})@tcp\()(?<host>[\w.-]{0,255})/dg;
/** Oracle's driver, and a password in a URL's query. */
const OTHER_PASSWORD =
  /(?:jdbc:oracle:\w{1,8}:\w{1,60}\/|[?&](?:password|passwd|pwd)=)(?<value>[^\s"'`&@<>{}]{1,256})(?=[\s"'`&@]|$)/dgi;
/** A signed URL, a key under a name of the service's own, and a webhook's last part. */
const URL_KEY =
  /(?:[?&;](?:(?:x-(?:amz|goog)-)?sig(?:nature)?|app_?id|code)=|(?:\/(?:web)?hooks?\/(?:[\w-]{1,60}\/){0,4}|api\.telegram\.org\/bot\d{1,20}:))(?<value>[\w%+=-]{20,500})/dgi;
const URL_TOKEN = /:\/\/(?<value>[\w-]{16,256}):?@/dg;
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1)$|(?:^|\.)(?:example(?:\.\w+)?|test|invalid)$/i;
const AUTHORIZATION =
  /(?:authorization[\]"'\\ \t:=,>`]{1,12}(?:bearer|basic|token|bot)|["'`]Bearer) (?<value>[\w.~+/-]{8,2000}={0,2})(?![\w.~+/(-])/dgi;

/** Passwords in URLs and connection strings, and the credentials in Authorization headers. */
export function* findRequestCredentials(text: string, origin: Origin): Generator<Secret> {
  for (const match of [...findMatches(URL_PASSWORD, text), ...findMatches(DSN_PASSWORD, text)]) {
    const value = match.groups?.value ?? "";
    const mayBeAPath = /[/?[]/.test(value) && !looksRandom(value);
    const real = !origin.illustrative && !LOCAL_HOST.test(match.groups?.host ?? "") && !mayBeAPath;
    yield* toSecrets(match, "url_password", "Password in a URL", real);
  }
  for (const match of findMatches(OTHER_PASSWORD, text)) {
    if (looksReal(match.groups?.value ?? ""))
      yield* toSecrets(match, "password", "Password", false);
  }
  for (const match of [...findMatches(URL_TOKEN, text), ...findMatches(URL_KEY, text)]) {
    if (looksRandom(match.groups?.value ?? "")) yield* toSecrets(match, "token", "Token", false);
  }
  for (const match of findMatches(AUTHORIZATION, text)) {
    if (readsAsWords(match.groups?.value ?? "")) continue;
    yield* toSecrets(match, "authorization", "Authorization credential", !origin.illustrative);
  }
}

function toSecrets(match: RegExpExecArray, kind: string, label: string, real: boolean): Secret[] {
  const value = match.groups?.value ?? "";
  const [start, end] = match.indices?.groups?.value ?? [0, 0];
  if (value.length < 4 || isPlaceholder(value) || isReference(value) || looksLikeCode(value))
    return [];
  if (/^\$?\{.*\}$|\$\{.*\}/.test(value)) return [];
  // The digits of an escape such as %20 add no variety.
  const isLikely = real && looksReal(value.replace(/%[\dA-F]{2}/gi, "-"));
  return [{ kind, label, start, end, confidence: isLikely ? "likely" : "possible" }];
}
