import type { FileDiff, Hunk } from "@revtrace/core";
import { filesIn } from "@revtrace/core/internal";
import { findSecrets, maskHunk, maskSecrets, SecretMasker } from "@revtrace/secrets";
import { hashParts } from "./hash.ts";

/** Keeps every line of the text. `path` tells code from config. */
export type Mask = (text: string, path?: string) => string;

/** Each line of a private key, without the markers and quotes between them. */
const KEY_LINE = /[A-Za-z\d/][A-Za-z\d+/]{15,}/g;
const LINE = /(?<=^[-+ ]).+/gm;
const PROSE = /^[^-+ @\n].*/gm;
const HEADING = /(?<=^@@ [-+\d, ]{1,50} @@ ).+/gm;

export function listSecretValues(text: string, path?: string): string[] {
  return findSecrets(text, { path }).flatMap(({ kind, start, end }) => {
    const secret = text.slice(start, end);
    // An env file's value is masked on suspicion, and one of plain words is likely to be harmless.
    if (kind === "env_value" && /^[A-Za-z][a-z_ -]*$/.test(secret)) return [];
    return secret.includes("\n") ? (secret.match(KEY_LINE) ?? []) : secret;
  });
}

export function listFileSecrets({ path, hunks }: FileDiff): string[] {
  return hunks.flatMap((hunk) => listSecretValues(`${hunk.section}\n${joinHunkLines(hunk)}`, path));
}

/** Joins the lines, because a private key can only be recognised across several of them. */
export function joinHunkLines({ lines }: Hunk): string {
  return lines.map(({ text }) => text).join("\n");
}

/**
 * Masks secrets, and also the known ones where they recur without the code that gives them away
 * ("the password hunter2 is hard-coded").
 */
export function createMask(known: readonly string[]): Mask {
  const masker = new SecretMasker();
  for (const value of known) masker.addValue(value);
  return (text, path) => masker.mask(text, { path });
}

/** Masks a name, such as a remote's URL, while keeping it distinct from every other name. */
export function maskName(name: string): string {
  const masked = maskSecrets(name);
  return masked === name ? name : `${masked} ${hashParts(name)}`;
}

/** A diff for a model to read: its credentials and their copies are masked, and no code is. */
export function maskDiff(diff: string): string {
  const masker = new SecretMasker();
  const files = [...filesIn(diff)];
  masker.learn(diff);
  for (const { path, hunks } of files) for (const hunk of hunks) masker.learnHunk(hunk, { path });
  const maskedLines = new Map<string, string>();
  const maskedHeadings = new Map<string, string>();
  for (const { path, hunks } of files) {
    for (const hunk of hunks) {
      const { section, lines } = masker.maskHunk(hunk, { path });
      maskedHeadings.set(hunk.section, section);
      for (const [index, { text }] of hunk.lines.entries()) {
        if (lines[index]?.text !== text) maskedLines.set(text, lines[index]?.text ?? "");
      }
    }
  }
  return maskSecrets(
    diff
      .replace(PROSE, (text) => masker.maskCopies(text))
      .replace(LINE, (text) => maskedLines.get(text) ?? text)
      .replace(HEADING, (text) => maskedHeadings.get(text) ?? maskHeading(text)),
  );
}

export function maskHeading(section: string): string {
  return maskHunk({ section, lines: [] }).section;
}
