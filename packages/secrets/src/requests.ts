import { matchesOf } from "./matches.ts";
import type { Origin } from "./origin.ts";
import type { Secret } from "./secret.ts";
import { isCredentialLiteral, looksReal, readsAsWords } from "./values.ts";

// The password runs to the last `@`, since people leave one in it unescaped.
const URL_PASSWORD =
  /:\/\/[\w.%+~@${}-]{0,100}:(?<value>[\w.%+~!*$&=^@:#-]{1,256})@(?<host>[\w.-]{0,255})/dg;
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1)$|(?:^|\.)(?:example(?:\.\w+)?|test|invalid)$/i;
const AUTHORIZATION =
  /(?:authorization[\]"'\\ \t:=,>`]{1,12}(?:bearer|basic|token|bot)|["'`]Bearer) (?<value>[\w.~+/-]{8,2000}={0,2})(?![\w.~+/(-])/dgi;

/** Passwords in URLs and connection strings, and the credentials in Authorization headers. */
export function* findRequestCredentials(text: string, origin: Origin): Generator<Secret> {
  for (const match of matchesOf(URL_PASSWORD, text)) {
    const real = !origin.illustrative && !LOCAL_HOST.test(match.groups?.host ?? "");
    yield* secretIn(match, "url_password", "Password in a URL", real);
  }
  for (const match of matchesOf(AUTHORIZATION, text)) {
    if (readsAsWords(match.groups?.value ?? "")) continue;
    yield* secretIn(match, "authorization", "Authorization credential", !origin.illustrative);
  }
}

function secretIn(match: RegExpExecArray, kind: string, label: string, real: boolean): Secret[] {
  const value = match.groups?.value ?? "";
  const [start, end] = match.indices?.groups?.value ?? [0, 0];
  if (!isCredentialLiteral(value)) return [];
  // The digits of an escape such as %20 add no variety.
  const isLikely = real && looksReal(value.replace(/%[\dA-F]{2}/gi, "-"));
  return [{ kind, label, start, end, confidence: isLikely ? "likely" : "possible" }];
}
