import type { FileDiff } from "@revtrace/core";
import { isTestPath } from "@revtrace/core/internal";
import { splitWords } from "../shared/words.ts";
import { changesMode } from "./classify.ts";
import { isProse } from "./trivial.ts";

// A guess that decides only whether to pay for one more look: the first one covers security too.

/** Matched against a line's words, in lowercase with one space between them. */
const SIGNS = [
  // Who may do what.
  /auth|authn|authz|authenticat\w+|authori[sz]\w+|oauth\d?|login|permissions?|privileges?|is admin|acl|rbac|tenant/,
  /passwords?|passwd|secrets?|credentials?|api key|(?:access|refresh|session|bearer) token|jwt|cookies?|csrf|cors|redacted/,
  // Cryptography.
  /crypto|encrypt\w*|decrypt\w*|cipher|hmac|md5|sha1|nonce|tls|ssl|x509|certificates?|insecure/,
  // Text that something else runs or interprets.
  /exec|exec[lv]p?e?|eval|spawn|popen|subprocess|os system|shell|sudo|chmod|chown|setuid/,
  /sql|select .+ from|insert into|delete from|update .+ set|(?:db|conn|cursor|pool) (?:query|execute|raw)/,
  /inner html|html safe|mark safe|saniti[sz]e\w*|pickle|unserialize|yaml load|object input stream/,
  // Input from the network, and paths that it may name.
  /(?:req|request) (?:body|query|params|args|form|headers?|files?|url|get|post)|form value|redirect|upload\w*|send file|symlink|extractall/,
  // Memory that the language doesn't check.
  /unsafe|memcpy|memmove|strn?cpy|strn?cat|alloca|realloc/,
];
const SIGN = new RegExp(`(?:^| )(?:${SIGNS.map(({ source }) => source).join("|")})(?: |$)`);

/** Files that run with a deployment's or a pipeline's rights. */
const PRIVILEGED_FILE =
  /(?:^|\/)(?:\.(?:github|gitea|forgejo)\/(?:workflows|actions)\/|\.gitlab-ci\.ya?ml$|(?:Docker|Jenkins)file|(?:docker-)?compose\.ya?ml$)|\.tf$/;

const COMMENT = /^\s*(?:\/\/|\/?\*\s|#\s)/;
/** Keeps the search linear on a minified line. */
const LONGEST_LINE = 300;

/** Whether the file's name or a changed line of its code speaks of something that an attacker could use. */
export function touchesAttackSurface(file: FileDiff): boolean {
  if (changesMode(file) || PRIVILEGED_FILE.test(file.path)) return true;
  if (isProse(file.path) || isTestPath(file.path)) return false;
  return (
    hasSign(file.path) ||
    file.hunks.some(({ lines }) =>
      lines.some(({ kind, text }) => kind !== "context" && !COMMENT.test(text) && hasSign(text)),
    )
  );
}

function hasSign(text: string): boolean {
  return SIGN.test(splitWords(text.slice(0, LONGEST_LINE)).join(" "));
}
