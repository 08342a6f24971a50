import { findAssignments } from "./assignments.ts";
import { originOf } from "./origin.ts";
import { findPhrases } from "./phrases.ts";
import { findPrivateKeys, maskKeyLines, PRIVATE_KEY } from "./private-keys.ts";
import { findRepeats } from "./repeats.ts";
import { findRequestCredentials } from "./requests.ts";
import type { Secret, SecretOptions } from "./secret.ts";
import { findTokens } from "./tokens.ts";

/** The most specific first: where two overlap, the earlier finder names and rates the secret. */
const FINDERS = [findPrivateKeys, findTokens, findRequestCredentials, findAssignments, findPhrases];

/** The credentials in `text`, in order and never overlapping. */
export function findSecrets(text: string, options: SecretOptions = {}): Secret[] {
  const origin = originOf(options.path);
  const found = FINDERS.map((find) => [...find(text, origin)]);
  if (found.every((secrets) => secrets.length === 0)) return [];
  const candidates = [...found, [...findRepeats(text, found.flat())]]
    .flatMap((secrets, rank) => secrets.map((secret) => ({ secret, rank })))
    .sort((a, b) => a.secret.start - b.secret.start);

  const merged: typeof candidates = [];
  for (const next of candidates) {
    const last = merged.at(-1);
    if (!last || last.secret.end <= next.secret.start) {
      merged.push(next);
      continue;
    }
    const { secret, rank } = next.rank < last.rank ? next : last;
    const end = Math.max(last.secret.end, next.secret.end);
    merged[merged.length - 1] = { secret: { ...secret, start: last.secret.start, end }, rank };
  }
  return merged.map(({ secret }) => secret);
}

/** Replaces each credential with `[REDACTED:<kind>]`, and keeps every line and all else on it. */
export function maskSecrets(text: string, options: SecretOptions = {}): string {
  return maskFound(text, findSecrets(text, options));
}

/** `secrets` are in order, and don't overlap. */
export function maskFound(text: string, secrets: Iterable<Secret>): string {
  let masked = "";
  let position = 0;
  for (const { kind, start, end } of secrets) {
    const mask = `[REDACTED:${kind}]`;
    masked += text.slice(position, start);
    masked += kind === PRIVATE_KEY ? maskKeyLines(text.slice(start, end), mask) : mask;
    position = end;
  }
  return masked + text.slice(position);
}
