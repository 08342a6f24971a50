import { type FileDiff, filesIn, type Hunk } from "@revtrace/core";
import { findSecrets, maskHunk, maskSecrets } from "@revtrace/secrets";
import { hashOf } from "./hash.ts";

/** Keeps every line of the text. `path` tells code from config. */
export type Mask = (text: string, path?: string) => string;

/** A shorter secret would also be found inside ordinary words. */
const MIN_ECHO_LENGTH = 6;
/** Each line of a private key, without the markers and quotes between them. */
const KEY_LINE = /[A-Za-z\d/][A-Za-z\d+/]{15,}/g;
const LINE = /(?<=^[-+ ]).+/gm;
const HEADING = /(?<=^@@ [-+\d, ]{1,50} @@ ).+/gm;

export function secretsIn(text: string, path?: string): string[] {
  return findSecrets(text, { path }).flatMap(({ start, end }) => {
    const secret = text.slice(start, end);
    return secret.includes("\n") ? (secret.match(KEY_LINE) ?? []) : secret;
  });
}

export function secretsInFile({ path, hunks }: FileDiff): string[] {
  return hunks.flatMap((hunk) => secretsIn(`${hunk.section}\n${textOfHunk(hunk)}`, path));
}

/** As one text, since a private key spans lines. */
export function textOfHunk({ lines }: Hunk): string {
  return lines.map(({ text }) => text).join("\n");
}

/**
 * Masks secrets, and also the known ones where they recur without the code that gives them away
 * ("the password hunter2 is hard-coded").
 */
export function maskerFor(known: readonly string[]): Mask {
  const echoes = new Set(known.filter(({ length }) => length >= MIN_ECHO_LENGTH));
  const lengthsByStart = new Map<string, Set<number>>();
  for (const echo of [...echoes].sort((a, b) => b.length - a.length)) {
    const start = echo.slice(0, MIN_ECHO_LENGTH);
    lengthsByStart.set(start, (lengthsByStart.get(start) ?? new Set<number>()).add(echo.length));
  }
  return (raw, path) => {
    const text = maskSecrets(raw, { path });
    let [masked, copied] = ["", 0];
    for (let at = 0; echoes.size > 0 && at < text.length; at = Math.max(at + 1, copied)) {
      const lengths = lengthsByStart.get(text.slice(at, at + MIN_ECHO_LENGTH));
      const length = lengths && [...lengths].find((one) => echoes.has(text.slice(at, at + one)));
      if (length === undefined) continue;
      masked += `${text.slice(copied, at)}[REDACTED]`;
      copied = at + length;
    }
    return masked + text.slice(copied);
  };
}

/** A name that holds a secret, such as a remote's URL, loses it and still equals no other name. */
export function maskName(name: string): string {
  const masked = maskSecrets(name);
  return masked === name ? name : `${masked} ${hashOf(name)}`;
}

/** A diff for a model to read: each credential is masked where it stands, and nothing else is. */
export function maskDiff(diff: string): string {
  const maskedLines = new Map<string, string>();
  for (const { path, hunks } of filesIn(diff)) {
    for (const hunk of hunks) {
      const { lines } = maskHunk(hunk, { path });
      for (const [index, { text }] of hunk.lines.entries()) {
        if (lines[index]?.text !== text) maskedLines.set(text, lines[index]?.text ?? "");
      }
    }
  }
  return maskSecrets(
    diff.replace(LINE, (text) => maskedLines.get(text) ?? text).replace(HEADING, maskHeading),
  );
}

export function maskHeading(section: string): string {
  return maskHunk({ section, lines: [] }).section;
}
