import { cutAfter } from "@revtrace/core/internal";
import type { Target } from "../service.ts";

const MAX_QUOTE_LENGTH = 240;

/** A server may repeat a secret as JSON, a URL or HTML would spell its punctuation. */
function matchAnySpelling(secret: string): RegExp {
  const source = secret.replace(/[^a-z\d]/gi, (mark) => {
    const code = mark.charCodeAt(0);
    const hex = code.toString(16).padStart(4, "0");
    return `(?:\\\\{0,3}(?:\\u${hex}|\\\\u${hex})|%${hex.slice(2)}|&#x0*${hex.slice(2)};|&#${code};)`;
  });
  return new RegExp(source, "gi");
}

/** What a server or a library said, as one short line without any secret. */
export function quote(text: string, { key, secrets }: Pick<Target, "key" | "secrets">): string {
  // A placeholder such as "x" is no secret, and masking it would garble the text.
  const masked = [...secrets, key?.value ?? ""]
    .filter((secret) => secret.length > 3)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replace(matchAnySpelling(secret), "[key]"), text);
  return cutAfter(masked.replace(/[\s\p{Cc}\p{Cf}]+/gu, " ").trim(), MAX_QUOTE_LENGTH);
}
