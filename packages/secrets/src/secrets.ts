import { findAssignments } from "./assignments.ts";
import { findEnvValues } from "./env-files.ts";
import { KnownValues } from "./known-values.ts";
import { findOrigin, type Origin } from "./origin.ts";
import { findPhrases } from "./phrases.ts";
import { findPrivateKeys, maskKeyLines, PRIVATE_KEY } from "./private-keys.ts";
import { findRequestCredentials } from "./requests.ts";
import type { Secret, SecretOptions } from "./secret.ts";
import { findTokens } from "./tokens.ts";
import { findUnnamed } from "./unnamed.ts";

/** The most specific first: where two overlap, the earlier finder names and rates the secret. */
const FINDERS = [
  findPrivateKeys,
  findTokens,
  findRequestCredentials,
  findAssignments,
  findPhrases,
  findEnvValues,
  findUnnamed,
];

/** The credentials in `text`, in order and never overlapping. */
export function findSecrets(text: string, options: SecretOptions = {}): Secret[] {
  return findWithCopies(text, findOrigin(options.path), new KnownValues());
}

/** Replaces each credential with `[REDACTED:<kind>]`, and keeps every line and all else on it. */
export function maskSecrets(text: string, options: SecretOptions = {}): string {
  return maskWithCopies(text, findOrigin(options.path), new KnownValues());
}

/** Masking can split a word, and so reveal another credential that was joined to it. */
export function maskWithCopies(text: string, origin: Origin, known: KnownValues): string {
  const masked = maskFound(text, findWithCopies(text, origin, known));
  return masked === text ? text : maskFound(masked, findWithCopies(masked, origin, known));
}

/** Whether `text` holds a mask, and so can't be written back in place of the code. */
export function isMasked(text: string): boolean {
  return text.includes("[REDACTED:");
}

/** What a name, a place or a format gives away, in the order of `FINDERS`. They may overlap. */
export function runFinders(text: string, origin: Origin): Secret[] {
  return text === "" ? [] : FINDERS.flatMap((find) => [...find(text, origin)]);
}

/** Adds the text's credentials to `known`, and finds them with the copies of all that it knows. */
function findWithCopies(text: string, origin: Origin, known: KnownValues): Secret[] {
  const evident = runFinders(text, origin);
  known.learn(text, evident, origin);
  return mergeOverlaps([...evident, ...known.findCopies(text, origin)]);
}

/** Merges overlapping secrets into one, which takes its kind from the first in the list. */
export function mergeOverlaps(secrets: readonly Secret[]): Secret[] {
  const candidates = secrets
    .map((secret, rank) => ({ secret, rank }))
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

/** `secrets` are in order, and don't overlap. */
export function maskFound(text: string, secrets: Iterable<Secret>): string {
  let masked = "";
  let position = 0;
  for (const { kind, start, end } of secrets) {
    const mask = kind ? `[REDACTED:${kind}]` : "[REDACTED]";
    masked += text.slice(position, start);
    masked += kind === PRIVATE_KEY ? maskKeyLines(text.slice(start, end), mask) : mask;
    position = end;
  }
  return masked + text.slice(position);
}
